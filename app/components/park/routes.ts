/** Layers that follow walkers. States past the last cell (the end of a walk) are skipped. */
import { reducedMotion } from "../../shell/appearance";
import { marks } from "./layers";
import { centre, type Layer, type Scene, strokeWithHalo } from "./scene";

type Point = [x: number, y: number];

function pointsOf(scene: Scene, states: ArrayLike<number>): Point[] {
  const cells = Array.from(states).filter((state) => state < scene.width * scene.height);
  return cells.map((cell) => centre(scene, cell));
}

/** A line through the points, with its corners rounded. */
function lineThrough(points: Point[]): Path2D {
  const line = new Path2D();
  for (const [index, [x, y]] of points.entries()) {
    const next = points[index + 1];
    if (index === 0 || !next) line.lineTo(x, y);
    if (next) line.quadraticCurveTo(x, y, (x + next[0]) / 2, (y + next[1]) / 2);
  }
  return line;
}

interface RouteOptions {
  color?: string;
  /** A route that does not arrive is dashed and ends in a cross. */
  arrives?: boolean;
}

/** One route, from a ringed start. */
export function route(states: ArrayLike<number>, options: RouteOptions = {}): Layer {
  const { color = "blue", arrives = true } = options;
  return (scene) => {
    const { context } = scene;
    const points = pointsOf(scene, states);
    if (points.length === 0) return;
    const width = Math.max(2, Math.min(0.11 * scene.size, 5));
    const [last, before] = [points[points.length - 1], points.at(-2)];
    if (arrives && before) {
      // Stopping at the threshold leaves the gate in view.
      points[points.length - 1] = [
        0.55 * last[0] + 0.45 * before[0],
        0.55 * last[1] + 0.45 * before[1],
      ];
    }
    if (!arrives) context.setLineDash([width, 2 * width]);
    strokeWithHalo(scene, lineThrough(points), color, width);
    context.setLineDash([]);
    const start = new Path2D();
    start.arc(...points[0], 1.5 * width + 1, 0, 2 * Math.PI);
    strokeWithHalo(scene, start, color, 0.7 * width);
    context.fillStyle = scene.color("halo");
    context.fill(start);
    context.stroke(start);
    if (!arrives) marks([states[points.length - 1]], "cross", "red")(scene);
  };
}

/** Walks as the library stores them: walk i is states[offsets[i]] up to states[offsets[i + 1]]. */
export interface FlatWalks {
  states: Int32Array;
  offsets: Int32Array;
}

/** Each walk's points, shifted by a fixed amount so that walks on the same cells can be told apart. */
function lanesOf(scene: Scene, { states, offsets }: FlatWalks): Point[][] {
  return Array.from({ length: offsets.length - 1 }, (_, walk) => {
    const angle = walk * 2.39996;
    const reach = 0.3 * scene.size * Math.sqrt((walk + 0.5) / (offsets.length - 1));
    return pointsOf(scene, states.subarray(offsets[walk], offsets[walk + 1])).map(
      ([x, y]): Point => [x + reach * Math.cos(angle), y + reach * Math.sin(angle)],
    );
  });
}

/** Many walks as thin lines; or, with a `weight` from 0 to 1 for each, as strong as that. */
export function trails(
  walks: FlatWalks & { weight?: ArrayLike<number> },
  color = "orange",
  opacity = 0.45,
): Layer {
  return (scene) => {
    const { context } = scene;
    context.strokeStyle = scene.color(color);
    context.lineCap = context.lineJoin = "round";
    for (const [walk, lane] of lanesOf(scene, walks).entries()) {
      const weight = walks.weight?.[walk];
      context.globalAlpha = opacity * (0.12 + 0.88 * (weight ?? 1));
      context.lineWidth = weight === undefined ? 1.25 : 0.75 + 3.25 * weight;
      context.stroke(lineThrough(lane));
    }
  };
}

interface WalkerOptions {
  /** When they set out, by `performance.now()`. */
  since: number;
  color?: string;
  /** For each entry of `states`, not zero where the move out of it is to be shown in red. */
  flagged?: ArrayLike<number>;
  stepsPerSecond?: number;
}

/** A trail's flagged stretches, rounded as the whole trail is. */
function stainsOf(trail: Point[], isFlagged: (step: number) => unknown): Path2D {
  const line = new Path2D();
  for (const [step, [x, y]] of trail.entries()) {
    if (!isFlagged(step)) continue;
    const halfwayTo = ([toX, toY]: Point = [x, y]): Point => [(x + toX) / 2, (y + toY) / 2];
    line.moveTo(...halfwayTo(trail[step - 1]));
    line.quadraticCurveTo(x, y, ...halfwayTo(trail[step + 1]));
  }
  return line;
}

/** Walkers on the move, leaving trails. With reduced motion only the finished trails are drawn. */
export function walkers(walks: FlatWalks, options: WalkerOptions): Layer {
  const { since, color = "blue", flagged } = options;
  return (scene) => {
    const { context } = scene;
    const pace = options.stepsPerSecond ?? Math.max(3, (scene.width + scene.height) / 6);
    const time = reducedMotion.peek() ? Infinity : ((performance.now() - since) * pace) / 1000;
    let moving = false;
    const count = walks.offsets.length - 1;
    context.lineWidth = count <= 6 ? 1.75 : 1.25;
    for (const [walk, lane] of lanesOf(scene, walks).entries()) {
      const step = Math.floor(time);
      const trail = lane.slice(0, step + 1);
      const next = lane[step + 1];
      if (next) {
        const [[x, y], part] = [lane[step], time - step];
        trail.push([x + (next[0] - x) * part, y + (next[1] - y) * part]);
      }
      context.globalAlpha = count <= 12 ? 0.65 : 0.35;
      context.strokeStyle = scene.color(color);
      context.stroke(lineThrough(trail));
      const isFlagged = (at: number) => flagged?.[walks.offsets[walk] + at];
      context.globalAlpha = 0.9;
      context.strokeStyle = scene.color("red");
      context.stroke(stainsOf(trail, (at) => at <= step && isFlagged(at)));
      if (!next) continue;
      moving = true;
      context.globalAlpha = 1;
      context.beginPath();
      context.arc(...trail[step + 1], Math.max(3, 0.11 * scene.size), 0, 2 * Math.PI);
      context.fillStyle = scene.color(isFlagged(step) ? "red" : color);
      context.strokeStyle = scene.color("halo");
      context.fill();
      context.stroke();
    }
    return moving;
  };
}
