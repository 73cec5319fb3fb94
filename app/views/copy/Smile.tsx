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
import { FogKey, fog, WalksMap } from "./figures";
import { policy, rounds, type SmileStep, smile } from "./model";

const mixture = (share: number | undefined) => [
  String.raw`\pi_k = \underbrace{(1 - \beta)^k}_{${fixed(share ?? 1)}} \, \class{expert}{\pi^*} + \sum_{i = 1}^{k} \beta (1 - \beta)^{i - 1} \, \class{learner}{\hat\pi_i}`,
];

const TERMS = {
  "\\pi_k": "the mixture so far",
  "\\pi^*": "the expert",
  "\\hat\\pi_i": "each round’s clone",
  "\\beta": "the share handed over each round",
};

export function Smile() {
  const step = smile.current.value;
  const [points, round] = [smile.steps.value, smile.shown.value?.index];
  return (
    <>
      <PlaybackBar playback={smile} unit="Round" describe={describe} />
      <Stage>
        {step && round ? <Lesson {...{ step, round }} /> : <Expert step={step} />}
        <Alone step={step} guesses={policy.value === "counting" || !round} />
        <ValueCurve
          x={{ ...counting("round"), include: [0, rounds.value] }}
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
      <Explainer tex={mixture(step?.expert_share)} terms={TERMS}>
        SMILe begins as the expert. Each round it hands a share β of the expert’s turns to a new
        clone, trained on that round’s walks alone. At every step one member is drawn to move, so{" "}
        {policy.value === "counting"
          ? "a clone that never saw the cell guesses, even where the others know."
          : "it helps that each clone has an answer for cells it never saw."}
      </Explainer>
    </>
  );
}

function Expert({ step }: { step: SmileStep | undefined }) {
  const mixed = step?.maps.mixed;
  return (
    <MapFigure
      title="It begins as the expert"
      testId="park-A"
      columns={{ visits: mixed?.visits }}
      layers={[mixed && park.arrows(grids.A.value, mixed.policy, { color: "orange", opacity: 1 })]}
      inspect={policyFacts(mixed)}
    >
      <p>In round 1 the expert does all the walking, and the first clone learns from that.</p>
    </MapFigure>
  );
}

function Lesson({ step, round }: { step: SmileStep; round: number }) {
  const legend = (
    <>
      <park.Key shape="line" color="blue">
        the mixture’s walks
      </park.Key>
      <FogKey />
    </>
  );
  return (
    <WalksMap
      title={`What clone ${round} learns from`}
      walks={step.maps.walks}
      still={smile.playing.value}
      maps={step.maps.mixed}
      legend={legend}
    >
      {counted(step.asked, "label")} so far; each clone sees one round’s.
    </WalksMap>
  );
}

/** Where it `guesses` in the cells that no clone has seen, those are left bare. */
function Alone({ step, guesses }: { step: SmileStep | undefined; guesses: boolean }) {
  const maps = step?.maps;
  const only = guesses ? maps?.counts : undefined;
  return (
    <MapFigure
      title="The mixture without the expert"
      testId="data"
      columns={{ labels: maps?.counts, visits: maps?.visits, "true value": maps?.values }}
      layers={[
        maps && fog(maps.unseen),
        maps && park.arrows(grids.A.value, maps.policy, { only, opacity: 0.85 }),
      ]}
      inspect={policyFacts(maps, { Labels: maps?.counts })}
    >
      <div class="legend">
        <FogKey />
        <span>long arrow: likely</span>
        <Worth value={step?.value} />
      </div>
      <p>
        With the expert it is worth{" "}
        <strong data-testid="mixed-value">{fixed(step?.mixed_value)}</strong>.
      </p>
    </MapFigure>
  );
}

function Shares({ step }: { step: SmileStep | undefined }) {
  const shares = Array.from(step?.shares ?? []);
  return (
    <Figure title="The mixture’s weights">
      <BarChart
        x={{
          label: "member",
          categories: [
            "E",
            ...Array.from({ length: rounds.value }, (_, index) => String(index + 1)),
          ],
          every: rounds.value > 12 ? 5 : 1,
        }}
        y={{ label: "weight", domain: [0, 1] }}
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
