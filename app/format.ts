/** Numbers and names as the page writes them. */

const MISSING = "–";

/** A fixed number of decimals, with no "-0.00". A dash stands for a number not yet known. */
export function fixed(value: number | null | undefined, digits = 2): string {
  if (value == null || Number.isNaN(value)) return MISSING;
  if (Math.abs(value) >= 1e7) return value.toExponential(2);
  const text = value.toFixed(digits);
  return Number(text) === 0 ? (0).toFixed(digits) : text;
}

/** The same with a true minus sign, for prose. */
export const signed = (value: number | null | undefined, digits = 2) =>
  fixed(value, digits).replace("-", "−");

/** Three significant digits, for numbers of unknown size. */
export function brief(value: number): string {
  if (Number.isNaN(value)) return MISSING;
  const tiny = value !== 0 && Math.abs(value) < 1e-3;
  const text = tiny ? value.toExponential(1) : String(Number(value.toPrecision(3)));
  return text.replaceAll("-", "−");
}

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export const capitalise = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const numbers = new Intl.NumberFormat("en");
const lists = new Intl.ListFormat("en-GB");

export const counted = (count: number, noun: string) =>
  `${numbers.format(count)} ${noun}${count === 1 ? "" : "s"}`;

export const listed = (words: string[]) => lists.format(words);

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
