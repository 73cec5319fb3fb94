/** The brush in hand, and every change that the Paint view makes to the shared world. */
import { computed, signal } from "@preact/signals";
import { engine } from "../../engine";
import { messageOf } from "../../format";
import { notify } from "../../shell/messages";
import { Edits } from "../../state/edits";
import { features } from "../../state/parks";
import { PRESETS, type Preset } from "../../state/presets";
import { demonstrations, world } from "../../state/store";
import { type ParkName, WALL, type World } from "../../state/world";
import { design } from "../design/model";
import * as painting from "./painting";
import { type Park, type Size, START } from "./painting";

export const edits = new Edits();

export const brushes = computed(() => [
  ...features.value.map(({ letter, label }) => ({ letter, label })),
  { letter: WALL, label: "Wall" },
  { letter: START, label: "Start" },
]);

export const chosenBrush = signal("M");
export const brush = computed(
  () =>
    (brushes.value.find(({ letter }) => letter === chosenBrush.value) ?? brushes.value[0]).letter,
);

export const FILL = 0;

/** The side of the brush in cells, or FILL. */
export const breadth = signal(1);

interface Stroke {
  name: ParkName;
  /** A stroke of the start brush that begins on a start rubs starts out. */
  adding: boolean;
  waiting: number[];
}

export const stroke = signal<Stroke>();

export function paint(name: ParkName, cell: number, stage: "start" | "move" | "end"): void {
  const park = world.value.parks[name];
  if (stage === "start") stroke.value = { name, adding: !park.starts?.includes(cell), waiting: [] };
  const current = stroke.value;
  if (stage === "end") stroke.value = undefined;
  if (!current || stage === "end" || (breadth.value === FILL && stage === "move")) return;
  // A quick pointer crosses many cells in one event; they are painted together.
  if (current.waiting.push(cell) === 1) queueMicrotask(() => lay(current));
}

function lay(current: Stroke): void {
  const { parks } = world.value;
  const park = parks[current.name];
  const size = painting.sizeOf(park);
  const cells = current.waiting
    .splice(0)
    .flatMap((cell) =>
      breadth.value === FILL
        ? painting.patchAround(park, cell)
        : painting.square(size, cell, breadth.value),
    );
  const next =
    brush.value === START
      ? painting.withStarts(park, cells, current.adding)
      : painting.painted(park, cells, brush.value);
  edits.make({ world: { parks: { ...parks, [current.name]: next } } }, current);
  if (park.starts && !next.starts) {
    notify(`Park ${current.name} has no start left, so walkers enter at its left edge.`);
  }
}

/** Replaces whole parks, and keeps the cells that other views point at in their places. */
function replaceParks(changed: Partial<Record<ParkName, Park>>, rest = {}, gesture?: unknown) {
  const before = world.value.parks;
  const parks = { ...before, ...changed };
  const move = (name: ParkName, cells: number[]) =>
    painting.moved(cells, painting.sizeOf(before[name]), painting.sizeOf(parks[name]));
  const start = (name: ParkName) => {
    const cell = design.value.starts[name];
    return cell === null ? null : (move(name, [cell])[0] ?? null);
  };
  const change = {
    world: { ...rest, parks },
    demonstrations: { extra: move("A", demonstrations.value.extra) },
    design: { starts: { A: start("A"), B: start("B") } },
  };
  edits.make(change, gesture);
}

const ground = (wanted: string) =>
  (world.value.terrains.find(({ letter }) => letter === wanted) ?? world.value.terrains[0]).letter;

const each = (names: readonly ParkName[], make: (name: ParkName, index: number) => Park) =>
  Object.fromEntries(names.map((name, index) => [name, make(name, index)]));

export function resize(names: readonly ParkName[], size: Size): void {
  replaceParks(each(names, (name) => painting.resized(world.value.parks[name], size, ground("G"))));
}

export function clear(names: readonly ParkName[], size: Size): void {
  replaceParks(each(names, () => painting.blank(size, ground("G"))));
}

export async function randomise(names: readonly ParkName[], size: Size): Promise<void> {
  try {
    const seeds = crypto.getRandomValues(new Uint16Array(names.length));
    const texts = await Promise.all(
      Array.from(seeds, (seed) => engine.call<string>("paint.random_park", { ...size, seed })),
    );
    replaceParks(
      each(names, (_, index) => ({ text: texts[index].replace(/[PGM]/g, ground), starts: null })),
    );
  } catch (error) {
    notify(`No random park could be made: ${messageOf(error)}`, { kind: "error" });
  }
}

const groundOf = ({ parks, terrains, gate }: World) => JSON.stringify([parks, terrains, gate]);

/** The preset on show, until its ground is changed. Its note may ask for other rules. */
export const preset = computed(() => {
  const shown = groundOf(world.value);
  return Object.values<Preset>(PRESETS).find((each) => groundOf(each.world) === shown);
});

export function openPreset({ world: chosen }: Preset): void {
  if (!preset.value) notify("Undo brings back your own parks.");
  replaceParks(chosen.parks, chosen, PRESETS);
}
