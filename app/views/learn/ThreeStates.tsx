/** The smallest example: two routes to one goal, few enough to list. */
import { LineChart } from "../../components/charts";
import { Figure } from "../../components/Figure";
import { Columns } from "../../components/layout";
import { fixed, percent } from "../../format";
import { PlaybackBar } from "../../playback";
import { cssColor } from "../../shell/appearance";
import { Counts, CURVE_HEIGHT, ITERATIONS } from "./charts";
import { Explainer } from "./Explainer";
import { BACKWARD, phaseOf, type ThreeStateStep, threeStates } from "./model";
import { threeStatePhases } from "./phases";

export const ROADS = [
  { label: "Highway", color: "teal", state: "s₁", features: "1, 0", y: 58 },
  { label: "Scenic", color: "purple", state: "s₂", features: "0, 1", y: 192 },
];

export function ThreeStates() {
  const step = threeStates.current.value;
  const steps = threeStates.steps.value;
  const phase = phaseOf(threeStates);
  const shared = {
    x: ITERATIONS,
    marker: threeStates.shown.value?.index,
    height: CURVE_HEIGHT,
  };
  const curve = (read: (point: ThreeStateStep) => number) => [
    { label: "gradient ascent", color: "blue", y: steps.map(read) },
  ];
  return (
    <>
      <PlaybackBar
        playback={threeStates}
        describe={({ probabilities }) =>
          `The highway is expected ${percent(probabilities[0])} of the time.`
        }
      />
      <Columns min={300}>
        <Figure title="Two routes to one goal" table={() => routeTable(step)}>
          <Diagram step={step} likely={phase !== BACKWARD} />
        </Figure>
        <Counts step={step} phase={phase} names={ROADS.map(({ label }) => label.toLowerCase())} />
      </Columns>
      <Explainer phase={phase} phases={threeStatePhases(step)} />
      <Columns min={220}>
        <Figure title="Likelihood">
          <LineChart
            {...shared}
            y={{ label: "log, per walk" }}
            series={curve((at) => at.log_likelihood)}
          />
        </Figure>
        <Figure title="Gradient norm">
          <LineChart
            {...shared}
            y={{ label: "norm", log: true }}
            series={curve((at) => at.gradient_norm)}
          />
        </Figure>
        <Figure title="Weights">
          <LineChart
            {...shared}
            y={{ label: "reward" }}
            references={[{ label: "ln 4", value: Math.log(4) }]}
            series={[
              ...ROADS.map(({ label, color }, index) => ({
                label: label.toLowerCase(),
                color,
                y: steps.map(({ weights }) => weights[index]),
              })),
              { label: "difference", color: "ink", y: steps.map(({ difference }) => difference) },
            ]}
          />
        </Figure>
      </Columns>
    </>
  );
}

function routeTable(step: ThreeStateStep | undefined) {
  return {
    columns: ["route", "return", "demonstrated", "expected"],
    rows: step
      ? ROADS.map(({ label }, at) => [
          label,
          step.returns[at],
          step.shares[at],
          step.probabilities[at],
        ])
      : [],
  };
}

const GOAL = { x: 400, y: 125 };
const WIDEST_ROAD = 18;

function Diagram({ step, likely }: { step: ThreeStateStep | undefined; likely: boolean }) {
  return (
    <svg
      class="chart learn-diagram"
      viewBox="0 0 460 250"
      role="img"
      font-size="13"
      fill={cssColor("ink")}
    >
      <title>Two states lead to a third, the goal. Each road is as wide as it is likely.</title>
      {ROADS.map(({ label, state, features, y }, index) => {
        const outward = index === 0 ? -1 : 1;
        const road = (color: string, share: number, side: number) => (
          <path
            d={`M50 ${y}H200C300 ${y} 310 ${GOAL.y + outward * 8} ${GOAL.x} ${GOAL.y + outward * 8}`}
            transform={`translate(0 ${side * (1 + (WIDEST_ROAD * share) / 2)})`}
            fill="none"
            stroke={cssColor(color)}
            stroke-width={WIDEST_ROAD * share}
            opacity="0.85"
          />
        );
        return (
          <g key={label}>
            {road("orange", step?.shares[index] ?? 0, -1)}
            {likely && road("blue", step?.probabilities[index] ?? 0, 1)}
            <text
              x="96"
              y={y - 8 - WIDEST_ROAD * (step?.shares[index] ?? 0)}
              fill={cssColor("orange")}
            >
              demonstrated {fixed(step?.shares[index], 1)}
            </text>
            <text
              x="96"
              y={y + 17 + WIDEST_ROAD * (step?.probabilities[index] ?? 0)}
              fill={cssColor("blue")}
            >
              expected {fixed(likely ? step?.probabilities[index] : undefined, 4)}
            </text>
            <text x="300" y={y + 4 + outward * 8} fill={cssColor("muted")}>
              return {fixed(step?.returns[index], 4)}
            </text>
            <State x={50} y={y} {...{ label, state, features }} />
          </g>
        );
      })}
      <State {...GOAL} label="Goal" state="s₃" features="1, 1" />
      <text x="96" y={GOAL.y + 5} font-weight="600">
        Z = {fixed(step?.partition, 4)}
      </text>
    </svg>
  );
}

function State(props: { x: number; y: number; label: string; state: string; features: string }) {
  return (
    <g transform={`translate(${props.x} ${props.y})`} text-anchor="middle">
      <circle r="36" fill={cssColor("surface")} stroke={cssColor("edge")} stroke-width="1.5" />
      <text y="-3" font-weight="600">
        {props.label}
      </text>
      <text y="14" font-size="12" fill={cssColor("muted")}>
        {props.state} ({props.features})
      </text>
    </g>
  );
}
