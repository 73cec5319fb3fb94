import { computed, signal } from "@preact/signals";
import { features } from "../../state/parks";
import { slice, world } from "../../state/store";

export const design = slice("design");
const moved = design.field("weights");

export const weights = computed(() =>
  features.value.map(({ letter, weight }) => moved.value[letter] ?? weight),
);

export function setWeight(feature: number, weight: number): void {
  moved.value = { ...moved.value, [features.value[feature].letter]: weight };
}

const starts = design.field("starts");

/** A new object whenever anything that walkers depend on changes. */
const settings = computed(() => [world.value, weights.value, starts.value]);
const released = signal<{ seed: number; under: unknown }>({ seed: -1, under: null });

export function releaseWalkers(): void {
  released.value = { seed: released.value.seed + 1, under: settings.value };
}

/** The seed of the walkers who are out. They go when the settings change. */
export const walkersSeed = computed(() =>
  released.value.under === settings.value ? released.value.seed : undefined,
);
