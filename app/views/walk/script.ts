import { parksCode, script, walksCode } from "../../export/python";
import { grids, routeStart } from "../../state/parks";
import { design } from "../design/model";

export function walkScript(): string {
  const start = routeStart(grids.B.value, design.value.starts.B);
  return script(
    parksCode(),
    walksCode(),
    `weights = trodden.fit_reward(mdp, walks).weights
policy = trodden.plan(mdp_b, weights).policy
print("Weights:", *(f"{weight:.2f}" for weight in weights))
print(f"True value in park B: {trodden.evaluate(mdp_b, policy, true_weights):.2f}")
print("Route in park B:", *park_b.route(policy, ${start}).states)`,
  );
}
