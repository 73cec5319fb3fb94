import { useRef } from "preact/hooks";
import { useJob, useSettled } from "../../playback";
import { grids, routeStart } from "../../state/parks";
import { world } from "../../state/store";
import { design } from "../design/model";
import type { Difference } from "../learn/Unknowns";
import { usable } from "./model";

/** The reward fitted to the reader's walks, and its plan in park B. */
export interface Implied {
  weights: Float64Array;
  differences: Difference[];
  policy: Float32Array;
  values: Float64Array;
  route: Int32Array;
  arrives: boolean;
  value: number;
  expert: number;
}

const REST_MS = 200;

/** The fit waits for the walker to pause. Until it is done the last one stays, marked as pending. */
export function useImplied() {
  const walks = usable.value;
  const start = routeStart(grids.B.value, design.value.starts.B);
  const rested = useSettled(walks, REST_MS) && walks.length > 0;
  const args = { world: world.value, demonstrations: { source: "own", own: walks }, start };
  const { result, error } = useJob<Implied>("walk.implied", rested ? args : undefined);
  const last = useRef<{ result?: Implied; under: unknown }>({ under: null });
  if (result || error || walks.length === 0) last.current = { result, under: world.value };
  return {
    implied: last.current.under === world.value ? last.current.result : undefined,
    pending: walks.length > 0 && !result && !error,
    error,
  };
}
