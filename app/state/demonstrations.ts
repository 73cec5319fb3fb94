/** The walks in park A from which every method learns. */
import * as v from "valibot";
import { between, listOf, oneOf, whole } from "./fields";
import { MAX_OWN_WALKS, ownWalkSchema } from "./ownWalks";
import { cellIndex } from "./world";

export const MAX_WALKS = 1000;
export const MAX_EXTRA_WALKS = 100;
export const MAX_SEED = 2 ** 31 - 1;

export const demonstrationsSchema = v.object({
  /** The reader's own walks, or a simulated expert's, which the other fields describe. */
  source: oneOf("expert", "own"),
  own: v.optional(listOf(ownWalkSchema, MAX_OWN_WALKS), []),
  /** The share of its moves that the expert picks at random. */
  noise: v.optional(between(0, 1), 0),
  count: v.optional(whole(1, MAX_WALKS), 30),
  /** "left" is the park's own starts: its left edge, unless it names others. */
  start: oneOf("left", "all"),
  seed: v.optional(whole(0, MAX_SEED), 0),
  /** The cells from which the expert was asked for one more walk each. */
  extra: v.optional(listOf(cellIndex, MAX_EXTRA_WALKS), []),
});

export type Demonstrations = v.InferOutput<typeof demonstrationsSchema>;
