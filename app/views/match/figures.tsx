/** The figures that the three ways of matching share. */
import type { ComponentChildren } from "preact";
import { BarChart } from "../../components/charts";
import { Figure } from "../../components/Figure";
import { Columns, Section } from "../../components/layout";
import * as park from "../../components/park";
import type { Playback } from "../../playback";
import { features, grids } from "../../state/parks";
import {
  counting,
  MapFigure,
  type PolicyMaps,
  plannedLayers,
  policyFacts,
  TALL_HEIGHT,
  ValueCurve,
  Worth,
} from "../method/parts";
import type { Rewarded } from "./model";

export const ITERATIONS = counting("iteration");

interface VisitsProps {
  title: string;
  /** Whose visits they are. */
  who: string;
  step: { value: number; maps: PolicyMaps & { demonstrated: Float32Array } } | undefined;
  layer?: park.Layer | null;
  children: ComponentChildren;
}

/** The learner's visits as discs, within rings for the expert's on the same scale. */
export function VisitsMap({ title, who, step, layer, children }: VisitsProps) {
  const maps = step?.maps;
  const most = maps ? 1.15 * park.extent(maps.demonstrated, grids.A.value.cells.length)[1] : 1;
  return (
    <MapFigure
      title={title}
      testId="park-A"
      columns={{ visits: maps?.visits, demonstrated: maps?.demonstrated }}
      layers={[
        layer,
        maps && park.visits(maps.visits, "blue", most),
        maps && park.rings(maps.demonstrated, "orange", most),
      ]}
      inspect={policyFacts(maps, { Demonstrated: maps?.demonstrated })}
    >
      <div class="legend">
        <park.Key shape="disc" color="blue">
          {who}
        </park.Key>
        <park.Key shape="ring" color="orange">
          expert
        </park.Key>
        <Worth value={step?.value} />
      </div>
      <p>{children}</p>
    </MapFigure>
  );
}

interface ElsewhereProps<Step extends Rewarded> {
  playback: Playback<Step>;
  children: ComponentChildren;
}

/** The step's reward, and what comes of planning with it in the other park. */
export function RewardElsewhere<Step extends Rewarded>(props: ElsewhereProps<Step>) {
  const { playback, children } = props;
  const step = playback.current.value;
  const away = step?.maps.away;
  const grid = grids.B.value;
  return (
    <Section title="Does the reward travel?" text={children}>
      <Columns min={260}>
        <Figure title="The reward at this step">
          <BarChart
            x={{ label: "feature", categories: features.value.map(({ name }) => name) }}
            y={{ label: "reward" }}
            height={TALL_HEIGHT}
            series={[{ label: "learned weight", color: "blue", values: step?.weights ?? [] }]}
          />
        </Figure>
        <MapFigure
          name="B"
          title="Planned in park B"
          testId="park-B"
          columns={{ value: away?.values }}
          layers={plannedLayers(grid, away)}
          inspect={park.parkFacts(grid, { weights: step?.weights, ...away })}
        >
          <div class="legend">
            {away?.arrives === false ? (
              <span class="method-lost">Never reaches the gate</span>
            ) : (
              <park.Key shape="line" color="ink">
                intended route
              </park.Key>
            )}
            <Worth name="B" value={step?.value_away} />
          </div>
        </MapFigure>
        <ValueCurve
          name="B"
          title="True value of that plan"
          x={ITERATIONS}
          height={TALL_HEIGHT}
          marker={playback.shown.value?.index}
          series={[
            {
              label: "plan",
              color: "blue",
              y: playback.steps.value.map((point) => point.value_away),
            },
          ]}
        />
      </Columns>
    </Section>
  );
}
