import * as v from "valibot";
import { flag, oneOf, whole } from "./fields";
import { positionSchema } from "./position";
import { MAX_TERRAINS } from "./world";

const feature = whole(0, MAX_TERRAINS);

export const learnSchema = v.object({
  example: oneOf("park", "three-states"),
  method: oneOf("ascent", "second-order"),
  slow: flag(false),
  /** The two weights over which the likelihood is drawn. */
  across: v.optional(feature, 1),
  up: v.optional(feature, 2),
  ascent: positionSchema,
  secondOrder: positionSchema,
  threeStates: positionSchema,
});
