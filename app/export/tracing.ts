/** Draws a map's layers once more, on a canvas that writes SVG in place of pixels. */
import { type Path, pathRound } from "d3-path";
import { type Drawing, drawLayers } from "../components/park/scene";
import { type Attributes, element, imageOf, PICTURE_SCALE } from "./elements";

const OUTLINE_STEPS = [
  "moveTo",
  "lineTo",
  "quadraticCurveTo",
  "bezierCurveTo",
  "arc",
  "arcTo",
  "rect",
  "closePath",
] as const;

/** A Path2D cannot be read back, so this one keeps a copy of what it is told. */
class TracedPath extends Path2D {
  private copy: Path = pathRound(2);

  constructor(private start = "") {
    super(start);
  }

  get outline(): string {
    return `${this.start}${this.copy}`.replace(/^L/, "M");
  }

  static {
    for (const step of OUTLINE_STEPS) {
      const native = Path2D.prototype[step];
      TracedPath.prototype[step] = function (this: TracedPath, ...args: unknown[]) {
        Reflect.apply(native, this, args);
        Reflect.apply(this.copy[step], this.copy, args);
      };
    }
  }
}

const ANCHORS: Record<string, string> = { center: "middle", right: "end", end: "end" };
const BASELINES: Record<string, string> = { middle: "central", top: "hanging" };

/** The real context keeps the styles and the transform. Only its painting is replaced. */
function tracingContext(width: number, height: number, into: Element): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  let current = new TracedPath();
  const placing = (): Attributes => ({
    transform: String(pen.getTransform()),
    opacity: pen.globalAlpha < 1 && pen.globalAlpha,
  });
  const filled = () => ({ ...placing(), fill: String(pen.fillStyle) });
  const stroked = () => ({
    ...placing(),
    fill: "none",
    stroke: String(pen.strokeStyle),
    "stroke-width": pen.lineWidth,
    "stroke-linecap": pen.lineCap,
    "stroke-linejoin": pen.lineJoin,
    "stroke-dasharray": pen.getLineDash().join(" "),
  });
  const path = (style: () => Attributes) => (given?: unknown) => {
    const { outline } = given instanceof TracedPath ? given : current;
    if (outline) into.append(element("path", { d: outline, ...style() }));
  };
  const box = (style: () => Attributes) => (x: number, y: number, width: number, height: number) =>
    into.append(element("rect", { x, y, width, height, ...style() }));
  const text = (style: () => Attributes) => (words: string, x: number, y: number) => {
    const setting = {
      style: `font:${pen.font}`,
      "text-anchor": ANCHORS[pen.textAlign],
      "dominant-baseline": BASELINES[pen.textBaseline],
    };
    into.append(element("text", { x, y, ...setting, ...style() }, words));
  };
  for (const step of OUTLINE_STEPS) {
    pen[step] = (...args: unknown[]) => Reflect.apply(current[step], current, args);
  }
  return Object.assign(pen, {
    beginPath() {
      current = new TracedPath();
    },
    fill: path(filled),
    stroke: path(stroked),
    fillRect: box(filled),
    strokeRect: box(stroked),
    fillText: text(filled),
    strokeText: text(stroked),
    drawImage(picture: OffscreenCanvas, x = 0, y = 0, w = picture.width, h = picture.height) {
      // Few programs keep the edges of stretched pixels sharp, so they are enlarged here.
      const sharp = !pen.imageSmoothingEnabled;
      const grow = sharp ? Math.ceil(Math.min(w * pen.getTransform().a, width) / picture.width) : 1;
      into.append(imageOf(picture, { x, y, width: w, height: h, ...placing() }, grow));
    },
  });
}

/** The map as an `<svg>` that has yet to be given a place and a size. */
export function trace({ scene, layers }: Drawing): Element {
  const [width, height] = [scene.width, scene.height].map((cells) =>
    Math.round(cells * scene.size * PICTURE_SCALE),
  );
  const svg = element("svg", { viewBox: `0 0 ${width} ${height}` });
  const context = tracingContext(width, height, svg);
  context.scale(PICTURE_SCALE, PICTURE_SCALE);
  const Native = Path2D;
  globalThis.Path2D = TracedPath as typeof Path2D;
  try {
    drawLayers({ ...scene, context, density: PICTURE_SCALE }, layers);
  } finally {
    globalThis.Path2D = Native;
  }
  return svg;
}
