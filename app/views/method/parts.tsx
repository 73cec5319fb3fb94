/** What the views lay a method out with. */
import type { ComponentChildren } from "preact";
import { type Axis, LineChart, type Series } from "../../components/charts";
import { NumberField } from "../../components/controls";
import { Equation } from "../../components/Equation";
import { Figure, type Table } from "../../components/Figure";
import * as park from "../../components/park";
import { useRoom } from "../../components/size";
import { fixed } from "../../format";
import { useAnswer } from "../../playback";
import { type Grid, grids } from "../../state/parks";
import { type Field, world } from "../../state/store";
import type { ParkName } from "../../state/world";
import "./method.css";

/** A policy, what it truly earns from each cell, and its discounted visits. */
export interface PolicyMaps {
  policy: Float32Array;
  values: Float32Array;
  visits: Float32Array;
}

export interface Intended {
  route: Int32Array;
  arrives: boolean;
}

/** The best plan for a learned reward, and its values under that reward. */
export interface Planned extends Intended {
  policy: Float32Array;
  values: Float32Array;
}

/** A plan's arrows, and over them its route. */
export const plannedLayers = (grid: Grid, plan: Planned | undefined) => [
  plan && park.arrows(grid, plan.policy, { except: plan.route, opacity: 0.45 }),
  plan && park.route(plan.route, { arrives: plan.arrives, color: "ink" }),
];

export const CURVE_HEIGHT = 168;
export const TALL_HEIGHT = 2 * CURVE_HEIGHT;

export const counting = (label: string): Axis => ({ label, whole: true, include: [0, 5] });

/** Two large figures, and beside them two curves, one over the other. */
export function Stage({ children }: { children: ComponentChildren }) {
  return <div class="method-stage">{children}</div>;
}

interface MapProps extends Omit<Parameters<typeof park.ParkCanvas>[0], "grid" | "label"> {
  name?: ParkName;
  title: string;
  aside?: ComponentChildren;
  /** The numbers that are drawn, by what they are called. */
  columns: Record<string, ArrayLike<number> | undefined>;
  children: ComponentChildren;
}

/** A park as a figure: its ground, the layers on that, and the children as a caption. */
export function MapFigure(props: MapProps) {
  const { name = "A", title, aside, columns, layers, children, ...canvas } = props;
  const grid = grids[name].value;
  const table = (): Table => park.cellTable(grid, columns);
  return (
    <Figure {...{ title, aside, table }} caption={<div class="method-caption">{children}</div>}>
      <park.ParkCanvas
        {...canvas}
        grid={grid}
        label={`${title}, park ${name}`}
        maxHeight={useRoom(440, 240)}
        layers={[park.terrain(grid), park.veil(0.3), ...layers]}
      />
    </Figure>
  );
}

/** Facts about a cell of park A under a policy, followed by any others. */
export function policyFacts(
  maps: PolicyMaps | undefined,
  more: Record<string, ArrayLike<number> | undefined> = {},
  name: ParkName = "A",
) {
  const { terrains, gate } = world.value;
  const facts = park.parkFacts(grids[name].value, {
    weights: [...terrains.map(({ weight }) => weight), gate],
    values: maps?.values,
    policy: maps?.policy,
    visits: { Visits: maps?.visits, ...more },
  });
  // These methods never see the reward, so the card must not pass it off as theirs.
  const said = (fact: string) =>
    ["Reward", "Value"].includes(fact) ? `True ${fact.toLowerCase()}` : fact;
  return (cell: number) => facts(cell).map(([fact, value]): park.Fact => [said(fact), value]);
}

export function Worth({ name = "A", value }: { name?: ParkName; value?: number | null }) {
  return (
    <span class="method-worth">
      true value{" "}
      <strong class="learner" data-testid={`true-value-${name}`}>
        {fixed(value)}
      </strong>
    </span>
  );
}

/** Gives the expert's value in a park, which is NaN until it is known. */
export function useExpertValue() {
  const baselines = useAnswer<Record<ParkName, { expert: number }>>("world.baselines", {
    world: world.value,
  }).value;
  return (name: ParkName) => baselines?.[name].expert ?? NaN;
}

interface ValueProps {
  name?: ParkName;
  title?: string;
  x: Axis;
  series: Series[];
  marker: number | undefined;
  height?: number;
}

/** True value, beneath the expert's. */
export function ValueCurve(props: ValueProps) {
  const { name = "A", title = "True value", height = CURVE_HEIGHT, ...chart } = props;
  const expertValue = useExpertValue();
  return (
    <Figure title={title}>
      <LineChart
        {...chart}
        height={height}
        y={{ label: `value in park ${name}` }}
        references={[{ label: "expert", color: "orange", value: expertValue(name) }]}
      />
    </Figure>
  );
}

interface ExplainerProps {
  /** The equation, one line after another. */
  tex: string[];
  /** What each of its symbols stands for, by its TeX. */
  terms: Record<string, string>;
  children: ComponentChildren;
}

/** What the method does, beside its equation. */
export function Explainer({ tex, terms, children }: ExplainerProps) {
  return (
    <div class="explainer method-explainer" data-testid="explainer">
      <p class="prose">{children}</p>
      <div class="method-equations">
        {tex.map((line, index) => (
          <Equation key={index} tex={line} />
        ))}
      </div>
      <dl class="method-terms note">
        {Object.entries(terms).map(([symbol, meaning]) => (
          <div key={symbol}>
            <dt>
              <Equation inline tex={symbol} />
            </dt>{" "}
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** The value and the handler of a control that stands for a field of the lab. */
export const bound = <T,>(field: Field<T>) => ({
  value: field.value,
  onChange: (value: T) => {
    field.value = value;
  },
});

/** A number with a long label. Several, one over the other, line up. */
export const Count = (props: Parameters<typeof NumberField>[0]) => (
  <div class="method-count">
    <NumberField {...props} />
  </div>
);
