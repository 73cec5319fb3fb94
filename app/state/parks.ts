/** The shared world in the shape that drawing needs. */
import { computed, type ReadonlySignal } from "@preact/signals";
import { capitalise } from "../format";
import { world } from "./store";
import { GATE, type ParkName, type Terrain, WALL, type World } from "./world";

export interface Grid {
  width: number;
  height: number;
  /** One letter a cell; cell (r, c) is at r × width + c, as its state is. */
  cells: string;
  terrains: Terrain[];
  /** Where walkers enter. */
  starts: number[];
}

export function gridOf({ text, starts }: World["parks"]["A"], terrains: Terrain[]): Grid {
  const rows = text.split("\n");
  const [width, height, cells] = [rows[0].length, rows.length, rows.join("")];
  return { width, height, cells, terrains, starts: starts ?? leftEdge(rows) };
}

/** The ground of the first column that has any, so that a park may have a wall round it. */
function leftEdge(rows: string[]): number[] {
  const firsts = rows.map((row) => row.search(/[^#X]/));
  const column = Math.min(...firsts.filter((first) => first >= 0));
  return firsts.flatMap((first, row) => (first === column ? [row * rows[0].length + column] : []));
}

const parks = world.field("parks");
const terrains = world.field("terrains");
const gate = world.field("gate");

function watchGrid(name: ParkName): ReadonlySignal<Grid> {
  const park = computed(() => parks.value[name]);
  return computed(() => gridOf(park.value, terrains.value));
}

export const grids = { A: watchGrid("A"), B: watchGrid("B") };

export interface Feature extends Terrain {
  label: string;
  /** The colour token of its curves. */
  color: string;
}

/** One entry for each weight, in the library's order: the terrains, then the gate. */
export const features = computed<Feature[]>(() =>
  [...terrains.value, { letter: GATE, name: "gate", weight: gate.value }].map((feature) => ({
    ...feature,
    label: capitalise(feature.name),
    color: `${lookOf(feature.letter, terrains.value)}-ink`,
  })),
);

const OWN_LOOKS: Record<string, string> = {
  P: "path",
  G: "grass",
  M: "mud",
  [GATE]: "gate",
  [WALL]: "wall",
};

/** The looks of added terrains, in the order of use, and the names that each suits. */
const LOOKS: [look: string, suits?: RegExp][] = [
  ["spare3"],
  ["spare1", /rose|flower/i],
  ["spare2", /gravel|stone|rock|road/i],
  ["spare5", /sand|beach/i],
  ["spare4", /tree|wood|forest|hedge|bush/i],
  ["spare7", /lava|fire/i],
  ["spare6", /hay|corn|crop/i],
  ["spare8", /\bice|snow/i],
  ["spare0", /water|pond|lake|river|puddle/i],
  ["mud", /mud/i],
  ["grass", /grass|lawn/i],
  ["path", /path/i],
];

/** The name of a letter's colours and pattern. No two terrains share one. */
export function lookOf(letter: string, all: Terrain[]): string {
  if (letter in OWN_LOOKS) return OWN_LOOKS[letter];
  const given = new Map(all.map((each) => [each.letter, OWN_LOOKS[each.letter]]));
  for (const byName of [true, false]) {
    for (const terrain of all.filter((each) => !given.get(each.letter))) {
      const free = LOOKS.filter(([look]) => ![...given.values()].includes(look));
      const found = free.find(([, suits]) => !byName || suits?.test(terrain.name));
      if (found) given.set(terrain.letter, found[0]);
    }
  }
  return given.get(letter) ?? LOOKS[0][0];
}

export function isOpen(grid: Grid, cell: number): boolean {
  return cell < grid.cells.length && grid.cells[cell] !== WALL;
}

/** The cell from which to draw a route: the chosen one while it is open, or else the last start. */
export function routeStart(grid: Grid, chosen: number | null = null): number {
  if (chosen !== null && isOpen(grid, chosen)) return chosen;
  return grid.starts.at(-1) ?? Math.max(0, grid.cells.indexOf(GATE));
}

export function cellName({ width }: { width: number }, cell: number): string {
  return `row ${Math.floor(cell / width)}, column ${cell % width}`;
}

export function groundName(grid: Grid, cell: number): string {
  const letter = grid.cells[cell];
  const terrain = grid.terrains.find((each) => each.letter === letter);
  return terrain?.name ?? (letter === GATE ? "gate" : "wall");
}
