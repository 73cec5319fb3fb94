/**
 * The pieces of which "Copy as Python" is made. They follow lab/world.py, on the public library.
 *
 * Whatever a user typed goes in through `literal`, and never into a comment or a name.
 */

import { fits } from "../state/ownWalks";
import { grids, isOpen } from "../state/parks";
import { demonstrations, world } from "../state/store";
import { GATE, type ParkName } from "../state/world";

const LINE_LENGTH = 96;

type Value = string | number | boolean | null | ArrayLike<Value>;

/** A value as Python writes it. A long list is wrapped. */
export function literal(value: Value, indent = ""): string {
  if (value === null) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "number") return String(value);
  // JSON's escapes are Python's too. Characters that cannot be seen are spelled out.
  if (typeof value === "string")
    return JSON.stringify(value).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, spell);
  const inner = `${indent}    `;
  const items = Array.from(value, (item) => literal(item, inner));
  if (items.join(", ").length < LINE_LENGTH - 20) return `[${items.join(", ")}]`;
  const lines: string[] = [];
  for (const item of items) {
    const room = LINE_LENGTH - inner.length - (lines.at(-1)?.length ?? Infinity);
    lines.push(item.length + 2 <= room ? `${lines.pop()} ${item},` : `${item},`);
  }
  return `[\n${lines.map((line) => inner + line).join("\n")}\n${indent}]`;
}

const spell = (character: string) =>
  `\\U${character.codePointAt(0)?.toString(16).padStart(8, "0")}`;

/** Joins paragraphs of code under the imports that they use. Those that are false are left out. */
export function script(...paragraphs: (string | false | undefined)[]): string {
  const body = paragraphs.flatMap((each) => (each ? [each.trim()] : [])).join("\n\n");
  const imports = [
    /\bislice\(/.test(body) && "from itertools import islice\n",
    /\bnp\./.test(body) && "import numpy as np",
    "import trodden",
    /\bdifferences\(/.test(body) && "from trodden.studies.uncertainty import differences",
  ];
  return `${imports.filter(Boolean).join("\n")}\n\n${body}\n`;
}

/** Defines `true_weights`, and for each park named, such as A, `park_a` and `mdp_a`. */
export function parksCode(names: readonly ParkName[] = ["A", "B"]): string {
  const { parks, terrains, gate, slip, discount } = world.value;
  const each = names.map((name) => {
    const { text, starts } = parks[name];
    const [park, mdp] = ["park", "mdp"].map((word) => `${word}_${name.toLowerCase()}`);
    return `${park} = trodden.Park.from_text("""
    ${text.replaceAll("\n", "\n    ")}
""", terrains${starts ? `, starts=${literal(starts)}` : ""})
${mdp} = ${park}.mdp(slip=${slip}, discount=${discount})`;
  });
  const weights = literal([...terrains.map(({ weight }) => weight), gate]);
  return `terrains = ${literal(terrains.map(({ letter, name }) => [letter, name]))}
true_weights = ${weights}  # the terrains, then the gate

${each.join("\n\n")}`;
}

/** After `parksCode`: defines `expert`, a policy. */
export function expertCode(): string {
  const { source, noise } = demonstrations.value;
  const flawless = "expert = trodden.plan(mdp_a, true_weights).policy";
  if (noise === 0 || source === "own") return flawless;
  return `${flawless}
noise = ${noise}
expert = (1 - noise) * expert + noise * mdp_a.uniform_policy()`;
}

/** After `parksCode`: defines `expert`, `walks`, and the `mdp` that learners are given. */
export function walksCode(): string {
  const own = demonstrations.value.source === "own";
  return `${expertCode()}\n${own ? ownWalksCode() : simulatedWalksCode()}`;
}

function simulatedWalksCode(): string {
  const { count, start, seed, extra } = demonstrations.value;
  const { slip, discount } = world.value;
  const asked = extra.filter((cell) => isOpen(grids.A.value, cell));
  const everywhere = `park_a.mdp(slip=${slip}, discount=${discount}, start="all")`;
  const mdp = `mdp = ${start === "all" ? everywhere : "mdp_a"}`;
  if (asked.length === 0)
    return `${mdp}\nwalks = trodden.rollouts(mdp, expert, ${count}, seed=${seed})`;
  return `${mdp}
random = np.random.default_rng(${seed})
walks = trodden.rollouts(mdp, expert, ${count}, random)
for cell in ${literal(asked)}:  # one more walk from each
    walks += trodden.rollouts(mdp, expert, 1, random, start=np.arange(mdp.n_states) == cell)`;
}

/** After `parksCode`: defines `walks`, the reader's own, and their `mdp`. */
export function ownWalksCode(): string {
  const grid = grids.A.value;
  const drawn = demonstrations.value.own
    .filter((walk) => fits(grid, walk))
    .map(({ row, column, moves, ground }) => [
      row * grid.width + column,
      ground.endsWith(GATE) ? `${moves}N` : moves,
    ]);
  return `

def walk(state, moves):
    for action in map("NESW".index, moves):
        yield state, action
        state = park_a.neighbours[action, state]


# Your walks: the first cell and the moves. At a gate, one more move ends the walk.
drawn = ${literal(drawn)}
walks = trodden.Walks.from_pairs(list(walk(state, moves)) for state, moves in drawn)
mdp = mdp_a.replace(start=walks.start_distribution(mdp_a))`;
}

/** Defines `step`: the step with this number from a call that yields them. */
export const stepCode = (call: string, index: number) =>
  `steps = ${call}\nstep = next(islice(steps, ${index}, None))`;
