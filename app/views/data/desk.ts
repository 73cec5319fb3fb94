/** The user's files and settings. They are private, so they stay out of the lab and its links. */
import { computed, signal } from "@preact/signals";

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

export class Upload {
  constructor(
    readonly name: string,
    readonly data: Uint8Array,
    readonly id = newId(),
  ) {}

  /** Requests are compared as JSON, in which a file's id stands for its bytes. */
  toJSON() {
    return { upload: this.id };
  }
}

export type Point = [x: number, y: number];

/** Lengths are shares of the map's width and height. A null name paints an obstacle. */
export interface Stroke {
  name: string | null;
  radius: Point;
  points: Point[];
}

export type Columns = Partial<Record<"id" | "x" | "y" | "time", string | null>>;

export interface Scene {
  id: string;
  example: boolean;
  map: Upload | null;
  world: Upload | null;
  legend: Upload | null;
  tracks: Upload[];
  columns: Columns;
  units: "pixels" | "metres" | "degrees" | null;
  scale: number | null;
  /** The usual error of a position. */
  accuracy: number | null;
  heldOut: boolean;
  /** Painting of the ground as it is, which the fit sees, and as it might be, which it does not. */
  ground: Stroke[];
  plan: Stroke[];
  ends: Point[] | null;
}

export type Tab = "costs" | "route" | "footfall" | "score";

export interface Desk {
  scenes: Scene[];
  selected: string | null;
  /** New names by the names that the files give, and kinds of ground that the user added. */
  names: [original: string, name: string][];
  extras: string[];
  blocked: string[];
  /** With a column but no value, the tracks are grouped by it. */
  column: string | null;
  value: string | null;
  cellSize: number | null;
  opened: Upload | null;
  /** The last finished fit, and the settings that it belongs to. */
  fitted: { file: Upload; key: string } | null;
  tab: Tab;
}

export const EMPTY_DESK: Desk = {
  scenes: [],
  selected: null,
  names: [],
  extras: [],
  blocked: [],
  column: null,
  value: null,
  cellSize: null,
  opened: null,
  fitted: null,
  tab: "costs",
};

export const emptyScene = (): Scene => ({
  id: newId(),
  example: false,
  map: null,
  world: null,
  legend: null,
  tracks: [],
  columns: {},
  units: null,
  scale: null,
  accuracy: null,
  heldOut: false,
  ground: [],
  plan: [],
  ends: null,
});

export const desk = signal(EMPTY_DESK);
export const earlier = signal<Desk[]>([]);
const UNDO_DEPTH = 100;

export const scene = computed<Scene | undefined>(
  () => desk.value.scenes.find(({ id }) => id === desk.value.selected) ?? desk.value.scenes[0],
);

/** A change that is not worth undoing. */
export function adjust(changes: Partial<Desk>): void {
  desk.value = { ...desk.peek(), ...changes };
}

export function change(changes: Partial<Desk>): void {
  earlier.value = [...earlier.peek(), desk.peek()].slice(-UNDO_DEPTH);
  adjust(changes);
}

export function changeScene(changes: Partial<Scene>, apply = change): void {
  const { scenes } = desk.peek();
  apply({ scenes: scenes.map((each) => (each === scene.peek() ? { ...each, ...changes } : each)) });
}

export function undo(): void {
  const last = earlier.peek().at(-1);
  if (!last) return;
  earlier.value = earlier.peek().slice(0, -1);
  const { tab, fitted } = desk.peek();
  desk.value = { ...last, tab, fitted: last.fitted ?? fitted };
}

export const titleOf = ({ example, map, tracks }: Scene) =>
  example ? "Example park" : (map?.name ?? tracks[0]?.name ?? "Empty scene");

/** A scene as `SceneSpec` in lab/data_scenes.py takes it. */
export function specOf({
  map,
  world,
  legend,
  tracks,
  columns,
  units,
  scale,
  accuracy,
  ground,
}: Scene) {
  const { names, blocked, column, value, opened } = desk.value;
  return {
    ...{ map, world, legend, tracks, columns, units, scale, accuracy, ground, blocked },
    model: opened,
    names: Object.fromEntries(names),
    where: column !== null && value !== null ? [column, value] : null,
  };
}

export const specsOf = (chosen: (scene: Scene) => boolean) =>
  desk.value.scenes.filter((each) => each.tracks.length > 0 && chosen(each)).map(specOf);

export const groupBy = computed(() => (desk.value.value === null ? desk.value.column : null));
