import { BarChart, type LegendEntry, LineChart, type Series } from "../../components/charts";
import { Figure } from "../../components/Figure";
import { Quartet } from "../../components/layout";
import { usePlayback } from "../../playback";
import { features } from "../../state/parks";
import { PARK_NAMES } from "../../state/world";
import { useExpertValue } from "../method/parts";
import { BACKWARD, METHODS, method, type Point, runs, type Update } from "./model";

export const ITERATIONS = { label: "iteration", whole: true, include: [0, 10] };
export const CURVE_HEIGHT = 174;

interface CountsProps {
  step: Update | undefined;
  phase: number;
  names: string[];
}

export function Counts({ step, phase, names }: CountsProps) {
  return (
    <Figure title="Feature counts">
      <BarChart
        x={{ label: "feature", categories: names }}
        y={{ label: "count in a walk" }}
        height={250}
        series={[
          { label: "demonstrated", color: "orange", values: step?.demonstrated ?? [] },
          {
            label: "expected",
            color: "blue",
            values: phase === BACKWARD ? [] : (step?.expected ?? []),
          },
        ]}
      />
    </Figure>
  );
}

const PARK_COLORS = { A: "blue", B: "teal" };
const OTHER_DASH = "4 3";
const FEATURE_DASHES = [undefined, "5 3", "1.5 2", "7 2 1.5 2"];

export function ParkCurves() {
  const { chosen, other } = runs.value;
  const overlaid = other.position.value.reached > 0;
  usePlayback(other, overlaid);
  const expertValue = useExpertValue();
  const [name, otherName] = (method.value === "ascent" ? METHODS : METHODS.toReversed()).map(
    ([, label]) => label.toLowerCase(),
  );

  /** The chosen run's curve, over the other run's if that has been started. */
  function both(label: string, color: string, read: (point: Point) => number): Series[] {
    const own = { label, color, y: chosen.steps.value.map(read) };
    const under = {
      label: label === name ? otherName : `${label}, ${otherName}`,
      color: label === name ? "muted" : color,
      y: other.steps.value.map(read),
      dash: OTHER_DASH,
      faint: label !== name,
    };
    return overlaid ? [under, own] : [own];
  }

  const shared = { x: ITERATIONS, marker: chosen.shown.value?.index, height: CURVE_HEIGHT };
  const valueKeys: LegendEntry[] = [
    ...PARK_NAMES.map((park) => ({ label: `park ${park}`, color: PARK_COLORS[park] })),
    { label: "expert", color: "muted", dash: "2 3" },
  ];
  return (
    <Quartet charts>
      <Figure title="Likelihood">
        <LineChart
          {...shared}
          y={{ label: "log, per move", include: [0] }}
          series={both(name, "blue", (point) => point.log_likelihood)}
        />
      </Figure>
      <Figure title="Gradient norm">
        <LineChart
          {...shared}
          y={{ label: "norm, per walk", log: true }}
          series={both(name, "blue", (point) => point.gradient_norm)}
        />
      </Figure>
      <Figure title="Weights">
        <LineChart
          {...shared}
          y={{ label: "reward" }}
          series={features.value.flatMap(({ name, color }, index) =>
            both(name, color, (point) => point.weights[index]).map((series) => ({
              ...series,
              dash: FEATURE_DASHES[index % FEATURE_DASHES.length],
            })),
          )}
        />
      </Figure>
      <Figure title="True value of the plan">
        <LineChart
          {...shared}
          y={{ label: "true value" }}
          legend={valueKeys}
          references={PARK_NAMES.map((park) => ({
            label: `expert in ${park}`,
            color: PARK_COLORS[park],
            value: expertValue(park),
          }))}
          series={PARK_NAMES.flatMap((park) =>
            both(`park ${park}`, PARK_COLORS[park], (point) => point.value[park]),
          )}
        />
      </Figure>
    </Quartet>
  );
}
