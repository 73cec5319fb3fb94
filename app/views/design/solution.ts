import { useRef } from "preact/hooks";
import { useAnswer, useSettled } from "../../playback";
import type { Grid } from "../../state/parks";
import { labsOpened } from "../../state/store";

export interface Plan {
  policy: Float32Array;
  values: Float64Array;
  route: Int32Array;
  arrives: boolean;
}

/** Under the true reward: the plan's value, and the expert's. */
export interface Worth {
  value: number;
  expert: number;
}

/** With more cells than this, valuing a plan takes too long to be done on every move of a drag. */
const QUICK_CELLS = 600;
const REST_MS = 90;

/** A park's plan and its worth. On a large park the worth follows when the changes pause. */
export function useSolution(grid: Grid, problem: object) {
  // An old plan stays on show during a drag, but not on another lab's park.
  const shape = `${labsOpened.value} ${grid.width} ${grid.height} ${grid.terrains.length}`;
  const large = grid.cells.length > QUICK_CELLS;
  const sketch = useAnswer<Plan>("design.sketch", large ? problem : undefined, shape);
  const resting = useSettled(large && !sketch.pending && sketch.value, REST_MS);
  const asked = !large || resting ? problem : undefined;
  const full = useAnswer<Plan & Worth>("design.solve", asked, shape);

  // The last worth stays, marked as busy, so that the numbers do not blink during a drag.
  const last = useRef<{ shape: string; worth: Worth } | undefined>(undefined);
  if (full.value) last.current = { shape, worth: full.value };
  const error = sketch.error ?? full.error;
  const valuing = !asked || full.pending;
  return {
    plan: large && valuing ? sketch.value : full.value,
    worth: last.current?.shape === shape && !error ? last.current.worth : undefined,
    planning: large ? sketch.pending : full.pending,
    valuing,
    error,
  };
}
