import { literal, parksCode, script } from "../../export/python";
import { grids, routeStart } from "../../state/parks";
import { PARK_NAMES } from "../../state/world";
import { design, weights } from "./model";

export function designScript(): string {
  const [a, b] = PARK_NAMES.map((name) => routeStart(grids[name].value, design.value.starts[name]));
  return script(
    parksCode(),
    `weights = ${literal(weights.value)}  # your reward`,
    `for name, park, mdp, start in [("A", park_a, mdp_a, ${a}), ("B", park_b, mdp_b, ${b})]:
    policy = trodden.plan(mdp, weights).policy
    expert = trodden.plan(mdp, true_weights).policy
    print(f"True value in park {name}: {trodden.evaluate(mdp, policy, true_weights):.2f}")
    print(f"Expert's value in park {name}: {trodden.evaluate(mdp, expert, true_weights):.2f}")
    print(f"Route in park {name}:", *park.route(policy, start).states)`,
  );
}
