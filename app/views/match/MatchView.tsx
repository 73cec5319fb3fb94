import { Choice, DemonstrationControls } from "../../components/controls";
import { Group, ViewLayout } from "../../components/layout";
import { TerrainLegend } from "../../components/park";
import { bound } from "../method/parts";
import { Gail, GailControls } from "./Gail";
import { Guided, GuidedControls, GuidedElsewhere } from "./Guided";
import { Margin, MarginControls, MarginElsewhere } from "./Margin";
import { method } from "./model";

const METHODS = {
  margin: { Stage: Margin, Controls: MarginControls, More: MarginElsewhere },
  gail: { Stage: Gail, Controls: GailControls, More: undefined },
  guided: { Stage: Guided, Controls: GuidedControls, More: GuidedElsewhere },
};

export function MatchView() {
  const { Stage, Controls, More } = METHODS[method.value];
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
              {...bound(method)}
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
        </>
      }
      more={More && <More />}
    >
      <Stage />
    </ViewLayout>
  );
}
