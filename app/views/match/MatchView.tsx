import { Choice, DemonstrationControls } from "../../components/controls";
import { Group, ViewLayout } from "../../components/layout";
import { TerrainLegend } from "../../components/park";
import { CodeGroup } from "../../export/CodeGroup";
import { bound } from "../method/parts";
import { Gail, GailControls } from "./Gail";
import { Guided, GuidedControls, GuidedElsewhere } from "./Guided";
import { Margin, MarginControls, MarginElsewhere } from "./Margin";
import * as model from "./model";
import { gailScript, guidedScript, marginScript } from "./scripts";

const METHODS = {
  margin: {
    run: model.margin,
    Stage: Margin,
    Controls: MarginControls,
    More: MarginElsewhere,
    script: marginScript,
    sources: ["learners/max_margin.py", "learners/hull.py"],
  },
  gail: {
    run: model.gail,
    Stage: Gail,
    Controls: GailControls,
    More: undefined,
    script: gailScript,
    sources: ["learners/gail.py", "learners/critics.py"],
  },
  guided: {
    run: model.guided,
    Stage: Guided,
    Controls: GuidedControls,
    More: GuidedElsewhere,
    script: guidedScript,
    sources: ["learners/guided_cost.py", "learners/partition.py"],
  },
};

export function MatchView() {
  const { run, Stage, Controls, More, script, sources } = METHODS[model.method.value];
  const shown = run.shown.value;
  return (
    <ViewLayout
      title="Match the expert"
      lede={
        <>
          In place of copying single moves, make <span class="learner">the learner’s</span> whole
          walks look like <span class="expert">the expert’s</span>. Each method has its own measure
          of the difference, and turns it into a reward.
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
                ["margin", "Max margin"],
                ["gail", "GAIL"],
                ["guided", "Guided cost"],
              ]}
            />
          </Group>
          <Controls />
          <DemonstrationControls />
          <TerrainLegend />
          <CodeGroup
            key={model.method.value}
            script={shown && (() => script(shown.index))}
            sources={sources}
          />
        </>
      }
      more={More && <More />}
    >
      <Stage />
    </ViewLayout>
  );
}
