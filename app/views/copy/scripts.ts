/** "Copy as Python" for the step with a given number. These follow lab/copying.py. */
import { expertCode, literal, parksCode, script, stepCode, walksCode } from "../../export/python";
import { demonstrations } from "../../state/store";
import { HOME_VALUE, printed, trueValue } from "../method/script";
import * as model from "./model";

const byFeatures = () => model.policy.value === "features";

const featuresCode = () =>
  byFeatures() ? "features = trodden.surroundings(park_a)" : "features = None  # clone by counting";

const COVERED = `covered = step.counts.any(axis=1)[:-1] & ~park_a.gates.ravel()
print("Cells with data:", covered.sum())`;

export function cloningScript(index: number): string {
  const carried = byFeatures()
    ? "trodden.clone_elsewhere(mdp, step.counts, features, mdp_b, trodden.surroundings(park_b))"
    : "step.policy";
  return script(
    parksCode(),
    walksCode(),
    `${featuresCode()}\n${stepCode("trodden.clone_steps(mdp, walks, features=features)", index)}`,
    `${COVERED}\n${HOME_VALUE}`,
    model.cloning.current.value?.maps.away
      ? `carried = ${carried}\n${printed("True value in park B", trueValue("carried", "b"))}`
      : undefined,
  );
}

const rounds = (walks: number) =>
  `seed=${demonstrations.value.seed}, rounds=${model.rounds.value}, walks_per_round=${walks}, features=features`;

export function daggerScript(index: number): string {
  const first = model.firstWalks.value ? `walks[:${model.firstWalks.value}]` : "None";
  const call = (expert: string, more = "") =>
    `trodden.dagger(\n    mdp, ${first}, ${expert}, ${rounds(model.daggerWalks.value)}${more}\n)`;
  const yours = `labels = ${literal(model.answers.value)}  # yours: first round, cell, action
answers = {}
steps = ${call("answers.get")}
for step in islice(steps, ${index + 1}):
    answers |= {cell: action for first, cell, action in labels if first == step.iteration + 1}`;
  const experts = `${stepCode(call("expert", `, mixing=${model.mixing.value}`), index)}
print("Labels asked for:", step.labels_asked)`;
  return script(
    parksCode(["A"]),
    walksCode(),
    `${featuresCode()}\n${model.labeller.value === "you" ? yours : experts}`,
    `${COVERED}\n${HOME_VALUE}`,
  );
}

export function smileScript(index: number): string {
  const call = `trodden.smile(\n    mdp_a, expert, ${rounds(model.smileWalks.value)}, beta=${model.beta.value}\n)`;
  return script(
    parksCode(["A"]),
    expertCode(),
    `${featuresCode()}\n${stepCode(call, index)}`,
    [
      printed("Expert's share", "step.expert_share"),
      printed("With the expert", trueValue("step.mixed_policy")),
      HOME_VALUE,
    ].join("\n"),
  );
}
