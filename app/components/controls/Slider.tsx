import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { signed } from "../../format";
import { Control, type InputProps } from "./inputs";

interface Props extends InputProps<number> {
  /** The range widens by itself to hold a value outside it. */
  min: number;
  max: number;
  step: number | "any";
  digits?: number;
  icon?: ComponentChildren;
  /** A tick on the track, such as the true weight. */
  mark?: number;
  /** An arrow from the thumb, from −1 (longest, to the left) to 1. */
  pull?: number;
}

/** The first of 1, 2, 5, 10, 20 … that is at least `size`. */
export function roundUp(size: number): number {
  const power = 10 ** Math.floor(Math.log10(size));
  return power * ([1, 2, 5].find((factor) => factor * power >= size) ?? 10);
}

const LONGEST_ARROW = 44;

export function Slider(props: Props) {
  const { id, label, value, step, digits = 1, icon, mark, pull, onChange } = props;
  const input = useId();
  // The range must not shrink under a thumb that is being dragged.
  const [held, hold] = useState<[number, number]>();
  const min = Math.min(held?.[0] ?? props.min, value < props.min ? -roundUp(-value) : props.min);
  const max = Math.max(held?.[1] ?? props.max, value > props.max ? roundUp(value) : props.max);
  const place = (at: number) => ({ "--at": String((at - min) / (max - min)) });
  return (
    <Control id={id} class="slider">
      <span class="slider-name">
        {icon}
        <label for={input} title={label}>
          {label}
        </label>
      </span>
      <div class="slider-track">
        {mark !== undefined && mark >= min && mark <= max && (
          <span class="slider-mark" style={place(mark)} />
        )}
        <input
          id={input}
          type="range"
          {...{ min, max, step, value }}
          aria-valuetext={signed(value, digits)}
          onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
          onPointerDown={() => hold([min, max])}
          onPointerUp={() => hold(undefined)}
          onBlur={() => hold(undefined)}
        />
        {pull !== undefined && Math.abs(pull) > 0.02 && (
          <span
            class={`slider-pull ${pull < 0 ? "left" : "right"}`}
            style={{ ...place(value), width: `${7 + Math.abs(pull) * (LONGEST_ARROW - 7)}px` }}
          />
        )}
      </div>
      <span class="slider-value" aria-hidden="true">
        {signed(value, Math.abs(value) < 1000 ? digits : 0)}
      </span>
    </Control>
  );
}
