/** How each kind of ground looks. Each has a pattern, so that colour is never the only cue. */
import { type Grid, lookOf } from "../../state/parks";
import { GATE } from "../../state/world";
import { centre, type Scene } from "./scene";

/** Outlines on a 24 × 24 tile. They keep clear of its middle, where arrows and routes go. */
export const PATTERNS: Record<string, string> = {
  path: "",
  grass: "M5 8L3.8 5M5 8V4.2M5 8l1.3-3M19 21l-1.2-3M19 21v-3.8M19 21l1.3-3",
  mud: "M2 5q1.5-1.6 3 0t3 0t3 0M13 19.5q1.5-1.6 3 0t3 0t3 0M17 7q1.2-1.4 2.5 0t2.5 0M2 17.5q1.2-1.4 2.5 0t2.5 0",
  wall: "M0 4h24M0 12h24M0 20h24M6 4v8M18 4v8M12 12v8M0 12v8M24 12v8M6 20v4M18 20v4M6 0v4M18 0v4",
  gate: "M6 19V11a6 6 0 0 1 12 0v8M4 19h16M10 19V5.5M14 19V5.5M6 13h12",
  spare0: "M0 4h24M0 12h24M0 20h24",
  spare1: "M5 3v4M3 5h4M19 17v4M17 19h4M19 3v4M17 5h4M5 17v4M3 19h4",
  spare2: "M0 12L12 0M0 24L24 0M12 24L24 12",
  spare3: "M5 3a2 2 0 1 0 .01 0M19 17a2 2 0 1 0 .01 0",
  spare4: "M2 8l3-5 3 5zM16 21l3-5 3 5z",
  spare5: "M4 0v24M12 0v24M20 0v24",
  spare6: "M3 3l4 4M7 3L3 7M17 17l4 4M21 17l-4 4",
  spare7: "M3 3h4v4h-4zM17 17h4v4h-4z",
  spare8: "M0 12L12 24M0 0L24 24M12 0L24 12",
};

const TILE = 24;
const SMALLEST_TILE = 14;

function patternOf(scene: Scene, look: string, bare: boolean): CanvasPattern {
  const side = Math.max(scene.size, SMALLEST_TILE);
  const pixels = Math.round(side * scene.density);
  const tile = new OffscreenCanvas(pixels, pixels);
  const pen = tile.getContext("2d") as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = scene.color(look);
  if (!bare) pen.fillRect(0, 0, pixels, pixels);
  pen.scale(pixels / TILE, pixels / TILE);
  pen.strokeStyle = scene.color(bare ? "ink" : `${look}-ink`);
  pen.globalAlpha = bare ? 0.25 : 0.5;
  pen.lineCap = "round";
  pen.lineWidth = Math.max(0.55, (0.9 * TILE) / side);
  if (look !== "gate") pen.stroke(new Path2D(PATTERNS[look]));
  const pattern = scene.context.createPattern(tile, "repeat") as CanvasPattern;
  pattern.setTransform(new DOMMatrix().scale(side / pixels));
  return pattern;
}

/** `bare` leaves out the colours, and so everything where cells are too small for a pattern. */
export function drawGround(scene: Scene, grid: Grid, bare = false): void {
  const { context, size, width, height } = scene;
  if (bare && size < SMALLEST_TILE) return;
  const edge = (index: number) => Math.round(index * size * scene.density) / scene.density;
  const fills = new Map<string, CanvasPattern>();
  for (let row = 0; row < height; row++) {
    const line = grid.cells.slice(row * width, (row + 1) * width);
    for (const { 0: run, 1: letter, index } of line.matchAll(/(.)\1*/g)) {
      if (!fills.has(letter))
        fills.set(letter, patternOf(scene, lookOf(letter, grid.terrains), bare));
      context.fillStyle = fills.get(letter) as CanvasPattern;
      const [left, top] = [edge(index), edge(row)];
      context.fillRect(left, top, edge(index + run.length) - left, edge(row + 1) - top);
    }
  }
  if (bare || size < SMALLEST_TILE) return;
  context.fillStyle = scene.color("paper");
  context.globalAlpha = 0.45;
  for (let row = 1; row < height; row++) context.fillRect(0, edge(row), width * size, 1);
  for (let column = 1; column < width; column++)
    context.fillRect(edge(column), 0, 1, height * size);
}

/** Gates stay large enough to find on the largest park. */
export function drawGates(scene: Scene, grid: Grid): void {
  const { context } = scene;
  const side = Math.max(scene.size, SMALLEST_TILE);
  const inside = (at: number, cells: number) =>
    Math.max(0, Math.min(at - side / 2, cells * scene.size - side));
  const arch = new Path2D(PATTERNS.gate);
  context.fillStyle = scene.color("gate");
  context.strokeStyle = scene.color("gate-ink");
  context.lineCap = "round";
  context.lineWidth = Math.max(1.1, (1.2 * TILE) / side);
  for (let cell = grid.cells.indexOf(GATE); cell >= 0; cell = grid.cells.indexOf(GATE, cell + 1)) {
    const [x, y] = centre(scene, cell);
    context.save();
    context.translate(inside(x, scene.width), inside(y, scene.height));
    context.scale(side / TILE, side / TILE);
    context.fillRect(0.4, 0.4, TILE - 0.4, TILE - 0.4);
    context.stroke(arch);
    context.restore();
  }
}
