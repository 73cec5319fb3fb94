/** Layers that say something about each cell. Arrays are indexed by state; NaN draws nothing. */
import type { Grid } from "../../state/parks";
import { GATE, WALL } from "../../state/world";
import { drawGates, drawGround } from "./ground";
import {
  centre,
  drawLayers,
  extent,
  type Layer,
  type Scene,
  SYMBOL_SIZE,
  strokeWithHalo,
} from "./scene";

/** A layer of ground and gates, painted once and copied until the park, size or theme changes. */
function ground(bare: boolean): (grid: Grid) => Layer {
  const pictures = new WeakMap<object, { grid: Grid; key: string; picture: HTMLCanvasElement }>();
  return (grid) => (scene) => {
    const { canvas } = scene.context;
    const key = `${canvas.width} ${canvas.height} ${scene.color("paper")}`;
    let kept = pictures.get(canvas);
    if (kept?.grid !== grid || kept.key !== key) {
      const picture = kept?.picture ?? document.createElement("canvas");
      Object.assign(picture, { width: canvas.width, height: canvas.height });
      const context = picture.getContext("2d") as CanvasRenderingContext2D;
      context.scale(scene.density, scene.density);
      drawLayers({ ...scene, context }, [
        (on) => drawGround(on, grid, bare),
        (on) => drawGates(on, grid),
      ]);
      kept = { grid, key, picture };
      pictures.set(canvas, kept);
    }
    scene.context.resetTransform();
    scene.context.drawImage(kept.picture, 0, 0);
  };
}

export const terrain = ground(false);

/** The ground's patterns and the gates again, over a layer that has covered them. */
export const landmarks = ground(true);

/** Fades what lies beneath, so that the layers above stand out. */
export function veil(opacity = 0.45): Layer {
  return ({ context, color, width, height, size }) => {
    context.globalAlpha = opacity;
    context.fillStyle = color("paper");
    context.fillRect(0, 0, width * size, height * size);
  };
}

export const HEAT_COLORS = ["heat-low", "heat-middle", "heat-high"];
const SHADES = 256;
const ramps = new Map<string, Uint32Array>();

/** The pixels of a gradient through the colours. A single colour fades in from nothing. */
function rampOf(colors: string[]): Uint32Array {
  const key = colors.join();
  if (!ramps.has(key)) {
    const pen = new OffscreenCanvas(SHADES, 1).getContext(
      "2d",
    ) as OffscreenCanvasRenderingContext2D;
    const stops = colors.length > 1 ? colors : ["transparent", "black"];
    const gradient = pen.createLinearGradient(0, 0, SHADES, 0);
    for (const [index, stop] of stops.entries()) {
      gradient.addColorStop(index / (stops.length - 1), stop);
    }
    pen.fillStyle = gradient;
    pen.fillRect(0, 0, SHADES, 1);
    if (colors.length === 1) {
      pen.globalCompositeOperation = "source-in";
      pen.fillStyle = colors[0];
      pen.fillRect(0, 0, SHADES, 1);
    }
    ramps.set(key, new Uint32Array(pen.getImageData(0, 0, SHADES, 1).data.buffer));
  }
  return ramps.get(key) as Uint32Array;
}

interface HeatOptions {
  /** The values at the two ends of the colours; by default the least and the greatest. */
  range?: [number, number];
  colors?: string[];
  opacity?: number;
  /** Below 1, this brings out small values. */
  power?: number;
}

/** Values with none on walls, for `heat`. */
export function withoutWalls(grid: Grid, values: ArrayLike<number>): Float64Array {
  return Float64Array.from(grid.cells, (letter, cell) => (letter === WALL ? NaN : values[cell]));
}

export function heat(values: ArrayLike<number>, options: HeatOptions = {}): Layer {
  const { colors = HEAT_COLORS, opacity = 0.86, power = 1 } = options;
  return ({ context, color, width, height, size }) => {
    const [low, high] = options.range ?? extent(values, width * height);
    const ramp = rampOf(colors.map(color));
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < pixels.length; cell++) {
      const share = Math.min(1, Math.max(0, (values[cell] - low) / (high - low || 1)));
      if (!Number.isNaN(share)) pixels[cell] = ramp[Math.round(share ** power * (SHADES - 1))];
    }
    const picture = new OffscreenCanvas(width, height);
    picture.getContext("2d")?.putImageData(image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.globalAlpha = opacity;
    context.drawImage(picture, 0, 0, width * size, height * size);
  };
}

/** A circle in each cell, whose area follows the value up to `most`. */
function circles(scene: Scene, values: ArrayLike<number>, most: number): Path2D {
  const line = new Path2D();
  for (let cell = 0; cell < scene.width * scene.height; cell++) {
    const radius = 0.46 * scene.size * Math.sqrt(Math.min(1, values[cell] / most));
    if (!(radius > 0.5)) continue;
    const [x, y] = centre(scene, cell);
    line.moveTo(x + radius, y);
    line.arc(x, y, radius, 0, 2 * Math.PI);
  }
  return line;
}

function discs(values: ArrayLike<number>, color: string, most: number): Layer {
  return (scene) => {
    scene.context.fillStyle = scene.color(color);
    scene.context.globalAlpha = 0.8;
    scene.context.fill(circles(scene, values, most));
  };
}

/** Other visits, to lay over `visits` on the same scale: rings, or dots where cells are small. */
export function rings(values: ArrayLike<number>, color: string, most: number): Layer {
  return (scene) => {
    if (scene.size < SYMBOL_SIZE) {
      const raised = Array.from(values, (value) => Math.sqrt(value / most));
      return discs(raised, color, 1)(scene);
    }
    const line = circles(scene, values, most);
    for (const [paint, width] of [
      ["halo", 2.75],
      [color, 1.5],
    ] as const) {
      scene.context.strokeStyle = scene.color(paint);
      scene.context.lineWidth = width;
      scene.context.stroke(line);
    }
  };
}

/** How often each cell is visited: discs, or a wash of colour where cells are too small for them. */
export function visits(values: ArrayLike<number>, color: string, most?: number): Layer {
  return (scene) => {
    const top = most ?? extent(values, scene.width * scene.height)[1];
    const wash = heat(values, { range: [0, top], colors: [color], opacity: 1, power: 0.25 });
    drawLayers(scene, scene.size < SYMBOL_SIZE ? [veil(0.5), wash] : [discs(values, color, top)]);
  };
}

/** North, east, south and west, as the library numbers the actions. */
export const MOVES = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

function addArrow(line: Path2D, [x, y]: number[], action: number, from: number, to: number): void {
  const [dx, dy] = MOVES[action];
  const head = Math.min(0.36 * (to - from), 5);
  line.moveTo(x + dx * from, y + dy * from);
  line.lineTo(x + dx * to, y + dy * to);
  line.moveTo(x + dx * (to - head) - dy * head, y + dy * (to - head) - dx * head);
  line.lineTo(x + dx * to, y + dy * to);
  line.lineTo(x + dx * (to - head) + dy * head, y + dy * (to - head) + dx * head);
}

interface ArrowOptions {
  color?: string;
  opacity?: number;
  /** Draws arrows only where this is not zero. */
  only?: ArrayLike<number>;
  /** Cells to leave bare, such as those under a route. */
  except?: Iterable<number>;
  bold?: boolean;
}

/** A policy [S, 4]: one arrow for a sure action, else one for each, as long as it is likely. */
export function arrows(grid: Grid, policy: ArrayLike<number>, options: ArrowOptions = {}): Layer {
  const { color = "ink", opacity = 0.6, only } = options;
  return (scene) => {
    const { context, width, height } = scene;
    // On a large park a sample of cells shows the flow.
    const stride = Math.ceil(SYMBOL_SIZE / scene.size);
    const room = stride * scene.size;
    const line = new Path2D();
    const bare = new Set(options.except);
    for (let row = stride >> 1; row < height; row += stride) {
      for (let column = stride >> 1; column < width; column += stride) {
        const cell = row * width + column;
        if (grid.cells[cell] === WALL || grid.cells[cell] === GATE || only?.[cell] === 0) continue;
        if (bare.has(cell)) continue;
        for (let action = 0; action < MOVES.length; action++) {
          const chance = policy[cell * MOVES.length + action];
          const half = Math.max(0.15 * room, 3.2);
          const [from, to] = chance > 0.97 ? [-half, half] : [0, 0.4 * room * Math.sqrt(chance)];
          if (chance > 0.04) addArrow(line, centre(scene, cell), action, from, to);
        }
      }
    }
    context.globalAlpha = opacity;
    context.strokeStyle = scene.color(color);
    context.lineCap = context.lineJoin = "round";
    context.lineWidth = (room > 24 ? 1.4 : 1) * (options.bold ? 2 : 1);
    context.stroke(line);
  };
}

type Shape = "ring" | "box" | "cross" | "dot" | "target";

function addMark(line: Path2D, scene: Scene, cell: number, shape: Shape): void {
  const [x, y] = centre(scene, cell);
  const reach = Math.max(scene.size, shape === "target" ? 18 : 6) / 2;
  const circle = (radius: number) => {
    line.moveTo(x + radius, y);
    line.arc(x, y, radius, 0, 2 * Math.PI);
  };
  if (shape === "box") line.rect(x - reach + 1.5, y - reach + 1.5, 2 * reach - 3, 2 * reach - 3);
  if (shape === "ring" || shape === "target") circle(0.7 * reach);
  if (shape === "dot" || shape === "target") circle(0.08 * reach + 0.5);
  if (shape === "cross") {
    const arm = Math.max(0.35 * reach, 4);
    for (const side of [-arm, arm]) {
      line.moveTo(x - arm, y - side);
      line.lineTo(x + arm, y + side);
    }
  }
}

/** Picks out some cells. */
export function marks(cells: Iterable<number>, shape: Shape, color = "ink"): Layer {
  return (scene) => {
    const line = new Path2D();
    for (const cell of cells) addMark(line, scene, cell, shape);
    strokeWithHalo(scene, line, color, scene.size < SYMBOL_SIZE ? 1.5 : 2.25);
  };
}
