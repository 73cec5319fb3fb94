import { computed } from "@preact/signals";
import type { FlatWalks } from "../../components/park";
import { Playback } from "../../playback";
import { grids } from "../../state/parks";
import { demonstrations, slice, world } from "../../state/store";
import type { PolicyMaps } from "../method/parts";

/** A few walks to animate. */
export interface Walkers extends FlatWalks {
  /** 1 where there were no data to go by: for each cell, and for each entry of `states`. */
  unseen: Int32Array;
  astray: Int32Array;
  /** The entries at which a slip had just taken a walker off the data. */
  slips: Int32Array;
  strayed: number;
  arrived: number;
}

interface CopyMaps extends PolicyMaps {
  /** The choices recorded in each cell. */
  counts: Float32Array;
  /** 1 in each cell that has none. */
  unseen: Int32Array;
  walks: Walkers;
}

export interface Cloned {
  value: number;
  /** The cells in which there is a choice to make, and those of them that have data. */
  cells: number;
  covered: number;
  /** The share of the clone's discounted time that it spends in the others. */
  astray: number;
  last: boolean;
  maps: CopyMaps;
}

export interface CloningStep extends Cloned {
  /** In park B; null where a table of cells does not fit it. */
  value_away: number | null;
  maps: Cloned["maps"] & { newest: Int32Array; away: PolicyMaps | null };
}

export interface DaggerStep extends Cloned {
  asked: number;
  expert_share: number;
  maps: Cloned["maps"] & {
    labelled: Int32Array;
    /** The next round's walks, their cells, and those of them with no data. */
    next: FlatWalks;
    ahead: Int32Array;
    questions: Int32Array;
  };
}

export interface SmileStep {
  value: number;
  mixed_value: number;
  expert_share: number;
  shares: Float64Array;
  asked: number;
  last: boolean;
  maps: CopyMaps & { mixed: PolicyMaps };
}

const copy = slice("copy");
export const method = copy.field("method");
export const policy = copy.field("policy");
export const rounds = copy.field("rounds");
export const firstWalks = copy.field("firstWalks");
export const daggerWalks = copy.field("daggerWalks");
export const mixing = copy.field("mixing");
export const labeller = copy.field("labeller");
export const labels = copy.field("labels");
export const smileWalks = copy.field("smileWalks");
export const beta = copy.field("beta");

const sharedArgs = () => ({
  world: world.value,
  demonstrations: demonstrations.value,
  policy: policy.value,
});

export const cloning: Playback<CloningStep> = new Playback<CloningStep>({
  run: "copying.cloning_run",
  args: sharedArgs,
  position: copy.field("cloning"),
  // The first few walks change the most.
  pace: () => 1.5 + cloning.position.value.step / 4,
});

/** The reader's labels that lie within the park, as [round, cell, action]. */
export const answers = computed(() => {
  const { width, height } = grids.A.value;
  return labels.value
    .filter(([, row, column]) => row < height && column < width)
    .map(([round, row, column, action]) => [round, row * width + column, action]);
});

const daggerSettings = () => ({
  ...sharedArgs(),
  first_walks: firstWalks.value,
  per_round: daggerWalks.value,
  rounds: rounds.value,
  mixing: mixing.value,
});

export const dagger = new Playback<DaggerStep>({
  run: "copying.dagger_run",
  args: () => ({ ...daggerSettings(), labels: labeller.value === "you" ? answers.value : null }),
  // A new label changes only the rounds to come, so it does not restart the run.
  key: () => JSON.stringify([daggerSettings(), labeller.value]),
  position: copy.field("dagger"),
  pace: () => 0.8,
});

export const smile = new Playback<SmileStep>({
  run: "copying.smile_run",
  args: () => ({
    ...sharedArgs(),
    per_round: smileWalks.value,
    rounds: rounds.value,
    beta: beta.value,
  }),
  position: copy.field("smile"),
  pace: () => 1.2,
});
