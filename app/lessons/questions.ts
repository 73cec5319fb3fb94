/**
 * What the lessons say. Python computes each number that an answer quotes, and the page's tests
 * check each claim.
 */
import { counted, percent, signed } from "../format";
import type { Playback, RunStep } from "../playback";
import { PRESETS } from "../state/presets";
import { cloning, dagger } from "../views/copy/model";
import { design } from "../views/design/model";
import { runs } from "../views/learn/model";

/** Something to do with the real controls. */
export interface Task {
  says: string;
  /** The id of the control that it takes. */
  control: string;
  /** A selector for what to look at meanwhile. */
  watch: string;
  /** What the lesson does itself, once the prediction is made. */
  begin?: () => void;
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

const mapOf = (park: "A" | "B") => `figure:has([data-testid="park-${park}"])`;

/** Dragging one slider to `least` or beyond: a finger cannot hit an exact tenth. */
function raising(says: string, letter: string, least: number, others = {}): Task {
  const reached = () => Math.max(least, design.value.weights[letter] ?? least);
  return {
    says,
    control: `weight-${letter}`,
    watch: mapOf("A"),
    begin: () => design.patch({ weights: others }),
    done: () => design.value.weights[letter] >= least,
    perform: () => design.patch({ weights: { ...others, [letter]: least } }),
    outcome: () => ({ design: { weights: { ...others, [letter]: reached() } } }),
  };
}

function playing<Step extends RunStep>(
  says: string,
  playback: () => Playback<Step>,
  watch: string,
): Task {
  return {
    says,
    control: "play",
    watch,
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
    task: raising("Drag the Path slider up to 1 or beyond, and watch the blue route.", "P", 1),
    numbers: "designed",
    explains: (n) =>
      `Each later step counts for ${percent(n.discount)} of the one before, so loitering on the path adds up to as much as ${signed(n.forever, 0)}, and the gate pays only ${signed(n.gate, 0)}. Scored by what you really wanted (the ticks on the sliders), it earns ${signed(n.value)} in park A, where an expert earns ${signed(n.expert)}. Rewards are hard to write, so the other lessons learn from that expert.`,
  },
  {
    title: "Copy the expert",
    view: "copy",
    lab: fewWalks,
    asks: "A clone is shown three of the expert’s walks from one corner, and repeats what the expert did in each cell. One move in five slips. When a slip drops the clone in a cell that no walk crossed, where does its next move usually end?",
    options: ["Back on the expert’s walks", "In unseen ground again", "It is about even"],
    right: 1,
    truth: "it usually stays in unseen ground",
    task: playing(
      "Press Play to hand over the three walks, then watch the clone walk alone.",
      () => cloning,
      mapOf("A"),
    ),
    numbers: "cascade",
    explains: (n) =>
      `From a cell it knows, the clone lands on unseen ground ${percent(n.leaves)} of the time. Once there it can only guess, and ${percent(n.stays_off)} of its moves keep it there: errors cascade. From this corner it earns ${signed(n.value)} against the expert’s ${signed(n.expert)}, since an expert seldom shows how to recover.`,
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
      'figure:has([data-testid="data"])',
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
      control: "step",
      watch: '[data-control="weights"]',
      done: () => (learner().shown.value?.index ?? 0) > 0,
      perform: () => learner().step(),
    },
    numbers: "first_step",
    explains: (n) =>
      `Mud is the worst ground, but a weight moves in proportion to the gap between its two bars. Before this step, grass had ${signed(n.grass_expected, 1)} steps expected and ${signed(n.grass_shown, 1)} demonstrated, and mud had ${signed(n.mud_expected, 1)} and ${signed(n.mud_shown, 1)}. So grass fell to ${signed(n.grass_weight)} and mud only to ${signed(n.mud_weight)}. Now press Play: the bars draw together, and mud sinks below grass.`,
  },
  {
    title: "What walks cannot tell",
    view: "design",
    lab: {},
    asks: "Could two different rewards give the very same walks? Say that you add 0.5 to every kind of ground, and 10 to the gate. What happens to the routes and the arrows?",
    options: ["Some take longer ways", "Some take short cuts", "Nothing changes"],
    right: 2,
    truth: "nothing changes",
    task: raising(
      "The 0.5 has been added to each ground, and a few arrows have turned. Drag the Gate slider to its end, at 20.",
      "X",
      20,
      { P: -0.5, G: -1.5, M: -5.5 },
    ),
    numbers: "shifted",
    explains: (n) =>
      `The ground alone turned ${counted(n.turned, "arrow")} in park A, and the gate has turned them back. At this discount, 10 more at the gate is worth just what 0.5 a step for ever is, so every walk, long or short, gains the same ${signed(n.gain, 0)}. No number of walks can tell these two rewards apart: only the differences between terrains can be learned.`,
  },
  {
    title: "What walks cannot tell",
    view: "learn",
    lab: { world: PRESETS.pond.world, learn: secondOrder },
    asks: "Here is a new ground, water, which is truly worse than mud. In park A it lies behind a wall, so the expert never sets foot in it. What will the learned reward make of water?",
    options: ["The worst ground", "Middling", "The best ground"],
    right: 2,
    truth: "water comes out as the best ground",
    task: playing(
      "Press Play, and watch the Water slider and the route in park B.",
      learner,
      mapOf("B"),
    ),
    numbers: "transferred",
    explains: (n) =>
      `No choice in park A turns on water, so its weight stays at its first guess of ${signed(n.water, 0)} while even path sinks to ${signed(n.path, 1)}. In park B the plan makes for the pond, and earns ${signed(n.planned, 0)} against the expert’s ${signed(n.expert, 0)}. Staying out of a thing is evidence only if one could have gone in.`,
  },
  {
    title: "Carry it to a new park",
    view: "learn",
    lab: { learn: secondOrder },
    asks: "A clone and a reward are learned from the same 30 walks in park A. Both are then set down in park B, which has the same kinds of ground in other places. Which does better there?",
    options: ["The clone", "The reward, planned afresh", "They do about as well"],
    right: 1,
    truth: "the reward does better",
    task: playing(
      "Press Play to fit the reward, and watch its plan in park B.",
      learner,
      mapOf("B"),
    ),
    numbers: "transferred",
    explains: (n) =>
      `The plan earns ${signed(n.planned)} in park B, close to the expert’s ${signed(n.expert)}. The clone repeats park A’s moves on the wrong ground, and earns ${signed(n.cloned)}; Copy shows it, under “Does it travel?”. Moves say what to do in one park. A reward says why, and that travels.`,
  },
];

export const STOPS = [...new Set(QUESTIONS.map(({ title }) => title))];
