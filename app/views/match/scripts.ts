/** "Copy as Python" for the step with a given number. These follow lab/matching.py. */
import { parksCode, script, stepCode, walksCode } from "../../export/python";
import { demonstrations } from "../../state/store";
import { HOME_VALUE, printed, trueValue } from "../method/script";
import * as model from "./model";

const PLANNED_AWAY = `print("Weights:", *step.weights.round(2))
planned = trodden.plan(mdp_b, step.weights).policy
${printed("True value in park B", trueValue("planned", "b"))}`;

const seed = () => `seed=${demonstrations.value.seed}`;

export const marginScript = (index: number) =>
  script(
    parksCode(),
    walksCode(),
    stepCode(`trodden.max_margin(mdp, walks, steps=${model.STEPS.margin})`, index),
    [printed("Margin", "step.margin", 3), HOME_VALUE].join("\n"),
    PLANNED_AWAY,
  );

export function gailScript(index: number): string {
  const samples = model.occupancy.value === "sampled" ? `, samples=${model.gailSamples.value}` : "";
  const options = `${seed()}, steps=${model.STEPS.gail}, step_size=${model.stepSize.value}${samples}`;
  return script(
    parksCode(["A"]),
    walksCode(),
    stepCode(`trodden.gail(mdp, walks, ${options})`, index),
    [printed("Divergence", "step.divergence", 3), HOME_VALUE].join("\n"),
  );
}

export function guidedScript(index: number): string {
  const mdp = model.discounted.value ? "mdp" : "mdp.replace(discount=1)";
  const options = `${seed()}, steps=${model.STEPS.guided}, samples=${model.guidedSamples.value}`;
  return script(
    parksCode(),
    walksCode(),
    stepCode(`trodden.guided_cost(${mdp}, walks, ${options})`, index),
    [
      printed("Exact log Z", "step.exact_log_partition"),
      printed("Guided estimate", "step.log_partition"),
      printed("Naive estimate", "step.naive_log_partition"),
      printed("Effective sample size", "step.effective_size", 0),
      HOME_VALUE,
    ].join("\n"),
    PLANNED_AWAY,
  );
}
