import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import { type Lab, labSchema } from "./schema";

const current = signal<Lab>(v.parse(labSchema, {}));
const openings = signal(0);

/** The whole state. It is never changed in place. */
export const lab = computed(() => current.value);

/** Counts the labs opened, by which a playback tells a restored run from a change of settings. */
export const labsOpened = computed(() => openings.value);

const setAside = signal<Lab>();

/** Whether a lesson has the use of the lab, while the reader's own work waits. */
export const borrowed = computed(() => setAside.value !== undefined);

/** The reader's own work, which is what gets stored. */
export const ownLab = computed(() => setAside.value ?? current.value);

function replace(input: unknown, waiting?: Lab): void {
  const opened = v.parse(labSchema, input);
  batch(() => {
    current.value = opened;
    setAside.value = waiting;
    openings.value++;
  });
}

/** Replaces the whole state; what is left out takes its default. Bad input throws a ValiError. */
export function openLab(input: unknown): void {
  replace(input);
}

/** Shows another lab for a while. `openLab(ownLab.value)` ends the loan. */
export function borrowLab(input: unknown): void {
  replace(input, ownLab.peek());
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
