/** The names and explanations of the studies in trodden.studies. */
import type { MethodName, StudyName } from "../../state/compare";

interface Description {
  name: string;
  question: string;
  text: string[];
  /** Its module in trodden.studies. */
  source: string;
  /** On the comparison with the published figures. */
  caveat?: string;
}

const UNSTATED =
  "The chapter does not say when it stopped MaxEnt’s ascent, so those figures can differ by more.";

export const STUDIES: Record<StudyName, Description> = {
  methods: {
    source: "comparison",
    name: "Any methods",
    question: "Which method makes the most of the same walks?",
    text: [
      "All learn in park A, where DAgger and SMILe may also question the expert for five rounds. In park B, MaxEnt, the fit and guided cost plan afresh with their reward; the others keep their policy.",
    ],
  },
  cloning: {
    source: "copying",
    name: "Cloning",
    question: "How many walks does a clone need?",
    text: [
      "A clone that counts knows only the cells where it has seen the expert, and acts at random elsewhere. Its value rises as the walks cover more of the park.",
      "A softmax over the walker’s surroundings carries each lesson to similar cells, so it needs far fewer walks.",
    ],
  },
  asking: {
    source: "copying",
    name: "DAgger v SMILe",
    question: "What is the best use of the expert’s answers?",
    text: [
      "DAgger starts from 3 walks, has 3 more labelled each round, and keeps every label. SMILe has 3, 10 or 30 labelled a round, and trains each new clone on that round’s alone.",
      "SMILe starts as the expert, so its mixture can only get worse. The second chart takes the expert out and counts the cost in labels.",
    ],
  },
  generalising: {
    source: "copying",
    name: "Generalising",
    question: "Does SMILe need a policy that generalises?",
    text: [
      "Each of SMILe’s clones sees one round of walks. One that counts acts at random wherever that round did not go, and more rounds hardly help.",
      "A softmax over features fills those gaps. So does a round large enough to cover the park.",
    ],
  },
  recovering: {
    source: "rewards",
    caveat: UNSTATED,
    name: "Weights",
    question: "Do the learned weights resemble the true ones?",
    text: [
      "Each trial learns from 30 walks, by 300 steps of MaxEnt’s gradient ascent and by the second-order fit. Walks from the left edge seldom have to choose between terrains they dislike, so they teach less: see Transfer.",
      "No method finds the gate’s weight: a prize for leaving and a charge for staying lead to the same walks. So read the order of the bars, not their heights.",
    ],
  },
  transferring: {
    source: "rewards",
    caveat: UNSTATED,
    name: "Transfer",
    question: "What survives a move to another park?",
    text: [
      "A reward speaks of terrain, so it means the same in park B, where the walker plans with it afresh. A clone’s table speaks of park A’s cells.",
      "Rewards come from 30 walks, by MaxEnt’s gradient ascent or by the second-order fit. Mind the two charts’ scales.",
    ],
  },
  gaining: {
    source: "rewards",
    name: "Faster fit",
    question: "What does the second-order fit gain?",
    text: [
      "Both learn from the same 30 walks from the left edge. Gradient ascent, with steps of 0.05, creeps along the directions that the walks rarely test.",
      "The fit sizes each direction’s step by its curvature. It also scores only the choices made, so it does not take a lucky slip for a wish.",
    ],
  },
  compounding: {
    source: "arguments",
    name: "Horizon",
    question: "Why do a clone’s errors compound?",
    text: [
      "A walker on a ridge stumbles with chance ε = 0.01 a step. One of its four moves climbs back, and the rest lead further down. The expert never stumbles, so its clone has never seen the slope.",
      "A fall can cost the clone the rest of the walk, so its cost grows with the square of the horizon. DAgger has asked the way back, and pays about one step a fall.",
    ],
  },
  hiding: {
    source: "arguments",
    name: "Hidden cue",
    question: "What if the clone cannot see what the expert reacts to?",
    text: [
      "The expert crosses three lanes of a road, and waits whenever a car is coming. A step costs 1 and a collision 20.",
      "A clone that knows its lane but not the traffic learns to wait as often as the expert, at the wrong moments. Neither more walks nor DAgger’s questions can mend that.",
    ],
  },
};

export const METHODS: Record<MethodName, string> = {
  clone: "Clone",
  softmax: "Softmax clone",
  dagger: "DAgger",
  smile: "SMILe",
  max_margin: "Max margin",
  gail: "GAIL",
  max_entropy: "MaxEnt ascent",
  fit_reward: "Second-order fit",
  guided_cost: "Guided cost",
};
