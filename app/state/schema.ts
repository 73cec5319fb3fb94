/**
 * The whole lab: everything that decides a number on screen.
 *
 * Every field has a default and bounds, so that a lab saved before a field existed still opens.
 */
import * as v from "valibot";
import { compareSchema } from "./compare";
import { copySchema } from "./copy";
import { demonstrationsSchema } from "./demonstrations";
import { designSchema } from "./design";
import { learnSchema } from "./learn";
import { matchSchema } from "./match";
import { worldSchema } from "./world";

export const labSchema = v.object({
  world: v.optional(worldSchema, {}),
  demonstrations: v.optional(demonstrationsSchema, {}),
  design: v.optional(designSchema, {}),
  learn: v.optional(learnSchema, {}),
  copy: v.optional(copySchema, {}),
  match: v.optional(matchSchema, {}),
  compare: v.optional(compareSchema, {}),
});

export type Lab = v.InferOutput<typeof labSchema>;
