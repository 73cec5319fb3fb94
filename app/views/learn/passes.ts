/** Slow mode's animations of the backward and the forward pass. */
import * as park from "../../components/park";
import { reducedMotion } from "../../shell/appearance";
import type { Grid } from "../../state/parks";
import { type ParkStep, PHASE_SECONDS } from "./model";

/** Each array holds one map for each sweep. */
export interface Passes {
  sweeps: number;
  values: Float32Array;
  present: Float32Array;
  visits: Float32Array;
}

type Maps = ParkStep["maps"];

/** The sweep that is due, or nothing once the pass is over. The telling early ones go slowest. */
function sweepAt({ sweeps }: Passes, since: number): number | undefined {
  const share = (performance.now() - since) / (800 * PHASE_SECONDS);
  return share >= 1 || reducedMotion.peek() ? undefined : Math.floor(share ** 2 * sweeps);
}

function frame(frames: Float32Array, { sweeps }: Passes, sweep: number): Float32Array {
  const size = frames.length / sweeps;
  return frames.subarray(sweep * size, (sweep + 1) * size);
}

export function backwardPass(grid: Grid, passes: Passes, end: Maps, since: number): park.Layer {
  return (scene) => {
    const sweep = sweepAt(passes, since);
    const values = sweep === undefined ? end.values : frame(passes.values, passes, sweep);
    const layers = [park.heat(park.withoutWalls(grid, values)), park.landmarks(grid)];
    park.drawLayers(
      scene,
      sweep === undefined ? [...layers, park.arrows(grid, end.policy)] : layers,
    );
    return sweep !== undefined;
  };
}

export function forwardPass(passes: Passes, end: Maps, most: number, since: number): park.Layer {
  return (scene) => {
    const sweep = sweepAt(passes, since);
    park.drawLayers(
      scene,
      sweep === undefined
        ? [park.visits(end.visits, "blue", most)]
        : [
            park.heat(frame(passes.present, passes, sweep), { colors: ["purple"], opacity: 0.55 }),
            park.visits(frame(passes.visits, passes, sweep), "blue", most),
          ],
    );
    return sweep !== undefined;
  };
}
