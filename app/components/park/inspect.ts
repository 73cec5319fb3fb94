import { brief, capitalise, percent, signed } from "../../format";
import { type Grid, groundName } from "../../state/parks";
import { GATE, WALL } from "../../state/world";
import type { Table } from "../Figure";

/** One line of what is said about a cell. */
export type Fact = [name: string, value: string];

interface Known {
  /** One for each feature: the terrains, then the gate. */
  weights?: ArrayLike<number>;
  values?: ArrayLike<number>;
  policy?: ArrayLike<number>;
  /** Visits to each state, by what they are called. */
  visits?: Record<string, ArrayLike<number> | undefined>;
}

export const DIRECTIONS = ["North", "East", "South", "West"];

/** Describes a park's cell by its ground, and whichever of the rest is known. */
export function parkFacts(grid: Grid, { weights, values, policy, visits = {} }: Known = {}) {
  return (cell: number): Fact[] => {
    const letter = grid.cells[cell];
    const facts: Fact[] = [["Ground", capitalise(groundName(grid, cell))]];
    if (letter === WALL) return facts;
    const feature = [...grid.terrains.map((each) => each.letter), GATE].indexOf(letter);
    if (weights) facts.push(["Reward", signed(weights[feature])]);
    if (values) facts.push(["Value", signed(values[cell])]);
    if (policy && letter !== GATE) {
      for (const [action, name] of DIRECTIONS.entries()) {
        facts.push([name, percent(policy[cell * DIRECTIONS.length + action])]);
      }
    }
    for (const [name, counts] of Object.entries(visits)) {
      if (counts) facts.push([name, brief(counts[cell])]);
    }
    return facts;
  };
}

/** A map's numbers as a table with a row for each cell, for `Figure`. */
export function cellTable(grid: Grid, maps: Record<string, ArrayLike<number> | undefined>): Table {
  return {
    columns: ["row", "column", "ground", ...Object.keys(maps)],
    rows: Array.from(grid.cells, (_, cell) => [
      Math.floor(cell / grid.width),
      cell % grid.width,
      groundName(grid, cell),
      ...Object.values(maps).map((values) => values?.[cell] ?? ""),
    ]),
  };
}
