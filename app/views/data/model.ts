/** The fit, the model in use, and the shapes of Python's answers. */
import { computed, effect, signal } from "@preact/signals";
import { Playback } from "../../playback";
import { START } from "../../state/position";
import { adjust, type Columns, desk, type Point, specsOf, Upload } from "./desk";

export interface Lines {
  points: Float32Array;
  offsets: Int32Array;
}

/** Indices into the survey's classes, with −1 for blocked ground. */
export interface Ground {
  width: number;
  height: number;
  classes: Int32Array;
}

export interface GroundClass {
  original: string;
  name: string;
  blocked: boolean;
  colour: string;
}

/** What is drawn, in cells of the model's grid. */
export interface Sheet {
  width: number;
  height: number;
  /** The cells that the map covers, which need not be whole. */
  span: Point;
  cell_size: number;
  cells: Ground;
  ground: Ground;
  planned: Ground | null;
  tracks: (Lines & { label: string; count: number })[];
  walks?: Lines;
}

export interface Tally {
  tracks: number;
  tracks_used: number;
  walks: number;
  skipped: Record<string, number>;
  repairs: Record<string, number>;
}

export interface Survey {
  problems: string[];
  notes: string[];
  table?: { header: string[]; chosen: Columns } | null;
  choices?: { column: string; values: string[]; groups: boolean }[];
  units?: string;
  unit?: string;
  classes?: GroundClass[];
  sheet?: Sheet;
  tally?: Tally;
}

export interface Cost {
  name: string;
  kind: "cheapest" | "estimate" | "at least" | "unknown";
  weight: number | null;
  ratio: number | null;
  low: number | null;
  high: number | null;
  sentence: string;
}

export interface Described {
  costs: Cost[];
  walks: number;
  cell_size: number;
  unit: string;
  converged: boolean;
  assumption: string;
}

export interface FitStep extends Described {
  log_likelihood: number;
  last: boolean;
  file: Uint8Array | null;
}

export const fitArgs = computed(() => {
  const scenes = specsOf(({ heldOut }) => !heldOut);
  const { cellSize, opened } = desk.value;
  return scenes.length > 0 && !opened ? { scenes, cell_size: cellSize } : undefined;
});

const fitKey = computed(() => JSON.stringify(fitArgs.value) ?? "");

export const fit = new Playback<FitStep>({
  run: "data_fit.fit",
  args: () => fitArgs.value,
  position: signal(START),
  pace: () => 5,
});

effect(() => {
  const file = fit.current.value?.file;
  const key = fitKey.peek();
  if (file && desk.peek().fitted?.key !== key) {
    adjust({ fitted: { file: new Upload("model.json", file), key } });
  }
});

/** The opened model, or else the finished fit of the present settings. */
export const model = computed(() => {
  const { opened, fitted } = desk.value;
  return opened ?? (fitted?.key === fitKey.value ? fitted.file : undefined);
});

/** Colour tokens for groups and curves. Blue is left to predictions. */
export const GROUP_COLORS = ["orange", "purple", "teal", "red", "gold", "ink", "blue", "muted"];
export const groupColor = (index: number) => GROUP_COLORS[index % GROUP_COLORS.length];

export const lengthUnit = (unit: string | undefined) => (unit === "pixel" ? "px" : "m");
