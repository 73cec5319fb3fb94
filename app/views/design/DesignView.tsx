import { Button, RuleSliders, Toggle, WeightSliders } from "../../components/controls";
import { Equation } from "../../components/Equation";
import { Columns, Group, ViewLayout } from "../../components/layout";
import { Key, TerrainLegend } from "../../components/park";
import { CodeGroup } from "../../export/CodeGroup";
import { PARK_NAMES } from "../../state/world";
import { design, releaseWalkers, setWeight, weights } from "./model";
import { ParkPanel } from "./ParkPanel";
import { designScript } from "./script";
import "./design.css";

export function DesignView() {
  return (
    <ViewLayout
      title="Design a reward"
      lede={
        <>
          Say what a step on each kind of ground is worth, and the walker plans the route that earns
          most. Then see what that plan is worth under the true reward, which the expert follows.
        </>
      }
      controls={<Controls />}
    >
      <div class="design-parks">
        <Columns min={140}>
          {PARK_NAMES.map((name) => (
            <ParkPanel key={name} name={name} />
          ))}
        </Columns>
      </div>
      <TerrainLegend>
        <Key shape="line" color="blue">
          intended route
        </Key>
        <Key shape="ring" color="blue">
          start: click a cell to move it
        </Key>
      </TerrainLegend>
    </ViewLayout>
  );
}

function Controls() {
  const { arrows, heat } = design.value;
  return (
    <>
      <Group title="Your reward for a step">
        <WeightSliders weights={weights.value} onChange={setWeight} />
        <div class="row spread">
          <span class="note">Ticks mark the true weights.</span>
          <Button id="true-weights" onClick={() => design.patch({ weights: {} })}>
            Restore
          </Button>
        </div>
      </Group>
      <Group title="The rules, in every view">
        <RuleSliders />
        <p class="note">
          Slip is the chance that a move goes some other way. Each later step counts for the
          discount <Equation inline tex="\gamma" /> times the one before.
        </p>
      </Group>
      <Group title="Show">
        <div>
          <Toggle
            id="arrows"
            label="Policy arrows"
            value={arrows}
            onChange={(arrows) => design.patch({ arrows })}
          />
          <Toggle
            id="heat"
            label="Value heat map"
            value={heat}
            onChange={(heat) => design.patch({ heat })}
          />
        </div>
        <Button id="release" onClick={releaseWalkers}>
          Release walkers
        </Button>
      </Group>
      <div class="explainer">
        <p class="note">A cell’s value is its reward plus the best that can be expected next.</p>
        <Equation tex="V(s) = r(s) + \gamma \max_a \mathbb{E}\,V(s')" />
      </div>
      <CodeGroup
        script={designScript}
        sources={["mdp/planning.py", "mdp/bellman.py", "mdp/occupancy.py"]}
      />
    </>
  );
}
