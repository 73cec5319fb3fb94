import * as park from "../../components/park";
import { counted, fixed, percent } from "../../format";
import { PlaybackBar } from "../../playback";
import { counting, Explainer, Stage, ValueCurve } from "../method/parts";
import { Coverage, DataMap, outcome, WalksMap } from "./figures";
import { type DaggerStep, dagger, labeller, mixing } from "./model";
import { Questions } from "./Questions";

const AGGREGATE = String.raw`D \leftarrow D \cup \{(s, \class{expert}{\pi^*(s)}) : s \text{ on the walks of } \class{learner}{\pi}\}`;
const CLONE = String.raw`\class{learner}{\pi} \leftarrow \operatorname{clone}(D)`;

const TERMS = {
  D: "every label so far",
  "\\pi^*(s)": "the right move in a cell",
  "\\pi": "the learner’s policy",
};

export function Dagger() {
  const step = dagger.current.value;
  const [points, round] = [dagger.steps.value, dagger.shown.value?.index];
  const asking = labeller.value === "you";
  const labelled = step && round ? park.marks(step.maps.labelled, "box", "orange") : undefined;
  return (
    <>
      <PlaybackBar playback={dagger} unit="Round" describe={describe} />
      <Stage>
        {asking && !step?.last ? <Questions /> : <RoundMap step={step} round={round} />}
        <DataMap title="What it has learned so far" step={step} layer={labelled}>
          <span>
            <i class="key copy-box" />
            <span>
              <span data-testid="labelled">{round ? step?.maps.labelled.length : 0}</span> newly
              labelled
            </span>
          </span>
        </DataMap>
        <ValueCurve
          x={counting(asking ? "labels you gave" : "labels asked for")}
          marker={step?.asked}
          series={[
            {
              label: "learner",
              color: "blue",
              dots: true,
              x: points.map(({ asked }) => asked),
              y: points.map(({ value }) => value),
            },
          ]}
        />
        <Coverage x={counting("round")} points={points} marker={round} />
      </Stage>
      <Explainer tex={[AGGREGATE, CLONE]} terms={TERMS}>
        Each round the learner walks by itself, and {asking ? "you say" : "the expert says"} what
        would have been right in the cells that it met. Those labels join all the earlier ones, and
        the whole is cloned again. The data thus grow just where the learner’s mistakes take it.
        {!asking &&
          mixing.value > 0 &&
          " Early on, the expert also takes some of its steps for it."}
      </Explainer>
    </>
  );
}

function RoundMap({ step, round }: { step: DaggerStep | undefined; round: number | undefined }) {
  const shared = { walks: step?.maps.walks, still: dagger.playing.value, maps: step?.maps };
  if (!step || !round) {
    const key = (
      <park.Key shape="line" color="orange">
        demonstrated
      </park.Key>
    );
    return (
      <WalksMap {...shared} title="The walks it starts from" color="orange" legend={key}>
        From round 1, the learner does the walking.
      </WalksMap>
    );
  }
  return (
    <WalksMap {...shared} title={`Its walks in round ${round}`}>
      {outcome(step.maps.walks)}
      {step.expert_share >= 0.005 && ` The expert steered ${percent(step.expert_share)}.`}
    </WalksMap>
  );
}

const describe = ({ value, asked }: DaggerStep) =>
  `True value ${fixed(value)} after ${counted(asked, "label")}.`;
