import { features } from "../../state/parks";
import { GATE } from "../../state/world";
import { Swatch } from "../park/Legend";
import { Control } from "./inputs";
import { Slider } from "./Slider";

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
  return (
    <Control id="weights" class="sliders">
      {features.value.map(({ letter, label, weight }, index) => (
        <Slider
          key={letter}
          id={`weight-${letter}`}
          label={label}
          icon={<Swatch letter={letter} />}
          value={weights[index] ?? 0}
          min={Math.min(-10, Math.floor(weight))}
          max={Math.max(letter === GATE ? 20 : 10, Math.ceil(weight))}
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
