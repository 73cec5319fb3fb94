import { Choice, DemonstrationControls, Toggle } from "../../components/controls";
import { Group, ViewLayout } from "../../components/layout";
import { CodeGroup } from "../../export/CodeGroup";
import { example, METHODS, method, slow } from "./model";
import { ParkStage } from "./ParkStage";
import { Recovered } from "./Recovered";
import { learnScript, learnSources } from "./script";
import { ThreeStates } from "./ThreeStates";
import { Unknowns } from "./Unknowns";
import { ParkWeights, ThreeStateWeights } from "./Weights";
import "./learn.css";

export function LearnView() {
  const inPark = example.value === "park";
  return (
    <ViewLayout
      title="Learn the reward"
      lede={
        <>
          Now the reward is hidden, and there are only the expert’s walks. Maximum entropy IRL
          adjusts its weights until the walks <span class="learner">it expects</span> cover the same
          ground as those <span class="expert">it was shown</span>.
        </>
      }
      controls={<Controls inPark={inPark} />}
      more={
        inPark && (
          <>
            <Recovered />
            <Unknowns />
          </>
        )
      }
    >
      {inPark ? <ParkStage /> : <ThreeStates />}
    </ViewLayout>
  );
}

function Controls({ inPark }: { inPark: boolean }) {
  return (
    <>
      <Group title="Learned weights">
        {inPark ? <ParkWeights /> : <ThreeStateWeights />}
        <p class="note">
          Arrows show the gradient. Drag a weight at any time, and learning goes on from there.
        </p>
      </Group>
      <Group title="Method" leading>
        {inPark && (
          <Choice
            id="method"
            label="Method"
            bare
            value={method.value}
            options={METHODS}
            onChange={(chosen) => (method.value = chosen)}
          />
        )}
        {inPark && <p class="note">Run both, and their curves are overlaid.</p>}
        <Toggle
          id="slow"
          label="Slow mode: one phase at a time"
          value={slow.value}
          onChange={(on) => (slow.value = on)}
        />
      </Group>
      {inPark && <DemonstrationControls />}
      <Group title="Example">
        <Choice<typeof example.value>
          id="example"
          label="Example"
          bare
          value={example.value}
          options={[
            ["park", "The park"],
            ["three-states", "Three states"],
          ]}
          onChange={(chosen) => (example.value = chosen)}
        />
      </Group>
      <CodeGroup script={learnScript} sources={learnSources.value} />
    </>
  );
}
