/**
 * The reader's own walks in park A.
 *
 * Each records the ground it crossed, and counts only while that ground is the same: read on other
 * ground, it would show a preference that was never expressed. It is kept meanwhile.
 */
import * as v from "valibot";
import { whole } from "./fields";
import type { Grid } from "./parks";
import { MAX_SIDE } from "./world";

export const MAX_OWN_WALKS = 200;
export const MAX_MOVES = 2000;

/** The rows and columns that each move goes by. */
export const MOVES = { N: [-1, 0], E: [0, 1], S: [1, 0], W: [0, -1] } as const;
export type Move = keyof typeof MOVES;

export const ownWalkSchema = v.pipe(
  v.object({
    row: whole(0, MAX_SIDE - 1),
    column: whole(0, MAX_SIDE - 1),
    moves: v.pipe(v.string(), v.maxLength(MAX_MOVES), v.regex(/^[NESW]+$/)),
    /** The letter of each cell on the way, both ends included. Only the last can be a gate. */
    ground: v.pipe(v.string(), v.maxLength(MAX_MOVES + 1), v.regex(/^[A-WYZ]+[A-Z]$/)),
  }),
  v.check(
    ({ moves, ground }) => ground.length === moves.length + 1,
    "A walk needs one letter of ground for each cell it crosses",
  ),
);

export type OwnWalk = v.InferOutput<typeof ownWalkSchema>;

/** The cells of a walk, as far as it stays within the park. */
export function cellsOf(grid: Grid, { row, column, moves }: OwnWalk): number[] {
  const cells = [];
  for (const move of [...moves, undefined]) {
    if (row < 0 || column < 0 || row >= grid.height || column >= grid.width) break;
    cells.push(row * grid.width + column);
    if (!move) break;
    row += MOVES[move as Move][0];
    column += MOVES[move as Move][1];
  }
  return cells;
}

/** The ground that a walk would cross today. */
export const groundUnder = (grid: Grid, walk: OwnWalk) =>
  cellsOf(grid, walk)
    .map((cell) => grid.cells[cell])
    .join("");

export const fits = (grid: Grid, walk: OwnWalk) => groundUnder(grid, walk) === walk.ground;
