/** Bounded fields with defaults, from which the slices of the lab state are built. */
import * as v from "valibot";

export const between = (min: number, max: number) =>
  v.pipe(v.number(), v.minValue(min), v.maxValue(max));

export const whole = (min: number, max: number) => v.pipe(between(min, max), v.integer());

export const listOf = <Item extends v.GenericSchema>(item: Item, longest: number) =>
  v.pipe(v.array(item), v.maxLength(longest));

export const flag = (initial: boolean) => v.optional(v.boolean(), initial);

/** One of the given words; the first is the default. */
export const oneOf = <const Words extends readonly [string, ...string[]]>(...words: Words) =>
  v.optional(v.picklist(words), words[0] as Words[number]);

export const MAX_WEIGHT = 1e6;
export const weight = between(-MAX_WEIGHT, MAX_WEIGHT);
