/** The text of a chart: its ticks, and where the entries of its legend go. */
import type { Axis, LegendEntry, Scale } from "./Plot";

export const FONT_SIZE = 11;
const LINE_HEIGHT = 15;

/** An estimate, which does not wait for the typeface to load. */
export const textWidth = (text: string) =>
  FONT_SIZE * (0.6 * text.length - 0.29 * (text.match(/[ .,:’'fijlrtI()]/g)?.length ?? 0));

export function shorten(text: string, room: number): string {
  const fitting = Math.floor((text.length * room) / textWidth(text));
  return fitting >= text.length ? text : `${text.slice(0, Math.max(1, fitting - 1))}…`;
}

export const LONGEST_SLANT = 60;

/** The extra height that an axis of this length needs for its categories: 0 if they fit level. */
export function slantedRoom({ categories = [], every = 1 }: Axis, length: number): number {
  const widest = Math.max(0, ...categories.map(textWidth));
  const fits = widest * categories.length <= every * length || categories.length === 0;
  return fits ? 0 : Math.max(1, 0.82 * Math.min(widest, LONGEST_SLANT) - 6);
}

export function layOutLegend(entries: LegendEntry[], width: number) {
  let [x, y] = [0, LINE_HEIGHT / 2];
  const placed = entries.map((entry) => {
    const length = 17 + textWidth(entry.label);
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE_HEIGHT];
    const at = { entry, x, y };
    x += length + 8;
    return at;
  });
  return { placed, height: entries.length > 0 ? y + LINE_HEIGHT / 2 : 0 };
}

function tickText(value: number): string {
  const extreme = value !== 0 && (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e5);
  const rounded = Number(value.toPrecision(10));
  return (extreme ? rounded.toExponential().replace("+", "") : `${rounded}`).replaceAll("-", "−");
}

/** Powers of ten, thinned to about `count`; over a short range, 2 and 5 times them too. */
function logTicks(scale: Scale, count: number): number[] {
  const [low, high] = scale.domain().map(Math.log10);
  const factors = 3 * (high - low) <= count + 1 ? [1, 2, 5] : [1];
  const stride = Math.max(1, Math.ceil((high - low) / (count + 1)));
  const ticks = [];
  for (let power = Math.floor(low / stride) * stride; power <= high; power += stride) {
    ticks.push(...factors.map((factor) => factor * 10 ** power));
  }
  return ticks.filter((tick) => Math.log10(tick) >= low - 1e-9 && Math.log10(tick) <= high + 1e-9);
}

export function ticksOf(axis: Axis, scale: Scale, count: number) {
  if (axis.categories) {
    const named = axis.categories.map((text, value) => ({ value, text }));
    return named.filter(({ value }) => value % (axis.every ?? 1) === 0);
  }
  return (axis.log ? logTicks(scale, count) : scale.ticks(count))
    .filter((value) => !axis.whole || Number.isInteger(value))
    .map((value) => ({ value, text: tickText(value) }));
}
