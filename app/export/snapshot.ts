/** A figure as one SVG that needs no style sheet: each thing in it, where the page has put it. */
import { h, render } from "preact";
import { TerrainLegend } from "../components/park";
import { drawings } from "../components/park/scene";
import { colorOf } from "../shell/appearance";
import { element, imageOf } from "./elements";
import { trace } from "./tracing";

const MARGIN = 12;
/** What belongs to using the figure, and not to reading it. */
const LEFT_OUT =
  "button, progress, [data-control], .inspector, .park-cursor, .chart-readout, .visually-hidden";

export function snapshot(figure: HTMLElement): Element {
  // Parks share one legend on the page, but each needs it in a file.
  const legend = document.createElement("div");
  if (figure.querySelector("canvas") && !figure.querySelector(".swatch")) {
    render(h(TerrainLegend, {}), figure.appendChild(legend));
  }
  // A figure is stretched to the height of its row.
  figure.style.alignSelf = "start";
  const { x, y, width, height } = figure.getBoundingClientRect();
  const page = { width: Math.ceil(width) + 2 * MARGIN, height: Math.ceil(height) + 2 * MARGIN };
  try {
    return element(
      "svg",
      { ...page, viewBox: `0 0 ${page.width} ${page.height}`, "font-family": "Inter, sans-serif" },
      element("rect", { ...page, fill: colorOf("paper") }),
      element("g", { transform: `translate(${MARGIN - x} ${MARGIN - y})` }, ...partsOf(figure)),
    );
  } finally {
    render(null, legend);
    legend.remove();
    figure.style.alignSelf = "";
  }
}

function partsOf(node: Node): Element[] {
  if (node instanceof Text) return linesOf(node);
  if (!(node instanceof Element) || node.matches(LEFT_OUT)) return [];
  const { x, y, width, height } = node.getBoundingClientRect();
  const box = { x, y, width, height };
  const placed = (inner: Element) => element("svg", { ...box, overflow: "visible" }, inner);
  if (width === 0) return [];
  if (node instanceof SVGSVGElement) return [placed(standalone(node))];
  if (node instanceof HTMLCanvasElement) {
    const drawing = drawings.get(node);
    return [drawing ? placed(trace(drawing)) : imageOf(node, box)];
  }
  return [...backdropOf(node, box), ...Array.from(node.childNodes).flatMap(partsOf)];
}

/** A copy with its colours spelled out. */
function standalone(svg: SVGSVGElement): Element {
  const copy = svg.cloneNode(true) as Element;
  const originals = [svg, ...svg.querySelectorAll("*")];
  for (const [index, part] of [copy, ...copy.querySelectorAll("*")].entries()) {
    const styled = part.hasAttribute("class") || part.hasAttribute("style");
    const style = getComputedStyle(originals[index]);
    for (const paint of ["fill", "stroke", "stop-color"]) {
      if (!styled && !part.hasAttribute(paint)) continue;
      part.setAttribute(paint, plainColor(style.getPropertyValue(paint)));
    }
    part.removeAttribute("class");
    part.removeAttribute("style");
  }
  return copy;
}

/** A mixed colour is computed as `color(srgb …)`, which drawing programs do not read. */
function plainColor(color: string): string {
  return color.replace(/color\(srgb (\S+) (\S+) ([^\s)]+).*/, (_, ...shares: string[]) => {
    return `rgb(${shares.slice(0, 3).map((share) => Math.round(255 * Number(share)))})`;
  });
}

/** The colour or ramp behind an element, such as a legend's key. */
function backdropOf(node: Element, box: Record<"x" | "y" | "width" | "height", number>): Element[] {
  const style = getComputedStyle(node);
  const shape = {
    ...box,
    rx: Math.min(Number.parseFloat(style.borderRadius) || 0, box.height / 2),
  };
  const stops = style.backgroundImage.match(/rgba?\(.*?\)/g);
  if (stops) {
    const id = `ramp-${Math.round(box.x)}-${Math.round(box.y)}`;
    const ramp = stops.map((color, at) =>
      element("stop", { offset: at / (stops.length - 1), "stop-color": color }),
    );
    return [
      element("linearGradient", { id }, ...ramp),
      element("rect", { ...shape, fill: `url(#${id})` }),
    ];
  }
  const fill = style.backgroundColor !== "rgba(0, 0, 0, 0)" && plainColor(style.backgroundColor);
  const edge = Number.parseFloat(style.borderTopWidth);
  const stroke = edge > 0 && { stroke: style.borderTopColor, "stroke-width": edge };
  return fill || stroke ? [element("rect", { ...shape, fill: fill || "none", ...stroke })] : [];
}

/** Text, broken into lines as the page has broken it. */
function linesOf(text: Text): Element[] {
  const lines: { words: string[]; box: DOMRect; right: number }[] = [];
  const range = new Range();
  for (const { 0: word, index } of text.data.matchAll(/[^\s-]*-\s*|\S[^\s-]*-?\s*/g)) {
    range.setStart(text, index);
    range.setEnd(text, index + word.trimEnd().length);
    const [box] = range.getClientRects();
    if (!box) continue;
    if (box.y !== lines.at(-1)?.box.y) lines.push({ words: [], box, right: 0 });
    const line = lines[lines.length - 1];
    line.words.push(word);
    line.right = box.right;
  }
  const { color, fontSize, fontWeight } = getComputedStyle(text.parentElement as Element);
  const style = { fill: color, "font-size": fontSize, "font-weight": fontWeight };
  return lines.map(({ words, box, right }) => {
    // Drawing programs ignore the embedded font, and theirs may be wider.
    const fit = { textLength: right - box.x, lengthAdjust: "spacingAndGlyphs" };
    const place = { x: box.x, y: box.y + 0.8 * box.height };
    return element("text", { ...place, ...fit, ...style }, words.join("").trim());
  });
}
