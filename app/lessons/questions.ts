/**
 * What the lessons say. Python computes each number that an answer quotes, and the page's tests
 * check each claim.
 */
import { counted, percent, signed } from "../format";
import type { Playback, RunStep } from "../playback";
import { features } from "../state/parks";
import { PRESETS } from "../state/presets";
import { labsOpened } from "../state/store";
import { cloning, dagger } from "../views/copy/model";
import { design, weights as designed } from "../views/design/model";
import { runs } from "../views/learn/model";

/** Something to do with the real controls. */
export interface Task {
  says: string;
  /** The ids of the controls that it takes. */
  controls: string[];
  done: () => boolean;
  perform: () => void;
  /** The part of the lab that it changes, where the answer's numbers depend on that. */
  outcome?: () => object;
}

export interface Question {
  /** Questions in a row with one title make one stop. */
  title: string;
  view: string;
  /** The lab that it sets up. Whatever is left out takes its default. */
  lab: object;
  asks: string;
  options: string[];
  right: number;
  /** The right option, as a clause that stands alone. */
  truth: string;
  task: Task;
  /** The function of lab/lessons.py that gives the numbers for `explains`. */
  numbers: string;
  explains: (found: Record<string, number>) => string;
}

const PAUSE_MS = 600;

/** A slider is hard to drag to an exact tenth, so `enough` may accept more than the weights named. */
function setting(says: string, weights: Record<string, number>, enough = Object.is): Task {
  const done = () =>
    features.value.every(({ letter, weight }, index) =>
      letter in weights
        ? enough(designed.value[index], weights[letter])
        : designed.value[index] === weight,
    );
  return {
    says,
    controls: Object.keys(weights).map((letter) => `weight-${letter}`),
    done,
    // One slider at a time, so that each can be seen to matter.
    perform() {
      const opened = labsOpened.value;
      for (const index of Object.keys(weights).keys()) {
        const sofar = Object.fromEntries(Object.entries(weights).slice(0, index + 1));
        const move = () => labsOpened.value === opened && design.patch({ weights: sofar });
        setTimeout(move, index * PAUSE_MS);
      }
    },
    outcome: () => ({ design: { weights: done() ? design.value.weights : weights } }),
  };
}

function playing<Step extends RunStep>(says: string, playback: () => Playback<Step>): Task {
  return {
    says,
    controls: ["play"],
    done: () => playback().finished.value,
    perform: () => playback().play(),
  };
}

const learner = () => runs.value.chosen;
const secondOrder = { method: "second-order" };

/** With one start, only a slip can take a clone off the expert's walks. */
const { A, B } = PRESETS.standard.world.parks;
const fewWalks = {
  world: { parks: { A: { ...A, starts: [56] }, B } },
  demonstrations: { count: 3 },
};

export const QUESTIONS: Question[] = [
  {
    title: "Design a reward",
    view: "design",
    lab: {},
    asks: "This walker takes whichever route earns most. Every step costs something, and the gate pays 10. You would like it to keep to the path, so you pay it +1 for each step there. What will it do?",
    options: ["Follow the path to the gate", "Cut across the grass", "Never leave the park"],
    right: 2,
    truth: "it never leaves the park",
    task: setting(
      "Drag the Path slider up to 1 or beyond, and watch the blue route.",
      { P: 1 },
      (weight, least) => weight >= least,
    ),
    numbers: "designed",
    explains: (n) =>
      `Loitering on the path for ever adds up to as much as ${signed(n.forever, 0)}, and the gate pays only ${signed(n.gate, 0)}. By the true reward its plan is worth ${signed(n.value)} in park A, and the expert’s ${signed(n.expert)}. A reward is hard to write by hand, so the other lessons learn from an expert.`,
  },
  {
    title: "Copy the expert",
    view: "copy",
    lab: fewWalks,
    asks: "A clone is shown three of the expert’s walks, and repeats what the expert did in each cell. One move in five slips. When a slip drops the clone in a cell that no walk crossed, where does its next move usually end?",
    options: ["Back on the expert’s walks", "In unseen ground again", "It is about even"],
    right: 1,
    truth: "it usually stays in unseen ground",
    task: playing(
      "Press Play to hand over the three walks, then watch the clone walk alone.",
      () => cloning,
    ),
    numbers: "cascade",
    explains: (n) =>
      `From a cell it knows, the clone lands on unseen ground ${percent(n.leaves)} of the time. Once there it can only guess, and ${percent(n.stays_off)} of its moves keep it there: errors cascade. It earns ${signed(n.value)} against the expert’s ${signed(n.expert)}, since an expert seldom shows how to recover.`,
  },
  {
    title: "Ask when lost: DAgger",
    view: "copy",
    lab: { ...fewWalks, copy: { method: "dagger" } },
    asks: "Take that same clone. Now it does the walking, and the expert only says what it would have done in each cell that the clone visits. After ten rounds, how much of the gap to the expert is closed?",
    options: ["Hardly any", "About half", "Nearly all"],
    right: 2,
    truth: "nearly all of the gap is closed",
    task: playing(
      "Press Play, and watch where the new labels fall in each of the ten rounds.",
      () => dagger,
    ),
    numbers: "relabelled",
    explains: (n) =>
      `The value climbs from ${signed(n.before)} to ${signed(n.after)}, and the expert’s is ${signed(n.expert)}. The labels fall where the clone really goes, mistakes included, so it learns the way back. The price is an expert on call: this one gave ${counted(n.asked, "label")}.`,
  },
  {
    title: "Learn the reward: MaxEnt",
    view: "learn",
    lab: {},
    asks: "Maximum entropy IRL asks why the expert walks as it does. Its weights start at zero, so it expects a random walker (blue), and it compares that with the expert’s walks (orange). Which weight will its first step lower most?",
    options: ["Path", "Grass", "Mud"],
    right: 1,
    truth: "grass falls most",
    task: {
      says: "Press Step once, and read the weights on the sliders.",
      controls: ["step"],
      done: () => (learner().shown.value?.index ?? 0) > 0,
      perform: () => learner().step(),
    },
    numbers: "first_step",
    explains: (n) =>
      `Mud is the worst ground, but each weight moves by the gap between its two bars. At the start, grass has ${signed(n.grass_expected, 1)} steps expected and ${signed(n.grass_shown, 1)} shown; mud has ${signed(n.mud_expected, 1)} and ${signed(n.mud_shown, 1)}. Now press Play: the bars draw together, and mud sinks below grass.`,
  },
  {
    title: "What walks cannot tell",
    view: "design",
    lab: {},
    asks: "Could two different rewards give the very same walks? Say that you add 0.5 to every kind of ground, and 10 to the gate. What happens to the routes and the arrows?",
    options: ["Some take longer ways", "Some take short cuts", "Nothing changes"],
    right: 2,
    truth: "nothing changes",
    task: setting(
      "Set Path to −0.5, Grass to −1.5, Mud to −5.5 and Gate to 20. The arrow keys move a slider by 0.1.",
      {
        P: -0.5,
        G: -1.5,
        M: -5.5,
        X: 20,
      },
    ),
    numbers: "designed",
    explains: (n) =>
      `Every arrow is back where it was, and the true value in park A is ${signed(n.value)} again. At this discount, 10 more at the gate is worth just what 0.5 a step for ever is, so all walks gain alike. No number of walks can tell these two rewards apart: of the terrains, only the differences can be learned.`,
  },
  {
    title: "What walks cannot tell",
    view: "learn",
    lab: { world: PRESETS.pond.world, learn: secondOrder },
    asks: "Here is a new ground, water, which is truly worse than mud. In park A it lies behind a wall, so the expert never sets foot in it. What will the learned reward make of water?",
    options: ["The worst ground", "Middling", "The best ground"],
    right: 2,
    truth: "water comes out as the best ground",
    task: playing("Press Play, and watch the Water slider and the route in park B.", learner),
    numbers: "transferred",
    explains: (n) =>
      `No choice in park A turns on water, so its weight stays at ${signed(n.water, 0)} while even path sinks to ${signed(n.path, 1)}. In park B the plan makes for the pond, and earns ${signed(n.planned, 0)} against the expert’s ${signed(n.expert, 0)}. Staying out of a thing is evidence only if one could have gone in.`,
  },
  {
    title: "Carry it to a new park",
    view: "learn",
    lab: { learn: secondOrder },
    asks: "A clone and a reward are learned from the same 30 walks in park A. Both are then set down in park B, which has the same kinds of ground in other places. Which does better there?",
    options: ["The clone", "The reward, planned afresh", "They do about as well"],
    right: 1,
    truth: "the reward does better",
    task: playing("Press Play to fit the reward, and watch its plan in park B.", learner),
    numbers: "transferred",
    explains: (n) =>
      `The plan earns ${signed(n.planned)} in park B, close to the expert’s ${signed(n.expert)}. The clone repeats park A’s moves on the wrong ground, and earns ${signed(n.cloned)}. Moves say what to do in one park; a reward says why, and that travels. Now paint a park of your own, or be the expert.`,
  },
];

export const STOPS = [...new Set(QUESTIONS.map(({ title }) => title))];
