import { LineChart } from "../../components/charts";
import { DemonstrationControls, Select, Toggle } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { Group } from "../../components/layout";
import { brief, fixed, listed, percent } from "../../format";
import { PlaybackBar } from "../../playback";
import { features } from "../../state/parks";
import { bound, CURVE_HEIGHT, Explainer, Stage, ValueCurve } from "../method/parts";
import { ITERATIONS, RewardElsewhere, VisitsMap } from "./figures";
import { Hull, hullAxes } from "./Hull";
import { across, type MarginStep, margin, up, zoom } from "./model";

const equation = (size: number | undefined) => [
  String.raw`t = \max_{\lVert w \rVert \le 1} \min_i \; w \cdot (\class{expert}{\mu_E} - \class{learner}{\mu_i})${size === undefined ? "" : ` = ${fixed(size, 3)}`}`,
];

const TERMS = {
  t: "the margin",
  w: "a reward’s weights",
  "\\mu_E": "the expert’s discounted steps on each ground",
  "\\mu_i": "the same for each policy found",
};

export function Margin() {
  const step = margin.current.value;
  const [points, marker] = [margin.steps.value, margin.shown.value?.index];
  return (
    <>
      <PlaybackBar playback={margin} describe={describe} />
      <Stage>
        <Hull step={step} />
        <VisitsMap title="The mixture’s visits" who="mixture" step={step}>
          <span data-testid="mixture">{step && recipe(step)}</span>
        </VisitsMap>
        <Figure title="Margin">
          <LineChart
            x={ITERATIONS}
            y={{ label: "margin", include: [0] }}
            {...{ marker, height: CURVE_HEIGHT }}
            series={[
              {
                label: "from the hull to the expert",
                color: "red",
                y: points.map((point) => point.margin),
              },
            ]}
          />
        </Figure>
        <ValueCurve
          x={ITERATIONS}
          marker={marker}
          series={[{ label: "mixture", color: "blue", y: points.map(({ value }) => value) }]}
        />
      </Stage>
      <Explainer tex={equation(step?.margin)} terms={TERMS}>
        Each policy is a point: how much of each ground it covers. Mixing policies reaches any point
        of their hull. A step finds the reward under which the expert beats them all by the widest
        margin, and adds the best policy for that reward.{" "}
        {step?.converged ? "No policy can now narrow it." : "So the hull nears the expert."}
      </Explainer>
    </>
  );
}

const NAMED_MEMBERS = 4;

/** The mixture's largest members. Policy i is the one found at iteration i. */
function recipe({ shares }: MarginStep): string {
  const members = [...shares.entries()].filter(([, share]) => share >= 0.005);
  const named = members
    .sort(([, a], [, b]) => b - a)
    .slice(0, NAMED_MEMBERS)
    .map(([index, share]) => `${percent(share)} ${index ? `policy ${index}` : "random walker"}`);
  return `${listed(members.length > NAMED_MEMBERS ? [...named, "others"] : named)}.`;
}

const describe = (step: MarginStep) =>
  `Margin ${brief(step.margin)}. The mixture’s true value is ${fixed(step.value)}.`;

export function MarginControls() {
  const options = features.value.map(({ label }, index) => [index, label] as const);
  const [x, y] = hullAxes();
  return (
    <>
      <Group title="Looking at the hull">
        <div class="field-pair">
          <Select id="across" label="Across" {...bound(across)} value={x} options={options} />
          <Select id="up" label="Up" {...bound(up)} value={y} options={options} />
        </div>
        <Toggle id="zoom" label="Zoom in on the margin" {...bound(zoom)} />
      </Group>
      <DemonstrationControls />
    </>
  );
}

export const MarginElsewhere = () => (
  <RewardElsewhere playback={margin}>
    <p class="prose">
      Often it does not. This reward only points from the mixture to the expert: it says what is
      still missing, and swings about as the margin closes.
    </p>
    <p class="prose">
      The method’s promise is about the mixture. Where the true reward is a weighted sum of these
      features, a small margin means a value close to that of the walks.
    </p>
  </RewardElsewhere>
);
