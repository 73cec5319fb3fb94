import { computed } from "@preact/signals";
import { literal, parksCode, script, stepCode, walksCode } from "../../export/python";
import type { Playback } from "../../playback";
import { example, method, runs, threeStates, type Update } from "./model";

/** As in lab/learn.py. */
const STEPS = 200;

export const learnSources = computed(() => {
  if (example.value !== "park") return ["learners/max_entropy_listed.py"];
  const own =
    method.value === "ascent"
      ? ["learners/max_entropy.py"]
      : ["learners/fit_reward.py", "learners/ascent.py", "learners/likelihood.py"];
  return [...own, "mdp/soft.py", "mdp/occupancy.py"];
});

/** A dragged weight starts the method afresh, so only the last drag before the step matters. */
function runCode<Step extends Update>(
  playback: Playback<Step>,
  call: (start: string) => string,
  first: number[] | null,
): string {
  const { step, edits } = playback.position.value;
  const index = playback.shown.value?.index ?? step;
  const edit = edits.findLast((each) => each.step <= index);
  const start = edit?.values ?? first;
  return [
    edit
      ? `# Iteration ${index}. The weights were set by hand at iteration ${edit.step}, and learning went on from there.`
      : `# Iteration ${index}`,
    start && `start = ${literal(start)}`,
    stepCode(call(start ? ", weights=start" : ""), index - (edit?.step ?? 0)),
  ]
    .filter(Boolean)
    .join("\n");
}

function parkScript(): string {
  const ascent = method.value === "ascent";
  const learner = ascent ? "max_entropy" : "fit_reward_steps";
  return script(
    parksCode(),
    walksCode(),
    runCode(
      runs.value.chosen,
      (start) => `trodden.${learner}(mdp, walks${start}, steps=${STEPS})`,
      null,
    ),
    [
      'print("Weights:", *step.weights.round(4))',
      'print(f"Log-likelihood per move: {step.log_likelihood / len(walks.states):.4f}")',
      'print("Demonstrated counts:", *walks.feature_counts(mdp).round(4))',
      ...(ascent ? ['print("Expected counts:", *step.expected.round(4))'] : []),
      `for name, model in [("A", mdp_a), ("B", mdp_b)]:
    policy = trodden.plan(model, step.weights).policy
    print(f"True value in park {name}: {trodden.evaluate(model, policy, true_weights):.2f}")`,
    ].join("\n"),
  );
}

function threeStateScript(): string {
  return script(
    `counts = [[2, 1], [1, 2]]  # the features along the highway, and along the scenic road
taken = [8, 2]  # how many of the demonstrations took each`,
    runCode(
      threeStates,
      (start) => `trodden.max_entropy_listed(counts, taken${start}, step_size=1, steps=${STEPS})`,
      [1, 0.5],
    ),
    `print("Weights:", *step.weights.round(4))
print("Probabilities:", *step.probabilities.round(4))
print("Gradient:", *step.gradient.round(4))
print(f"Z: {np.exp(step.log_partition):.4f}")`,
  );
}

export const learnScript = () => (example.value === "park" ? parkScript() : threeStateScript());
