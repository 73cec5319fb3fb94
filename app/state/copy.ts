import * as v from "valibot";
import { MAX_WALKS } from "./demonstrations";
import { between, listOf, oneOf, whole } from "./fields";
import { positionSchema } from "./position";
import { MAX_SIDE } from "./world";

export const MAX_ROUNDS = 50;
export const MAX_PER_ROUND = 200;
export const MAX_LABELS = 2000;

const place = whole(0, MAX_SIDE - 1);

/** An answer given to DAgger, which holds from its round on. */
const labelSchema = v.strictTuple([whole(1, MAX_ROUNDS), place, place, whole(0, 3)]);

export type Label = [round: number, row: number, column: number, action: number];

export const copySchema = v.object({
  method: oneOf("cloning", "dagger", "smile"),
  policy: oneOf("counting", "features"),
  rounds: v.optional(whole(1, MAX_ROUNDS), 10),
  /** How many of the shared walks DAgger starts from. */
  firstWalks: v.optional(whole(0, MAX_WALKS), 3),
  daggerWalks: v.optional(whole(1, MAX_PER_ROUND), 3),
  mixing: v.optional(between(0, 1), 0),
  labeller: oneOf("expert", "you"),
  labels: v.optional(listOf(labelSchema, MAX_LABELS), []),
  smileWalks: v.optional(whole(1, MAX_PER_ROUND), 10),
  beta: v.optional(between(0.01, 1), 0.2),
  cloning: positionSchema,
  dagger: positionSchema,
  smile: positionSchema,
});
