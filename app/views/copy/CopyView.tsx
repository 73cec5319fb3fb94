import { batch } from "@preact/signals";
import {
  Button,
  Choice,
  DemonstrationControls,
  NumberField,
  Slider,
} from "../../components/controls";
import { Group, ViewLayout } from "../../components/layout";
import { TerrainLegend } from "../../components/park";
import { counted } from "../../format";
import { notify } from "../../shell/messages";
import { type Label, MAX_PER_ROUND, MAX_ROUNDS } from "../../state/copy";
import { MAX_SEED, MAX_WALKS } from "../../state/demonstrations";
import { demonstrations, type Field } from "../../state/store";
import { bound } from "../method/parts";
import { CloneElsewhere, Cloning } from "./Cloning";
import { Dagger } from "./Dagger";
import * as model from "./model";
import { Smile } from "./Smile";
import "./copy.css";

const METHODS = {
  cloning: { Stage: Cloning, Controls: DemonstrationControls },
  dagger: { Stage: Dagger, Controls: DaggerControls },
  smile: { Stage: Smile, Controls: SmileControls },
};

export function CopyView() {
  const { Stage, Controls } = METHODS[model.method.value];
  return (
    <ViewLayout
      title="Copy the expert"
      lede={
        <>
          Why learn a reward at all? These methods simply copy{" "}
          <span class="expert">the expert’s</span> moves. The trouble starts when{" "}
          <span class="learner">the copy</span> strays to where the expert never went.
        </>
      }
      controls={
        <>
          <Group title="Method">
            <Choice
              id="method"
              label="Method"
              bare
              {...bound(model.method)}
              options={[
                ["cloning", "Cloning"],
                ["dagger", "DAgger"],
                ["smile", "SMILe"],
              ]}
            />
            <Choice
              id="policy"
              label="Learn by"
              {...bound(model.policy)}
              options={[
                ["counting", "Counting"],
                ["features", "Features"],
              ]}
            />
          </Group>
          <Controls />
          <TerrainLegend />
        </>
      }
      more={model.method.value === "cloning" && <CloneElsewhere />}
    >
      <Stage />
    </ViewLayout>
  );
}

function Rounds({ walks }: { walks: Field<number> }) {
  return (
    <>
      <NumberField id="rounds" label="Rounds" min={1} max={MAX_ROUNDS} {...bound(model.rounds)} />
      <NumberField
        id="per-round"
        label="Walks a round"
        min={1}
        max={MAX_PER_ROUND}
        {...bound(walks)}
      />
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
        <NumberField
          id="first-walks"
          label="Walks at the outset"
          min={0}
          max={MAX_WALKS}
          {...bound(model.firstWalks)}
        />
      </Group>
      <DemonstrationControls />
    </>
  );
}

function Mixing() {
  return (
    <>
      <Slider
        id="mixing"
        label="Mixing"
        min={0}
        max={1}
        step={0.05}
        digits={2}
        {...bound(model.mixing)}
      />
      <p class="note">
        In round <i>k</i> the expert takes each step with chance mixing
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
        Answer with the arrow buttons and then the arrow keys, or drag along the learner’s walks.
        Press Step when you have had enough.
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

const seed = demonstrations.field("seed");

function SmileControls() {
  return (
    <Group title="Handing over">
      <Slider
        id="beta"
        label="Share β"
        min={0.05}
        max={1}
        step={0.05}
        digits={2}
        {...bound(model.beta)}
      />
      <Rounds walks={model.smileWalks} />
      <NumberField id="seed" label="Seed" min={0} max={MAX_SEED} {...bound(seed)} />
      <p class="note">SMILe takes no recorded walks. It needs an expert who can be asked.</p>
    </Group>
  );
}
