/** Where a playback stands in its run. With the run's settings, this decides all that it shows. */
import * as v from "valibot";
import { listOf, weight, whole } from "./fields";

export const MAX_STEPS = 5000;
export const MAX_EDITS = 200;

const step = whole(0, MAX_STEPS);

/** From `step` on, the run starts afresh with `values` among its arguments. */
const editSchema = v.object({ step, values: listOf(weight, 64) });

export const positionSchema = v.optional(
  v.object({
    step: v.optional(step, 0),
    /** The part of the step that is shown, where a step is split into phases. */
    phase: v.optional(whole(0, 16), 0),
    /** The furthest step so far: the end of the scrubber and of the curves. */
    reached: v.optional(step, 0),
    edits: v.optional(listOf(editSchema, MAX_EDITS), []),
  }),
  {},
);

export type Position = v.InferOutput<typeof positionSchema>;
export type Edit = v.InferOutput<typeof editSchema>;

export const START: Position = v.parse(positionSchema, undefined);
