import { MethodView } from "../method/MethodView";
import { Gail, GailControls } from "./Gail";
import { Guided, GuidedControls, GuidedElsewhere } from "./Guided";
import { Margin, MarginControls, MarginElsewhere } from "./Margin";
import * as model from "./model";
import { gailScript, guidedScript, marginScript } from "./scripts";

const METHODS = {
  margin: {
    label: "Max margin",
    run: model.margin,
    Stage: Margin,
    Controls: MarginControls,
    More: MarginElsewhere,
    script: marginScript,
    sources: ["learners/max_margin.py", "learners/hull.py"],
  },
  gail: {
    label: "GAIL",
    run: model.gail,
    Stage: Gail,
    Controls: GailControls,
    script: gailScript,
    sources: ["learners/gail.py", "learners/critics.py"],
  },
  guided: {
    label: "Guided cost",
    run: model.guided,
    Stage: Guided,
    Controls: GuidedControls,
    More: GuidedElsewhere,
    script: guidedScript,
    sources: ["learners/guided_cost.py", "learners/partition.py"],
  },
};

export function MatchView() {
  return (
    <MethodView
      title="Match the expert"
      lede={
        <>
          In place of copying single moves, make <span class="learner">the learner’s</span> whole
          walks look like <span class="expert">the expert’s</span>. Each method has its own measure
          of the difference, and turns it into a reward.
        </>
      }
      methods={METHODS}
      method={model.method}
    />
  );
}
