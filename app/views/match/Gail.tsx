import { LineChart } from "../../components/charts";
import { Choice, DemonstrationControls, Slider } from "../../components/controls";
import { Figure } from "../../components/Figure";
import { Group } from "../../components/layout";
import * as park from "../../components/park";
import { brief, fixed } from "../../format";
import { PlaybackBar } from "../../playback";
import { MAX_SAMPLES } from "../../state/match";
import { bound, Count, CURVE_HEIGHT, Explainer, Stage, ValueCurve } from "../method/parts";
import { Discriminator } from "./Discriminator";
import { ITERATIONS, VisitsMap } from "./figures";
import { discriminator, type GailStep, gail, gailSamples, occupancy, stepSize } from "./model";

const GAME = [
  String.raw`\min_{\class{learner}{\pi}} \max_C \; \class{learner}{\mathbb{E}_\pi} [\log C] + \class{expert}{\mathbb{E}_E} [\log (1 - C)]`,
  String.raw`r(s, a) = -\log C(s, a)`,
];

const TERMS = {
  "C(s, a)": "the guessed chance that a move is the learner’s",
  "\\mathbb{E}_\\pi, \\mathbb{E}_E": "means over the learner’s moves and the expert’s",
  r: "the learner’s reward",
};

export function Gail() {
  const step = gail.current.value;
  const [points, marker] = [gail.steps.value, gail.shown.value?.index];
  const sampled = occupancy.value === "sampled";
  return (
    <>
      <PlaybackBar playback={gail} describe={describe} />
      <Stage>
        <Discriminator maps={step?.maps} />
        <VisitsMap
          title="The learner’s visits"
          who="learner"
          step={step}
          layer={step?.maps.walks && park.trails(step.maps.walks, "blue", 0.12)}
        >
          {sampled
            ? "Counted from the walks it took this step."
            : "Worked out exactly, from the park’s rules."}
        </VisitsMap>
        <Figure
          title="Jensen–Shannon divergence"
          aside={
            <span class="note" data-testid="divergence">
              {fixed(step?.divergence, 3)}
            </span>
          }
        >
          <LineChart
            x={ITERATIONS}
            y={{ label: "nats", include: [0] }}
            {...{ marker, height: CURVE_HEIGHT }}
            series={[
              {
                label: "between learner and expert",
                color: "red",
                y: points.map(({ divergence }) => divergence),
              },
            ]}
          />
        </Figure>
        <ValueCurve
          x={ITERATIONS}
          marker={marker}
          series={[{ label: "learner", color: "blue", y: points.map(({ value }) => value) }]}
        />
      </Stage>
      <Explainer tex={GAME} terms={TERMS}>
        Two players take turns. The discriminator <var>C</var> learns to guess whether a move was
        the learner’s, and the learner is paid for moves that pass as the expert’s. Once their
        visits agree, <var>C</var> can only toss a coin, so it leaves no reward to take to park B.
      </Explainer>
    </>
  );
}

const describe = ({ divergence, value }: GailStep) =>
  `Divergence ${brief(divergence)}. True value ${fixed(value)}.`;

export function GailControls() {
  return (
    <>
      <Group title="The game">
        <Choice
          id="occupancy"
          label="Visits"
          {...bound(occupancy)}
          options={[
            ["exact", "Exact"],
            ["sampled", "Sampled"],
          ]}
        />
        {occupancy.value === "sampled" && (
          <Count
            id="samples"
            label="Walks a turn"
            min={1}
            max={MAX_SAMPLES}
            {...bound(gailSamples)}
          />
        )}
        <div class="sliders">
          <Slider
            id="rate"
            label="Step size"
            min={0.05}
            max={2}
            step={0.05}
            digits={2}
            {...bound(stepSize)}
          />
        </div>
        <Choice
          id="discriminator"
          label="Show"
          {...bound(discriminator)}
          options={[
            ["move", "Each move"],
            ["cell", "Each cell"],
          ]}
        />
      </Group>
      <DemonstrationControls />
    </>
  );
}
