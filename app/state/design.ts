import * as v from "valibot";
import { flag, weight } from "./fields";
import { cellIndex } from "./world";

const start = v.optional(v.nullable(cellIndex), null);

export const designSchema = v.object({
  /** The sliders that have been moved, by terrain letter. The others follow the true weights. */
  weights: v.optional(v.record(v.pipe(v.string(), v.regex(/^[A-Z]$/)), weight), {}),
  /** The cell from which each park's route is drawn; null leaves the choice to the page. */
  starts: v.optional(v.object({ A: start, B: start }), {}),
  arrows: flag(true),
  heat: flag(false),
});
