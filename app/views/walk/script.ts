import { ownWalksCode, parksCode, script } from "../../export/python";
import { grids, routeStart } from "../../state/parks";
import { design } from "../design/model";

export function walkScript(): string {
  const start = routeStart(grids.B.value, design.value.starts.B);
  return script(
    parksCode(),
    ownWalksCode(),
    `fit = trodden.fit_reward(mdp, walks)
names = mdp.feature_names
for found in differences(mdp, walks, fit, range(len(terrains))):
    reward = f"{found.estimate:.1f} ({found.low:.1f} to {found.high:.1f}, {found.verdict})"
    print(f"{names[found.feature]} against {names[found.baseline]}: {reward}")

policy = trodden.plan(mdp_b, fit.weights).policy
print(f"True value in park B: {trodden.evaluate(mdp_b, policy, true_weights):.2f}")
print("Route in park B:", *park_b.route(policy, ${start}).states)`,
  );
}
