/** Which experiment the compare view runs, and how often. */
import * as v from "valibot";
import { MAX_SEED, MAX_WALKS } from "./demonstrations";
import { listOf, oneOf, whole } from "./fields";

export const MAX_TRIALS = 1000;

const METHODS = [
  "clone",
  "softmax",
  "dagger",
  "smile",
  "max_margin",
  "gail",
  "max_entropy",
  "fit_reward",
  "guided_cost",
] as const;

export const compareSchema = v.object({
  study: oneOf(
    "methods",
    "cloning",
    "asking",
    "generalising",
    "recovering",
    "transferring",
    "gaining",
    "compounding",
    "hiding",
  ),
  trials: v.optional(whole(1, MAX_TRIALS), 20),
  seed: v.optional(whole(0, MAX_SEED), 0),
  /** The rest belongs to the study "methods". */
  methods: v.optional(listOf(v.picklist(METHODS), METHODS.length), [
    "clone",
    "dagger",
    "max_margin",
    "gail",
    "fit_reward",
  ]),
  walks: v.optional(whole(1, MAX_WALKS), 30),
  start: oneOf("left", "all"),
});

export type Compare = v.InferOutput<typeof compareSchema>;
export type StudyName = Compare["study"];
export type MethodName = (typeof METHODS)[number];
