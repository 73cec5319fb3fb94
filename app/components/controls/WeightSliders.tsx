import { MAX_WEIGHT } from "../../state/fields";
import { features } from "../../state/parks";
import { GATE } from "../../state/world";
import { Swatch } from "../park/Legend";
import { Control } from "./inputs";
import { roundUp, Slider } from "./Slider";

interface Props {
  weights: ArrayLike<number>;
  onChange: (feature: number, weight: number) => void;
  /** Learned weights take any value; designed ones move in tenths beside a tick at the truth. */
  learned?: boolean;
  /** Arrows, each from −1 to 1. */
  pulls?: ArrayLike<number>;
}

/** One slider for each terrain and one for the gate. */
export function WeightSliders({ weights, onChange, learned, pulls }: Props) {
  // Learned weights share one scale, which leaves room for an arrow beyond the largest.
  const largest = Math.max(1, ...Array.from(weights, Math.abs));
  const reach = learned ? Math.min(roundUp(1.2 * largest), MAX_WEIGHT) : 0;
  return (
    <Control id="weights" class="sliders">
      {features.value.map(({ letter, label, weight }, index) => (
        <Slider
          key={letter}
          id={`weight-${letter}`}
          label={label}
          icon={<Swatch letter={letter} />}
          value={weights[index] ?? 0}
          min={Math.min(-10, -reach, Math.floor(weight))}
          max={Math.max(letter === GATE ? 20 : 10, reach, Math.ceil(weight))}
          step={learned ? "any" : 0.1}
          digits={learned ? 2 : 1}
          mark={learned ? undefined : weight}
          pull={pulls?.[index]}
          onChange={(value) => onChange(index, value)}
        />
      ))}
    </Control>
  );
}
