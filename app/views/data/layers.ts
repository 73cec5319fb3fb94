/** What the data view draws on its map. */
import type { Layer, Scene } from "../../components/park";
import { PATTERNS } from "../../components/park/ground";
import { strokeWithHalo } from "../../components/park/scene";
import { theme } from "../../shell/appearance";
import type { Point, Stroke } from "./desk";
import type { Ground, GroundClass, Lines, Sheet } from "./model";

export interface Look {
  colour: string;
  /** Outlines on a 24 × 24 tile, so that colour is never the only cue. */
  pattern: string;
}

const APT: [RegExp, string][] = [
  [/pav|path|walk|^ground/i, "path"],
  [/grass|lawn|terrain|meadow/i, "grass"],
  [/tree|wood|forest/i, "spare3"],
  [/mud|water|pond/i, "mud"],
  [/road|street/i, "spare5"],
  [/struct|build/i, "spare2"],
];
const SPARE = ["spare1", "spare0", "spare4", "spare2", "spare3", "spare5"];
const TILE = 22;

/** In the dark theme the ground is dimmed, so that the lines on it stay the brightest thing. */
export function lookOf(classes: GroundClass[], index: number): Look {
  const entry = classes[index];
  if (!entry || entry.blocked) {
    return { colour: theme.value === "dark" ? "#08090a" : "#50555d", pattern: PATTERNS.wall };
  }
  const first = classes.findIndex(({ name }) => name === entry.name);
  const look = APT.find(([words]) => words.test(entry.name))?.[1] ?? SPARE[first % SPARE.length];
  const dimmed = `oklch(from ${entry.colour} calc(l * l * 0.56) calc(c * 0.85) h)`;
  return { colour: theme.value === "dark" ? dimmed : entry.colour, pattern: PATTERNS[look] };
}

function tileOf({ colour, pattern }: Look, side: number, ink: string): Uint32Array {
  const pen = new OffscreenCanvas(side, side).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  pen.fillStyle = colour;
  pen.fillRect(0, 0, side, side);
  pen.scale(side / 24, side / 24);
  pen.strokeStyle = ink;
  pen.globalAlpha = 0.17;
  pen.stroke(new Path2D(pattern));
  return new Uint32Array(pen.getImageData(0, 0, side, side).data.buffer);
}

function paintGround(scene: Scene, ground: Ground, classes: GroundClass[]): void {
  const { width, height } = scene.context.canvas;
  const side = Math.round(TILE * scene.density);
  const tiles = [-1, ...classes.keys()].map((index) =>
    tileOf(lookOf(classes, index), side, scene.color("ink")),
  );
  const image = new ImageData(width, height);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < height; y++) {
    const row = Math.floor(((y + 0.5) * ground.height) / height) * ground.width;
    for (let x = 0; x < width; x++) {
      const code = ground.classes[row + Math.floor(((x + 0.5) * ground.width) / width)];
      pixels[y * width + x] = tiles[code + 1][(y % side) * side + (x % side)];
    }
  }
  scene.context.putImageData(image, 0, 0);
}

const pictures = new WeakMap<object, { key: string; picture: HTMLCanvasElement }>();

/** A layer that is drawn once for its `source`, and copied until the size or theme changes. */
function kept(source: object, variant: string, layer: Layer): Layer {
  return (scene) => {
    const { width, height } = scene.context.canvas;
    if (width === 0 || height === 0) return;
    const key = [width, height, theme.value, variant].join();
    if (pictures.get(source)?.key !== key) {
      const picture = Object.assign(document.createElement("canvas"), { width, height });
      const context = picture.getContext("2d") as CanvasRenderingContext2D;
      context.scale(scene.density, scene.density);
      layer({ ...scene, context });
      pictures.set(source, { key, picture });
    }
    scene.context.resetTransform();
    scene.context.drawImage(pictures.get(source)?.picture as HTMLCanvasElement, 0, 0);
  };
}

export const groundLayer = (ground: Ground, classes: GroundClass[]) =>
  kept(ground, "", (scene) => paintGround(scene, ground, classes));

function outlines({ points, offsets }: Lines, size: number): Path2D[] {
  return Array.from(offsets.subarray(1), (stop, line) => {
    const outline = new Path2D();
    for (let at = offsets[line]; at < stop; at++) {
      outline.lineTo(points[2 * at] * size, points[2 * at + 1] * size);
    }
    return outline;
  });
}

/** Thin lines that darken where they overlap. */
export const threads = (lines: Lines, color: string, among = lines.offsets.length) =>
  kept(lines, color, ({ context, size, color: colorOf }) => {
    context.strokeStyle = colorOf(color);
    context.lineJoin = context.lineCap = "round";
    context.lineWidth = among < 10 ? 1.8 : 1.1;
    context.globalAlpha = Math.max(0.15, Math.min(0.9, 5 / Math.sqrt(among + 30)));
    for (const outline of outlines(lines, size)) context.stroke(outline);
  });

export function boldLine(lines: Lines): Layer {
  return (scene) => {
    for (const outline of outlines(lines, scene.size)) strokeWithHalo(scene, outline, "blue", 3.5);
  };
}

const pixelsOf = ({ span }: Sheet, size: number, [x, y]: Point): Point => [
  x * span[0] * size,
  y * span[1] * size,
];

/** The two ends of a trip, lettered, and large enough to take hold of. */
export function handles(sheet: Sheet, ends: Point[]): Layer {
  return ({ context, size, color, width, height }) => {
    context.font = "600 12px Inter, sans-serif";
    context.textAlign = "center";
    context.lineWidth = 2;
    context.strokeStyle = color("halo");
    for (const [index, end] of ends.entries()) {
      const [x, y] = pixelsOf(sheet, size, end).map((at, axis) =>
        Math.max(11, Math.min(at, (axis ? height : width) * size - 11)),
      );
      const disc = new Path2D();
      disc.arc(x, y, 10, 0, 2 * Math.PI);
      context.fillStyle = color("blue");
      context.fill(disc);
      context.stroke(disc);
      context.fillStyle = color("halo");
      context.fillText("AB"[index], x, y + 4.3);
    }
  };
}

/** A dashed line along each stroke, so that a plan shows through the shading over it. */
export function planLines(sheet: Sheet, strokes: Stroke[]): Layer {
  return ({ context, size, color }) => {
    context.setLineDash([4, 4]);
    context.lineWidth = 1.5;
    context.strokeStyle = color("ink");
    context.beginPath();
    for (const { points } of strokes) {
      context.moveTo(...pixelsOf(sheet, size, points[0]));
      // A stroke goes from cell to cell in a staircase, which skipping points smooths.
      for (const point of points.filter((_, at) => at % 4 === 0 || at === points.length - 1)) {
        context.lineTo(...pixelsOf(sheet, size, point));
      }
    }
    context.stroke();
  };
}

/** Strokes that Python has yet to lay on the ground. */
export function wetPaint(sheet: Sheet, strokes: Stroke[], classes: GroundClass[]): Layer {
  return ({ context, size }) => {
    context.lineJoin = context.lineCap = "round";
    for (const { name, radius, points } of strokes) {
      const index = classes.findIndex(({ original }) => original === name);
      context.strokeStyle = lookOf(classes, index).colour;
      context.lineWidth = 2 * pixelsOf(sheet, size, radius)[0];
      context.beginPath();
      for (const point of [points[0], ...points]) context.lineTo(...pixelsOf(sheet, size, point));
      context.stroke();
    }
  };
}
