/** What brushes and resizing do to a park. Nothing here touches the lab. */
import { GATE, WALL, type World } from "../../state/world";

export type Park = World["parks"]["A"];

/** The brush that marks where walkers enter. Every other brush is a cell's letter. */
export const START = "start";

export interface Size {
  height: number;
  width: number;
}

export function sizeOf({ text }: Park): Size {
  const rows = text.split("\n");
  return { height: rows.length, width: rows[0].length };
}

const lettersOf = ({ text }: Park) => [...text.replaceAll("\n", "")];
const isGround = (letter: string) => letter !== WALL && letter !== GATE;

/** Starts that are no longer on ground go. With none left, walkers enter at the left edge. */
function parkOf(letters: string[], width: number, starts: number[] | null): Park {
  const kept = starts?.filter((cell) => isGround(letters[cell])) ?? [];
  const rows = letters.join("").match(new RegExp(`.{${width}}`, "g")) as string[];
  return { text: rows.join("\n"), starts: kept.length > 0 ? kept : null };
}

/** The square of cells with this odd `side` around one. */
export function square({ height, width }: Size, cell: number, side: number): number[] {
  const [row, column, reach] = [Math.floor(cell / width), cell % width, (side - 1) / 2];
  const cells = [];
  for (let r = Math.max(0, row - reach); r <= Math.min(height - 1, row + reach); r++) {
    for (let c = Math.max(0, column - reach); c <= Math.min(width - 1, column + reach); c++) {
      cells.push(r * width + c);
    }
  }
  return cells;
}

/** The cells of one kind that are joined to this one. */
export function patchAround(park: Park, cell: number): number[] {
  const [letters, { width }] = [lettersOf(park), sizeOf(park)];
  const found = new Set([cell]);
  for (const at of found) {
    const inRow = [at - 1, at + 1].filter(
      (next) => Math.floor(next / width) === Math.floor(at / width),
    );
    for (const next of [at - width, at + width, ...inRow]) {
      if (letters[next] === letters[cell]) found.add(next);
    }
  }
  return [...found];
}

export function painted(park: Park, cells: number[], letter: string): Park {
  const letters = lettersOf(park);
  for (const cell of cells) letters[cell] = letter;
  return parkOf(letters, sizeOf(park).width, park.starts);
}

export function withStarts(park: Park, cells: number[], adding: boolean): Park {
  const starts = new Set(park.starts);
  for (const cell of cells) starts[adding ? "add" : "delete"](cell);
  const ordered = [...starts].sort((a, b) => a - b);
  return parkOf(lettersOf(park), sizeOf(park).width, ordered);
}

/** The same places in a park of another size, without those that fall outside it. */
export function moved(cells: number[], from: Size, to: Size): number[] {
  return cells.flatMap((cell) => {
    const [row, column] = [Math.floor(cell / from.width), cell % from.width];
    return row < to.height && column < to.width ? [row * to.width + column] : [];
  });
}

/** Rows and columns come and go at the bottom and the right. */
export function resized(park: Park, size: Size, filler: string): Park {
  const rows = park.text.split("\n");
  const letters = Array.from({ length: size.height }, (_, row) => [
    ...(rows[row] ?? "").slice(0, size.width).padEnd(size.width, filler),
  ]);
  return parkOf(letters.flat(), size.width, park.starts && moved(park.starts, sizeOf(park), size));
}

/** One kind of ground, with a gate in the middle of the right edge. */
export function blank({ height, width }: Size, filler: string): Park {
  const letters = Array<string>(height * width).fill(filler);
  letters[Math.floor(height / 2) * width + width - 1] = GATE;
  return parkOf(letters, width, null);
}
