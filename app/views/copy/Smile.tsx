import { BarChart } from "../../components/charts";
import { Figure } from "../../components/Figure";
import * as park from "../../components/park";
import { counted, fixed, percent } from "../../format";
import { PlaybackBar } from "../../playback";
import { grids } from "../../state/parks";
import {
  CURVE_HEIGHT,
  counting,
  Explainer,
  MapFigure,
  policyFacts,
  Stage,
  ValueCurve,
  Worth,
} from "../method/parts";
import { FogKey, WalksMap } from "./figures";
import { policy, type SmileStep, smile } from "./model";

const mixture = (share: number | undefined) => [
  String.raw`\pi_k = \underbrace{(1 - \beta)^k}_{${fixed(share ?? 1)}} \, \class{expert}{\pi^*} + \sum_{i = 1}^{k} \beta (1 - \beta)^{i - 1} \, \class{learner}{\hat\pi_i}`,
];

export function Smile() {
  const step = smile.current.value;
  const maps = step?.maps;
  const [points, round] = [smile.steps.value, smile.shown.value?.index];
  const keys = (
    <>
      <park.Key shape="line" color="blue">
        the mixture’s walks
      </park.Key>
      <FogKey />
    </>
  );
  return (
    <>
      <PlaybackBar playback={smile} unit="Round" describe={describe} />
      <Stage>
        <WalksMap
          title={round ? `What clone ${round} learns from` : "No clone yet"}
          walks={maps?.walks}
          still={smile.playing.value}
          maps={maps?.mixed}
          beneath={
            maps &&
            !!round &&
            park.arrows(grids.A.value, maps.component, {
              only: policy.value === "counting" ? maps.counts : undefined,
            })
          }
          legend={keys}
        >
          {step && round
            ? `${counted(step.asked, "label")} so far; each clone sees one round’s.`
            : "In round 1 the expert does all the walking."}
        </WalksMap>
        <MapFigure
          title="The mixture without the expert"
          testId="data"
          columns={{ visits: maps?.visits, "true value": maps?.values }}
          layers={[maps && park.arrows(grids.A.value, maps.policy, { opacity: 0.85 })]}
          inspect={policyFacts(maps)}
        >
          <div class="legend">
            <span>A longer arrow is a likelier move.</span>
            <Worth value={step?.value} />
          </div>
          <p>
            With the expert it is worth{" "}
            <strong data-testid="mixed-value">{fixed(step?.mixed_value)}</strong>.
          </p>
        </MapFigure>
        <ValueCurve
          x={counting("round")}
          marker={round}
          series={[
            {
              label: "with expert",
              color: "purple",
              dash: "5 3",
              y: points.map(({ mixed_value }) => mixed_value),
            },
            // Before round 1 there is no clone to judge.
            {
              label: "without",
              color: "blue",
              y: points.map(({ value }, at) => (at ? value : NaN)),
            },
          ]}
        />
        <Shares step={step} />
      </Stage>
      <Explainer tex={mixture(step?.expert_share)}>
        SMILe begins as the expert. Each round it hands a share β of the expert’s turns to a new
        clone, trained on that round’s walks alone. At every step one member is drawn to move, so{" "}
        {policy.value === "counting"
          ? "a clone that never saw the cell guesses, even where the others know."
          : "it helps that each clone has an answer for cells it never saw."}
      </Explainer>
    </>
  );
}

function Shares({ step }: { step: SmileStep | undefined }) {
  const shares = Array.from(step?.shares ?? []);
  return (
    <Figure title="The mixture’s weights">
      <BarChart
        x={{
          label: "member",
          categories: ["E", ...shares.map((_, index) => String(index + 1))],
          every: shares.length > 12 ? 5 : 1,
        }}
        y={{ label: "weight" }}
        height={CURVE_HEIGHT}
        single
        series={[
          { label: "expert (E)", color: "orange", values: step ? [step.expert_share] : [] },
          { label: "each round’s clone", color: "blue", values: [NaN, ...shares] },
        ]}
      />
    </Figure>
  );
}

const describe = ({ value, mixed_value, expert_share }: SmileStep) =>
  `The expert keeps ${percent(expert_share)}. True value ${fixed(mixed_value)} with the expert, ${fixed(value)} without.`;
