import type { FlatWalks } from "../../components/park";
import { Playback } from "../../playback";
import { grids, routeStart } from "../../state/parks";
import { demonstrations, slice, world } from "../../state/store";
import type { Planned, PolicyMaps } from "../method/parts";

/** A step that has a reward, which is planned in park B. */
export interface Rewarded {
  weights: Float64Array;
  value: number;
  value_away: number;
  last: boolean;
  maps: PolicyMaps & { away: Planned };
}

export interface MarginStep extends Rewarded {
  margin: number;
  converged: boolean;
  /** Feature expectations: the expert's, the mixture's, and one row for each policy found. */
  demonstrated: Float64Array;
  expected: Float64Array;
  found: Float64Array;
  shares: Float64Array;
  maps: Rewarded["maps"] & { demonstrated: Float32Array };
}

export interface GailStep {
  value: number;
  divergence: number;
  last: boolean;
  maps: PolicyMaps & {
    demonstrated: Float32Array;
    /** The discriminator's chance that a move, or a visit to a cell, is the learner's. */
    by_move: Float32Array;
    by_cell: Float32Array;
    /** How often each move is made, by the learner and the expert together. */
    made: Float32Array;
    rewards: Float32Array;
    walks: FlatWalks | null;
  };
}

export interface GuidedStep extends Rewarded {
  /** What the best plan for the reward truly earns in park A, where `value` is the sampler's. */
  value_planned: number;
  drawn: number;
  effective_size: number;
  /** log Z: from the sampler's walks, summed exactly (NaN where skipped), and from a random walker's. */
  estimate: number;
  exact: number;
  naive: number;
  maps: Rewarded["maps"] & {
    /** The heaviest samples, and their share of all the weight. */
    samples: FlatWalks & { weight: Float64Array; share: number };
  };
}

const match = slice("match");
export const method = match.field("method");
export const across = match.field("across");
export const up = match.field("up");
export const zoom = match.field("zoom");
export const occupancy = match.field("occupancy");
export const gailSamples = match.field("gailSamples");
export const stepSize = match.field("stepSize");
export const discriminator = match.field("discriminator");
export const guidedSamples = match.field("guidedSamples");
export const discounted = match.field("discounted");

export const STEPS = { margin: 100, gail: 80, guided: 60 };

const evidence = () => ({ world: world.value, demonstrations: demonstrations.value });

export const margin = new Playback<MarginStep>({
  run: "matching.margin_run",
  args: () => ({ ...evidence(), start: routeStart(grids.B.value), steps: STEPS.margin }),
  position: match.field("margin"),
  pace: () => 1.2,
});

export const gail = new Playback<GailStep>({
  run: "matching.gail_run",
  args: () => ({
    ...evidence(),
    samples: occupancy.value === "sampled" ? gailSamples.value : null,
    step_size: stepSize.value,
    steps: STEPS.gail,
  }),
  position: match.field("gail"),
  pace: () => 6,
});

export const guided = new Playback<GuidedStep>({
  run: "matching.guided_run",
  args: () => ({
    ...evidence(),
    start: routeStart(grids.B.value),
    samples: guidedSamples.value,
    discounted: discounted.value,
    steps: STEPS.guided,
  }),
  position: match.field("guided"),
  pace: () => 4,
});
