import { computed } from "@preact/signals";
import { Playback, type Summary } from "../../playback";
import { grids, routeStart } from "../../state/parks";
import { demonstrations, slice, world } from "../../state/store";
import type { ParkName } from "../../state/world";
import type { Intended, Planned } from "../method/parts";

/** What a step holds in either example. Vectors have one entry for each weight. */
export interface Update {
  weights: Float64Array;
  next_weights: Float64Array;
  demonstrated: Float64Array;
  expected: Float64Array;
  gradient: Float64Array;
  gradient_norm: number;
  step_size: number | null;
  log_likelihood: number;
  converged: boolean;
  last: boolean;
}

export interface ParkStep extends Update {
  change: Float64Array;
  value: Record<ParkName, number>;
  /** The weights without their shift and scale, and the scale that was taken out. */
  aligned: Float64Array;
  scale: number;
  maps: {
    /** The soft policy in park A, its values and its visits. */
    policy: Float32Array;
    values: Float32Array;
    visits: Float32Array;
    /** The best plans for the weights, in park A and in park B. */
    home: Intended;
    away: Planned;
  };
}

export interface ThreeStateStep extends Update {
  returns: Float64Array;
  partition: number;
  probabilities: Float64Array;
  shares: Float64Array;
  difference: number;
}

export type Point = Summary<ParkStep>;

export const learn = slice("learn");
export const example = learn.field("example");
export const method = learn.field("method");
export const slow = learn.field("slow");

export const METHODS = [
  ["ascent", "Gradient ascent"],
  ["second-order", "Second-order fit"],
] as const;

export const BACKWARD = 0;
export const FORWARD = 1;
export const COMPARE = 2;
const UPDATE = 3;
export const PHASE_SECONDS = 2.6;

/** The walks and the world, as Python takes them. */
export const evidence = computed(() => ({
  world: world.value,
  demonstrations: demonstrations.value,
}));

const timing = (stepsPerSecond: number) => ({
  phases: () => (slow.value ? UPDATE + 1 : 1),
  pace: () => (slow.value ? 1 / PHASE_SECONDS : stepsPerSecond),
});

function parkRun(method: string, position: "ascent" | "secondOrder", stepsPerSecond: number) {
  return new Playback<ParkStep>({
    run: "learn.run",
    args: () => ({
      ...evidence.value,
      method,
      starts: { A: routeStart(grids.A.value), B: routeStart(grids.B.value) },
    }),
    position: learn.field(position),
    ...timing(stepsPerSecond),
  });
}

const ascent = parkRun("ascent", "ascent", 12);
const secondOrder = parkRun("second-order", "secondOrder", 4);

export const threeStates = new Playback<ThreeStateStep>({
  run: "learn.three_states",
  args: () => ({}),
  position: learn.field("threeStates"),
  ...timing(5),
});

/** The chosen method's run, and the other one, whose curves lie beneath it. */
export const runs = computed(() =>
  method.value === "ascent"
    ? { chosen: ascent, other: secondOrder }
    : { chosen: secondOrder, other: ascent },
);

/** The phase on show. Outside slow mode a step is seen whole, as it stands at its update. */
export const phaseOf = (playback: { phase: number }) => (slow.value ? playback.phase : UPDATE);
