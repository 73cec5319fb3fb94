import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import { type Lab, labSchema } from "./schema";

const current = signal<Lab>(v.parse(labSchema, {}));
const openings = signal(0);

/** The whole state. It is never changed in place. */
export const lab = computed(() => current.value);

/** Counts the labs opened, by which a playback tells a restored run from a change of settings. */
export const labsOpened = computed(() => openings.value);

/** Replaces the whole state; what is left out takes its default. Bad input throws a ValiError. */
export function openLab(input: unknown): void {
  const opened = v.parse(labSchema, input);
  batch(() => {
    current.value = opened;
    openings.value++;
  });
}

/** A value that can be read, with subscription, and written. */
export interface Field<T> {
  value: T;
}

export interface Slice<T> {
  readonly value: T;
  patch(changes: Partial<T>): void;
  /** One entry, whose readers are not woken by changes to the others. */
  field<Key extends keyof T>(key: Key): Field<T[Key]>;
}

/** One part of the lab. Call this, and `field`, once at the top of a module. */
export function slice<Name extends keyof Lab>(name: Name): Slice<Lab[Name]> {
  const part = computed(() => current.value[name]);
  const patch = (changes: object) => {
    current.value = { ...current.peek(), [name]: { ...part.peek(), ...changes } };
  };
  return {
    get value() {
      return part.value;
    },
    patch,
    field(key) {
      const entry = computed(() => part.value[key]);
      return {
        get value() {
          return entry.value;
        },
        set value(next) {
          patch({ [key]: next });
        },
      };
    },
  };
}

export const world = slice("world");
export const demonstrations = slice("demonstrations");

// For the browser's console, the tests and the benchmark.
Object.assign(globalThis, { troddenLab: { lab, openLab } });
