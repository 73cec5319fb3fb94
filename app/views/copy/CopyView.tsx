import { batch } from "@preact/signals";
import {
  Button,
  Choice,
  DemonstrationControls,
  NoiseSlider,
  Slider,
} from "../../components/controls";
import { Group } from "../../components/layout";
import { counted } from "../../format";
import { notify } from "../../shell/messages";
import { goTo } from "../../shell/route";
import { type Label, MAX_PER_ROUND, MAX_ROUNDS } from "../../state/copy";
import { MAX_SEED, MAX_WALKS } from "../../state/demonstrations";
import { demonstrations, type Field, slice } from "../../state/store";
import { MethodView } from "../method/MethodView";
import { bound, Count } from "../method/parts";
import { CloneElsewhere, Cloning } from "./Cloning";
import { Dagger } from "./Dagger";
import * as model from "./model";
import { Smile } from "./Smile";
import { cloningScript, daggerScript, smileScript } from "./scripts";
import "./copy.css";

const CLONING = ["learners/clone.py"];

const METHODS = {
  cloning: {
    label: "Cloning",
    run: model.cloning,
    Stage: Cloning,
    Controls: DemonstrationControls,
    More: CloneElsewhere,
    script: cloningScript,
    sources: CLONING,
  },
  dagger: {
    label: "DAgger",
    run: model.dagger,
    Stage: Dagger,
    Controls: DaggerControls,
    script: daggerScript,
    sources: ["learners/dagger.py", "learners/expert.py", ...CLONING],
  },
  smile: {
    label: "SMILe",
    run: model.smile,
    Stage: Smile,
    Controls: SmileControls,
    script: smileScript,
    sources: ["learners/smile.py", "learners/expert.py", ...CLONING],
  },
};

export function CopyView() {
  return (
    <MethodView
      title="Copy the expert"
      lede={
        <>
          Why learn a reward at all? These methods simply copy{" "}
          <span class="expert">the expert’s</span> moves. The trouble starts when{" "}
          <span class="learner">the copy</span> strays to where the expert never went.
        </>
      }
      methods={METHODS}
      method={model.method}
    >
      <Choice
        id="policy"
        label="Learn by"
        {...bound(model.policy)}
        options={[
          ["counting", "Counting"],
          ["features", "Features"],
        ]}
      />
    </MethodView>
  );
}

function Rounds({ walks }: { walks: Field<number> }) {
  return (
    <>
      <Count id="rounds" label="Rounds" min={1} max={MAX_ROUNDS} {...bound(model.rounds)} />
      <Count id="per-round" label="Walks a round" min={1} max={MAX_PER_ROUND} {...bound(walks)} />
    </>
  );
}

function DaggerControls() {
  return (
    <>
      <Group title="Asking for labels">
        <Choice
          id="labeller"
          label="Ask"
          {...bound(model.labeller)}
          options={[
            ["expert", "The expert"],
            ["you", "Me"],
          ]}
        />
        {model.labeller.value === "you" ? <OwnLabels /> : <Mixing />}
        <Rounds walks={model.daggerWalks} />
      </Group>
      <DemonstrationControls>
        <Count
          id="first-walks"
          label="DAgger starts from the first"
          min={0}
          max={MAX_WALKS}
          {...bound(model.firstWalks)}
        />
      </DemonstrationControls>
    </>
  );
}

function Mixing() {
  return (
    <>
      <div class="sliders">
        <Slider
          id="mixing"
          label="Mixing"
          min={0}
          max={1}
          step={0.05}
          digits={2}
          {...bound(model.mixing)}
        />
      </div>
      <p class="note">
        The expert’s share of round <i>k</i> is mixing
        <sup>
          <i>k</i>
        </sup>
        .
      </p>
    </>
  );
}

function replaceLabels(labels: Label[]): void {
  batch(() => {
    model.labels.value = labels;
    model.dagger.reset(true);
  });
}

function OwnLabels() {
  const labels = model.labels.value;
  function forget() {
    replaceLabels([]);
    notify("Your labels are gone.", {
      action: { label: "Undo", run: () => replaceLabels(labels) },
    });
  }
  return (
    <>
      <p class="note">
        Red dots mark its questions. Answer with the arrows or by dragging, then press Step.
      </p>
      <div class="row spread">
        <span class="note">{counted(labels.length, "label")} from you.</span>
        <Button id="forget-labels" disabled={labels.length === 0} onClick={forget}>
          Forget
        </Button>
      </div>
    </>
  );
}

const compare = slice("compare");
const seed = demonstrations.field("seed");

function compareClasses(): void {
  compare.patch({ study: "generalising" });
  goTo("compare");
}

function SmileControls() {
  return (
    <Group title="Handing over">
      <div class="sliders">
        <Slider
          id="beta"
          label="Share β"
          min={0.05}
          max={1}
          step={0.05}
          digits={2}
          {...bound(model.beta)}
        />
      </div>
      <Rounds walks={model.smileWalks} />
      <Count id="seed" label="Seed" min={0} max={MAX_SEED} {...bound(seed)} />
      {demonstrations.value.source !== "own" && <NoiseSlider />}
      <p class="note">SMILe takes no recorded walks. It needs an expert who can be asked.</p>
      <Button id="generalising" onClick={compareClasses}>
        Must its clones generalise?
      </Button>
    </Group>
  );
}
