/** What a layer draws on. Lengths are CSS pixels. */
export interface Scene {
  context: CanvasRenderingContext2D;
  /** The map's size in cells. */
  width: number;
  height: number;
  /** The side of one cell. */
  size: number;
  /** Device pixels to one CSS pixel. */
  density: number;
  /** The colour of a token such as "blue". */
  color: (token: string) => string;
}

/** Draws one thing. A layer that moves returns true for as long as it wants another frame. */
export type Layer = (scene: Scene) => unknown;

export interface Drawing {
  scene: Scene;
  layers: readonly Layer[];
}

/** What each canvas shows, so that it can be drawn again for a file. */
export const drawings = new WeakMap<HTMLCanvasElement, Drawing>();

/** Below this many pixels a cell, symbols give way to plain colour. */
export const SYMBOL_SIZE = 11;

export function centre({ width, size }: Scene, cell: number): [x: number, y: number] {
  return [((cell % width) + 0.5) * size, (Math.floor(cell / width) + 0.5) * size];
}

/** The least and greatest finite values among the first `count`. */
export function extent(values: ArrayLike<number>, count = values.length): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (let index = 0; index < count; index++) {
    if (!Number.isFinite(values[index])) continue;
    low = Math.min(low, values[index]);
    high = Math.max(high, values[index]);
  }
  return [low, high];
}

/** Strokes a line over a pale edge, which keeps it readable on any ground. */
export function strokeWithHalo(scene: Scene, line: Path2D, color: string, width: number): void {
  const { context } = scene;
  context.lineCap = context.lineJoin = "round";
  context.strokeStyle = scene.color("halo");
  context.lineWidth = width + 2.5;
  context.stroke(line);
  context.strokeStyle = scene.color(color);
  context.lineWidth = width;
  context.stroke(line);
}

export function drawLayers(scene: Scene, layers: readonly Layer[]): boolean {
  let moving = false;
  for (const layer of layers) {
    scene.context.save();
    moving = layer(scene) === true || moving;
    scene.context.restore();
  }
  return moving;
}
