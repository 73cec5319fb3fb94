/** The ground that all views share: two parks, their terrains and the rules of walking. */
import * as v from "valibot";
import { between, listOf, weight, whole } from "./fields";

export const MAX_SIDE = 128;
export const MAX_TERRAINS = 12;
export const GATE = "X";
export const WALL = "#";
export const PARK_NAMES = ["A", "B"] as const;

export const cellIndex = whole(0, MAX_SIDE ** 2 - 1);

const parkSchema = v.pipe(
  v.object({
    /** One letter a cell, one line a row. */
    text: v.pipe(v.string(), v.maxLength(MAX_SIDE * (MAX_SIDE + 1))),
    /** Where walkers enter; null means the left edge. */
    starts: v.optional(v.nullable(v.pipe(listOf(cellIndex, MAX_SIDE ** 2), v.minLength(1))), null),
  }),
  v.check(({ text }) => {
    const rows = text.split("\n");
    const width = rows[0].length;
    const fits = width > 0 && Math.max(width, rows.length) <= MAX_SIDE;
    return fits && rows.every((row) => row.length === width);
  }, `A park must be a rectangle of at most ${MAX_SIDE} × ${MAX_SIDE} cells`),
  v.check(({ text, starts }) => {
    const cells = text.replaceAll("\n", "");
    return (starts ?? []).every((cell) => cell < cells.length && cells[cell] !== WALL);
  }, "A start must be an open cell of its park"),
);

const terrainSchema = v.object({
  letter: v.pipe(v.string(), v.regex(/^[A-WYZ]$/, "A terrain's letter is a capital other than X")),
  name: v.pipe(v.string(), v.minLength(1), v.maxLength(24)),
  /** The true reward for a step on it, which the expert knows and the learners do not. */
  weight,
});

const PARK_A = "GGGGPPPX GMMGPGGG GMMGPGMG PPPPPGMG PGGGGGMG PGMMMGGG PGMMMGPP PPPPPPPG";
const PARK_B = "PPPGGGGX GGPGMMGP GMPGMMGP GMPPPPPP GMMGGGMG GGGGMGMG PPPPMGGG PGGGMMMG";

const distinct = (words: string[]) => new Set(words).size === words.length;

export const worldSchema = v.pipe(
  v.object({
    parks: v.optional(v.object({ A: parkSchema, B: parkSchema }), {
      A: { text: PARK_A.replaceAll(" ", "\n") },
      B: { text: PARK_B.replaceAll(" ", "\n") },
    }),
    terrains: v.optional(v.pipe(listOf(terrainSchema, MAX_TERRAINS), v.minLength(1)), [
      { letter: "P", name: "path", weight: -1 },
      { letter: "G", name: "grass", weight: -2 },
      { letter: "M", name: "mud", weight: -6 },
    ]),
    /** The true reward for leaving by a gate. */
    gate: v.optional(weight, 10),
    slip: v.optional(between(0, 1), 0.2),
    discount: v.optional(between(0, 0.9999), 0.95),
  }),
  v.check(
    ({ terrains }) =>
      distinct(terrains.map(({ letter }) => letter)) &&
      distinct(["gate", ...terrains.map(({ name }) => name.toLowerCase())]),
    "Each terrain needs a letter and a name of its own",
  ),
  v.check(({ parks, terrains }) => {
    const known = new Set([GATE, WALL, "\n", ...terrains.map(({ letter }) => letter)]);
    return [...parks.A.text, ...parks.B.text].every((letter) => known.has(letter));
  }, "A park uses a letter that is no terrain"),
);

export type World = v.InferOutput<typeof worldSchema>;
export type Terrain = v.InferOutput<typeof terrainSchema>;
export type ParkName = (typeof PARK_NAMES)[number];
