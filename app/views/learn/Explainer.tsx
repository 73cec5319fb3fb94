import { Equation } from "../../components/Equation";
import { useAnnouncement } from "../../shell/messages";
import { slow } from "./model";

export interface Phase {
  name: string;
  text: string;
  /** The equation, in the parts between which it may wrap. */
  tex: string[];
}

/** What this phase of the step does, beside its equation. */
export function Explainer({ phases, phase }: { phases: Phase[]; phase: number }) {
  const { name, text, tex } = phases[phase];
  useAnnouncement(slow.value ? `${name}. ${text}` : undefined);
  return (
    <div class="explainer learn-explainer" data-testid="explainer">
      <div class="prose">
        {slow.value && (
          <ol class="learn-phases">
            {phases.map((each) => (
              <li key={each.name} aria-current={each.name === name ? "step" : undefined}>
                {each.name}
              </li>
            ))}
          </ol>
        )}
        <p>{text}</p>
      </div>
      <div class="learn-equations">
        {tex.map((part, index) => (
          <Equation key={index} tex={part} />
        ))}
      </div>
    </div>
  );
}
