/** A line of Python that prints a number as the page writes it. */
export const printed = (label: string, expression: string, digits = 2) =>
  `print(f"${label}: {${expression}:.${digits}f}")`;

export const trueValue = (policy: string, park: "a" | "b" = "a") =>
  `trodden.evaluate(mdp_${park}, ${policy}, true_weights)`;

/** The line that every method's script has. */
export const HOME_VALUE = printed("True value in park A", trueValue("step.policy"));
