/** Labelled controls. Each has a stable `id`, by which an embedding page can hide it. */
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { hiddenControls } from "../../shell/appearance";
import { Icon, type IconName } from "../Icon";

export function Control(props: { id: string; class?: string; children: ComponentChildren }) {
  if (hiddenControls.value.has(props.id)) return null;
  return (
    <div class={props.class} data-control={props.id}>
      {props.children}
    </div>
  );
}

export interface InputProps<T> {
  id: string;
  label: string;
  value: T;
  onChange: (value: T) => void;
}

interface ButtonProps {
  id: string;
  onClick: () => void;
  kind?: "primary" | "quiet";
  icon?: IconName;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Button({ id, kind, icon, onClick, disabled, children }: ButtonProps) {
  if (hiddenControls.value.has(id)) return null;
  return (
    <button
      type="button"
      class={`button ${kind ?? ""}`}
      data-control={id}
      disabled={disabled}
      onClick={() => onClick()}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function Toggle({ id, label, value, onChange }: InputProps<boolean>) {
  return (
    <Control id={id}>
      <label class="toggle">
        <input
          type="checkbox"
          checked={value}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
        {label}
      </label>
    </Control>
  );
}

interface OptionsProps<T> extends InputProps<T> {
  options: readonly (readonly [value: T, label: string])[];
  /** Leaves the label to screen readers, where a heading already says it. */
  bare?: boolean;
}

/** Two or three options, side by side. */
export function Choice<T>({ id, label, value, options, onChange, bare }: OptionsProps<T>) {
  const name = useId();
  return (
    <Control id={id} class={bare ? undefined : "field"}>
      <span id={name} class={bare ? "visually-hidden" : undefined}>
        {label}
      </span>
      <div class="choice" role="radiogroup" aria-labelledby={name}>
        {options.map(([option, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {text}
          </label>
        ))}
      </div>
    </Control>
  );
}

export function Select<T>({ id, label, value, options, onChange, bare }: OptionsProps<T>) {
  const input = useId();
  return (
    <Control id={id} class={bare ? undefined : "field"}>
      <label for={input} class={bare ? "visually-hidden" : undefined}>
        {label}
      </label>
      <select
        id={input}
        value={String(value)}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex][0])}
      >
        {options.map(([option, text]) => (
          <option key={String(option)} value={String(option)}>
            {text}
          </option>
        ))}
      </select>
    </Control>
  );
}

interface NumberProps extends InputProps<number> {
  min: number;
  max: number;
  step?: number | "any";
}

/** A typed number. Only a valid one is passed on; any other is explained beneath the field. */
export function NumberField({ id, label, value, min, max, step = 1, onChange }: NumberProps) {
  const input = useId();
  const [draft, setDraft] = useState<{ text: string; problem: string }>();
  return (
    <Control id={id} class="field">
      <label for={input}>{label}</label>
      <input
        id={input}
        type="number"
        required
        {...{ min, max, step }}
        value={draft?.text ?? value}
        aria-describedby={draft?.problem ? `${input}-problem` : undefined}
        onInput={({ currentTarget: field }) => {
          setDraft({ text: field.value, problem: field.validationMessage });
          if (field.validity.valid) onChange(field.valueAsNumber);
        }}
        onBlur={() => setDraft(undefined)}
      />
      {draft?.problem && draft.text && (
        <p id={`${input}-problem`} class="field-problem">
          {draft.problem}
        </p>
      )}
    </Control>
  );
}
