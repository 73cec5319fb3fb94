import * as v from "valibot";
import { between, flag, oneOf, whole } from "./fields";
import { positionSchema } from "./position";
import { MAX_TERRAINS } from "./world";

export const MAX_SAMPLES = 2000;

const feature = whole(0, MAX_TERRAINS);

export const matchSchema = v.object({
  method: oneOf("margin", "gail", "guided"),
  /** The two features over which the hull is drawn. */
  across: v.optional(feature, 1),
  up: v.optional(feature, 2),
  zoom: flag(false),
  occupancy: oneOf("exact", "sampled"),
  gailSamples: v.optional(whole(1, MAX_SAMPLES), 50),
  stepSize: v.optional(between(0.05, 2), 0.4),
  discriminator: oneOf("move", "cell"),
  guidedSamples: v.optional(whole(1, MAX_SAMPLES), 400),
  discounted: flag(false),
  margin: positionSchema,
  gail: positionSchema,
  guided: positionSchema,
});
