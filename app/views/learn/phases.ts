/** The words and equations of each phase of a step, with the step's own numbers in them. */
import { texColumn } from "../../components/Equation";
import { fixed } from "../../format";
import type { Phase } from "./Explainer";
import type { ParkStep, ThreeStateStep, Update } from "./model";

const tex = String.raw;
const SHOWN = tex`\class{expert}{\mu_E}`;
const EXPECTED = tex`\class{learner}{\mu_w}`;

const shownMinusExpected = ({ demonstrated, expected }: Update, digits: number) =>
  tex`\class{expert}{${texColumn(demonstrated, digits)}} - \class{learner}{${texColumn(expected, digits)}}`;

/** A rule, and then the same with a step's numbers in it. */
function worked<Step>(rule: string, step: Step | undefined, numbers: (step: Step) => string) {
  const sides = step ? numbers(step).split(" = ") : [];
  return [rule, ...sides.map((side) => `{} = ${side}`)];
}

const comparison = (step: Update | undefined, digits: number) =>
  worked(
    `g = ${SHOWN} - ${EXPECTED}`,
    step,
    (at) => `${shownMinusExpected(at, digits)} = ${texColumn(at.gradient, digits)}`,
  );

const ascent = (step: Update | undefined, digits: number) =>
  worked(tex`w \leftarrow w + \alpha\,(${SHOWN} - ${EXPECTED})`, step, (at) => {
    const pull = tex`${fixed(at.step_size, 3)} \left(${shownMinusExpected(at, digits)}\right)`;
    return `${texColumn(at.weights, digits)} + ${pull} = ${texColumn(at.next_weights, digits)}`;
  });

const secondOrder = (step: ParkStep | undefined) =>
  worked(
    tex`w \leftarrow w + \alpha H^{-1} g`,
    step,
    (at) => `${texColumn(at.weights)} + ${texColumn(at.change)} = ${texColumn(at.next_weights)}`,
  );

const SLOPE = tex`g = \frac{1}{N}\,\nabla_w \Big[\sum_{(s,a)} \log \pi_w(a \mid s) + \log \text{prior}(w)\Big]`;

export function parkPhases(step: ParkStep | undefined, method: string): Phase[] {
  const passes = [
    {
      name: "Backward",
      text: "Values spread back across the park. A soft maximum makes better moves likelier, but rules none out.",
      tex: [
        tex`\begin{aligned} Q(s,a) &= w \cdot f(s) + \gamma\, \mathbb{E}\, V(s') \\ V(s) &= \log \textstyle\sum_a e^{Q(s,a)} \\ \pi_w(a \mid s) &= e^{Q(s,a) - V(s)} \end{aligned}`,
      ],
    },
    {
      name: "Forward",
      text: "Walkers set out where the expert did and follow that policy. Their visits add up to the expected counts.",
      tex: [
        tex`\begin{aligned} D_{t+1}(s') &= \textstyle\sum_{s,a} D_t(s)\, \pi_w(a \mid s)\, P(s' \mid s,a) \\ ${EXPECTED} &= \textstyle\sum_{t,s} \gamma^t D_t(s) f(s) \end{aligned}`,
      ],
    },
  ];
  return [...passes, ...(method === "ascent" ? ascentPhases(step) : secondOrderPhases(step))];
}

function ascentPhases(step: ParkStep | undefined): Phase[] {
  const ending = step?.converged
    ? "The counts match, so the weights stay where they are."
    : "The counts still differ. Slippery walks can give counts that no policy does, and then the weights grow without end.";
  return [
    {
      name: "Compare",
      text: "Orange rings are the demonstrated visits. The gap in the counts of each feature is the gradient.",
      tex: comparison(step, 2),
    },
    {
      name: "Update",
      text: step?.last
        ? ending
        : "Ground that the expert used more than expected gains reward, and ground used less loses it. The step size α adapts, so as not to overshoot.",
      tex: ascent(step, 2),
    },
  ];
}

function secondOrderPhases(step: ParkStep | undefined): Phase[] {
  return [
    {
      name: "Compare",
      text: "The fit compares choices, not counts, so a lucky slip is not read as a wish. The bars need not meet.",
      tex: worked(SLOPE, step, (at) => texColumn(at.gradient)),
    },
    {
      name: "Update",
      text: step?.converged
        ? "The gradient is zero: under a weak prior, no weights explain the expert’s choices better."
        : "Dividing the gradient g by the curvature H gives long strides where the likelihood is flat. A search along that line picks the step size α.",
      tex: secondOrder(step),
    },
  ];
}

export function threeStatePhases(step: ThreeStateStep | undefined): Phase[] {
  const equals = (numbers: string | undefined) => (numbers ? ` = ${numbers}` : "");
  return [
    {
      name: "Backward",
      text: "Each route’s return is its feature counts times the weights. Z sums their exponentials.",
      tex: [
        tex`R = \begin{bmatrix} 2 & 1 \\ 1 & 2 \end{bmatrix} w ${equals(step && texColumn(step.returns, 4))},\quad`,
        tex`Z = \sum_\tau e^{R(\tau)} ${equals(step && fixed(step.partition, 4))}`,
      ],
    },
    {
      name: "Forward",
      text: "A route is as likely as its share of Z. Averaging over the routes gives the expected counts.",
      tex: [
        tex`P = \frac{e^{R}}{Z} ${equals(step && texColumn(step.probabilities, 4))},\quad`,
        tex`${EXPECTED} = \sum_\tau P(\tau)\, \mu_\tau ${equals(step && texColumn(step.expected, 4))}`,
      ],
    },
    {
      name: "Compare",
      text: "The gap between the demonstrated and the expected counts is the gradient.",
      tex: comparison(step, 4),
    },
    {
      name: "Update",
      text: "One weight gains what the other loses, so the walks can teach only their difference.",
      tex: ascent(step, 4),
    },
  ];
}
