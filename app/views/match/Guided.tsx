import { LineChart } from "../../components/charts";
import { DemonstrationControls, Slider, Toggle } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { Group } from "../../components/layout";
import * as park from "../../components/park";
import { counted, fixed, percent, signed } from "../../format";
import { PlaybackBar } from "../../playback";
import { MAX_SAMPLES } from "../../state/match";
import { world } from "../../state/store";
import {
  bound,
  Count,
  CURVE_HEIGHT,
  Explainer,
  MapFigure,
  policyFacts,
  Stage,
  TALL_HEIGHT,
  ValueCurve,
  Worth,
} from "../method/parts";
import { ITERATIONS, RewardElsewhere } from "./figures";
import { discounted, type GuidedStep, guided, guidedSamples } from "./model";

const ESTIMATE = [
  String.raw`Z = \sum_\tau e^{R(\tau)} \approx \frac{1}{M} \sum_{\class{learner}{\tau_j \sim q}} \frac{e^{R(\tau_j)}}{\class{learner}{q(\tau_j)}}`,
];

const TERMS = {
  "R(\\tau)": "the reward along a path",
  "q(\\tau)": "the sampler’s chance of drawing it",
  M: "the number of samples",
  "e^R / q": "a sample’s weight",
};

const SUMS = [
  { key: "exact", label: "exact", color: "ink", dash: "5 3" },
  { key: "estimate", label: "guided", color: "blue" },
  { key: "naive", label: "naive", color: "red", dash: "1.5 2.5" },
] as const;

export function Guided() {
  const step = guided.current.value;
  const [points, marker] = [guided.steps.value, guided.shown.value?.index];
  const sparse = points.some(({ exact }) => Number.isNaN(exact));
  const sums = (
    <span data-testid="sums">
      {SUMS.filter(({ key }) => !Number.isNaN(step?.[key]))
        .map(({ key, label }) => `${label} ${signed(step?.[key])}`)
        .join(", ")}
      .
    </span>
  );
  return (
    <>
      <PlaybackBar playback={guided} describe={describe} />
      <Stage>
        <Samples step={step} />
        <Figure
          title="The sum over all paths"
          caption={
            <>
              Now: {sums}{" "}
              {sparse
                ? "In so large a park, exact sums are few."
                : "Naive samples come from a random walker."}
            </>
          }
        >
          <LineChart
            x={ITERATIONS}
            y={{ label: "log Z" }}
            {...{ marker, height: TALL_HEIGHT - 20 }}
            series={SUMS.toReversed().map(({ key, ...look }) => ({
              ...look,
              y: points.map((point) => point[key]),
              dots: sparse && key === "exact",
            }))}
          />
        </Figure>
        <Figure
          title="Effective sample size"
          aside={
            <span class="note" data-testid="effective-size">
              {fixed(step?.effective_size, 0)}
            </span>
          }
        >
          <LineChart
            x={ITERATIONS}
            y={{ label: "samples", include: [0] }}
            {...{ marker, height: CURVE_HEIGHT }}
            references={[{ label: "drawn", value: step?.drawn ?? NaN }]}
            series={[
              { label: "effective", color: "purple", y: points.map((each) => each.effective_size) },
            ]}
          />
        </Figure>
        <ValueCurve
          x={ITERATIONS}
          marker={marker}
          series={[
            { label: "sampler", color: "blue", y: points.map(({ value }) => value) },
            {
              label: "plan for its reward",
              color: "teal",
              dash: "5 3",
              y: points.map((each) => each.value_planned),
            },
          ]}
        />
      </Stage>
      <Explainer tex={ESTIMATE} terms={TERMS}>
        Maximum entropy IRL needs <var>Z</var>, a sum over every path, which a large world puts out
        of reach. Here a sampler <var>q</var> draws some paths, and each is weighted by how much the
        reward favours it over how often <var>q</var> draws it. The reward moves until the weighted
        samples cover the same ground as the expert.{" "}
        {discounted.value
          ? "Under a discount late steps are nearly free, so the exact sum is ruled by endless wandering that the sampler never draws."
          : "The sampler learns alongside the reward, so it keeps finding the paths that matter."}
      </Explainer>
    </>
  );
}

const describe = ({ estimate, effective_size, value }: GuidedStep) =>
  `Log Z is estimated at ${fixed(estimate)}. Effective sample size ${fixed(effective_size, 0)}. True value ${fixed(value)}.`;

function Samples({ step }: { step: GuidedStep | undefined }) {
  const samples = step?.maps.samples;
  return (
    <MapFigure
      title="The samples, by weight"
      testId="park-A"
      columns={{ visits: step?.maps.visits }}
      layers={[samples && park.trails(samples, "blue", 0.6)]}
      inspect={policyFacts(step?.maps)}
    >
      <div class="legend">
        <park.Key shape="line" color="blue">
          bolder counts more
        </park.Key>
        <Worth value={step?.value} />
      </div>
      <p>
        {samples &&
          `These ${samples.weight.length} of ${counted(step.drawn, "sample")} carry ${percent(samples.share)} of the weight.`}
      </p>
    </MapFigure>
  );
}

const slip = world.field("slip");

export function GuidedControls() {
  return (
    <>
      <Group title="The sampler">
        <Count
          id="samples"
          label="Samples a turn"
          min={1}
          max={MAX_SAMPLES}
          {...bound(guidedSamples)}
        />
        <Toggle id="discounted" label="Discount the returns" {...bound(discounted)} />
        <div class="sliders">
          <Slider id="slip" label="Slip" min={0} max={1} step={0.01} digits={2} {...bound(slip)} />
        </div>
        <p class="note">
          The sampler cannot steer its slips, so they make the weights uneven. With no slip and no
          discount, far more samples count and the estimate meets the exact sum.
        </p>
      </Group>
      <DemonstrationControls />
    </>
  );
}

export const GuidedElsewhere = () => (
  <RewardElsewhere playback={guided}>
    <p class="prose">
      Guided cost learning ends with a reward as well as a policy. The reward speaks of kinds of
      ground and not of places, so it can be planned in a park that the walks never saw.
    </p>
    <p class="prose">
      Without a discount, every walk that ends collects the gate’s weight once, so the walks say
      little about it.
    </p>
  </RewardElsewhere>
);
