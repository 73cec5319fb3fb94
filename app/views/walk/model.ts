/** The walker that the reader draws or steers. Each move goes straight into the lab. */
import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";
import { counted } from "../../format";
import { announce, notify } from "../../shell/messages";
import { Edits } from "../../state/edits";
import * as walks from "../../state/ownWalks";
import { MAX_MOVES, MAX_OWN_WALKS, MOVES, type Move, type OwnWalk } from "../../state/ownWalks";
import { cellName, grids, groundName } from "../../state/parks";
import { demonstrations } from "../../state/store";
import { GATE, WALL } from "../../state/world";

export const edits = new Edits();
export const own = demonstrations.field("own");

export const usable = computed(() => own.value.filter((walk) => walks.fits(grids.A.value, walk)));
export const setAside = computed(() => own.value.filter((walk) => !usable.value.includes(walk)));

/** A walk in the making, with the walks and the park that it was last seen among. */
interface Outing {
  cells: number[];
  earlier: OwnWalk[];
  among: unknown[];
  gesture: object;
}

const outing = signal<Outing>();
const surroundings = () => [own.value, grids.A.value];

/** Anything else that changes the walks or the park, such as Undo, ends the walk. */
const current = computed(() => {
  const same = surroundings().every((part, index) => part === outing.value?.among[index]);
  return same ? outing.value : undefined;
});

const isGround = (cell: number) => ![WALL, GATE].includes(grids.A.value.cells[cell]);

/** The cells of the present walk. Between walks, the walker waits at each start in turn. */
export const trail = computed(() => {
  const starts = grids.A.value.starts.filter(isGround);
  const next = starts.at(-1 - (own.value.length % starts.length));
  return current.value?.cells ?? (next === undefined ? [] : [next]);
});

export const underWay = computed(() => trail.value.length > 1);

/** Stands the walker on a cell, ready for a new walk. */
export function placeWalker(cell: number): void {
  if (!isGround(cell)) return;
  outing.value = { cells: [cell], earlier: own.value, among: surroundings(), gesture: {} };
}

export function finish(): void {
  if (underWay.value) announce(`Walk ${own.value.length} ends short of the gate.`);
  outing.value = undefined;
}

function neighbour(cell: number, move: Move): number | undefined {
  const { width, height } = grids.A.value;
  const row = Math.floor(cell / width) + MOVES[move][0];
  const column = (cell % width) + MOVES[move][1];
  return row >= 0 && row < height && column >= 0 && column < width
    ? row * width + column
    : undefined;
}

const moveBetween = (from: number, to: number) =>
  (Object.keys(MOVES) as Move[]).find((move) => neighbour(from, move) === to);

function record(cells: number[]): void {
  if (!current.value) placeWalker(cells[0]);
  const { earlier, gesture } = current.value as Outing;
  const { width, cells: letters } = grids.A.value;
  const walk = {
    row: Math.floor(cells[0] / width),
    column: cells[0] % width,
    moves: cells
      .slice(1)
      .map((cell, index) => moveBetween(cells[index], cell))
      .join(""),
    ground: cells.map((cell) => letters[cell]).join(""),
  };
  const arrived = walk.ground.endsWith(GATE);
  batch(() => {
    keep(walk.moves ? [...earlier, walk] : earlier, gesture);
    outing.value = arrived ? undefined : { cells, earlier, gesture, among: surroundings() };
  });
  if (arrived) {
    announce(`Walk ${own.value.length} reaches the gate in ${counted(cells.length - 1, "move")}.`);
  }
}

/** The reader's walks become the demonstrations, for as long as there are any. */
function keep(all: OwnWalk[], gesture?: object): void {
  edits.make({ demonstrations: { own: all, source: all.length > 0 ? "own" : "expert" } }, gesture);
}

/** Moves the walker to a cell next to it. Going back the way it came takes that move back. */
export function moveTo(cell: number): void {
  const cells = trail.value;
  const here = cells.at(-1);
  if (here === undefined || !moveBetween(here, cell) || grids.A.value.cells[cell] === WALL) return;
  if (cell === cells.at(-2)) record(cells.slice(0, -1));
  else if (cells.length > MAX_MOVES) notify(`A walk has ${counted(MAX_MOVES, "move")} at most.`);
  else if (!underWay.value && own.value.length === MAX_OWN_WALKS) {
    notify(`There can be ${MAX_OWN_WALKS} walks at most. Clear some to make room.`);
  } else record([...cells, cell]);
}

let following = false;

/** A drag goes on with the present walk if it begins on or next to the walker. */
export function draw(cell: number, stage: "start" | "move" | "end"): void {
  if (stage === "start") {
    const here = trail.value.at(-1) as number;
    const near = underWay.value && (cell === here || moveBetween(here, cell));
    if (!near) placeWalker(cell);
    following = Boolean(near) || isGround(cell);
  }
  if (stage === "end" || !following) return;
  moveTo(cell);
  following = current.value !== undefined;
}

const ARROWS: Record<string, Move> = {
  ArrowUp: "N",
  ArrowRight: "E",
  ArrowDown: "S",
  ArrowLeft: "W",
};

export const isArrow = (event: KeyboardEvent) => event.key in ARROWS;

export function steer(event: KeyboardEvent): void {
  const [here, before] = [trail.value.at(-1), trail.value.at(-2)];
  if (event.ctrlKey || event.metaKey || event.altKey || here === undefined) return;
  if (event.key === "Enter" || event.key === " ") finish();
  else if (event.key === "Backspace" || isArrow(event)) {
    const next = isArrow(event) ? neighbour(here, ARROWS[event.key]) : before;
    if (next !== undefined) (event.shiftKey && !underWay.value ? placeWalker : moveTo)(next);
    const now = trail.value.at(-1) as number;
    if (now === here) announce("That way is closed.");
    else if (current.value)
      announce(`${groundName(grids.A.value, now)}, ${cellName(grids.A.value, now)}.`);
  } else return;
  event.preventDefault();
}

export function clearWalks(): void {
  keep([]);
  announce("Your walks are cleared. Undo brings them back.");
}

export function dropSetAside(): void {
  keep(usable.value);
}

/** The same moves on today's ground, unless a wall, a gate or the edge is in their way. */
function retraced(walk: OwnWalk): OwnWalk {
  const again = { ...walk, ground: walks.groundUnder(grids.A.value, walk) };
  return v.is(walks.ownWalkSchema, again) ? again : walk;
}

export const canRetrace = computed(() => setAside.value.some((walk) => retraced(walk) !== walk));

export function retrace(): void {
  keep(own.value.map(retraced));
}
