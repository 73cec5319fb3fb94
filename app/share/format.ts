/** A lab as text: what links, files and the browser's storage all hold. */
import * as v from "valibot";
import { type Lab, labSchema } from "../state/schema";

export const VERSION = 1;
export const MAX_BYTES = 8e6;
const MAX_DEPTH = 32;
const FORMAT = "trodden-lab";

/** Says why a lab cannot be opened, in words that follow "This link" or "This file". */
export class Unreadable extends Error {}

export const tooLarge = () =>
  new Unreadable(`is too large: a lab takes at most ${MAX_BYTES / 1e6} MB`);
export const newer = () => new Unreadable("was made by a newer Trodden than this one");

export const DEFAULT_LAB = v.parse(labSchema, {});

type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;

/** Leaves out the settings that have their defaults, which are therefore part of the format. */
function changesOf(now: Fields, initial: Fields, levels: number): Fields {
  return Object.fromEntries(
    Object.entries(now)
      .filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(initial[key]))
      .map(([key, value]) => [
        key,
        levels > 1 ? changesOf(value as Fields, initial[key] as Fields, levels - 1) : value,
      ]),
  );
}

export const changes = (lab: Lab) => changesOf(lab, DEFAULT_LAB, 2);

/** The short form for storage. Equal labs give equal text. */
export const storedText = (lab: Lab) =>
  JSON.stringify({ format: FORMAT, version: VERSION, lab: changes(lab) });

export const fileText = (lab: Lab, view: string) =>
  `${JSON.stringify({ format: FORMAT, version: VERSION, view, lab }, null, 2)}\n`;

export function parseJson(text: string): unknown {
  let [depth, quoted] = [0, false];
  for (let at = 0; at < text.length; at++) {
    const mark = text[at];
    if (mark === "\\") at++;
    else if (mark === '"') quoted = !quoted;
    else if (!quoted && (mark === "]" || mark === "}")) depth--;
    else if (!quoted && (mark === "[" || mark === "{") && ++depth > MAX_DEPTH) {
      throw new Unreadable(`is nested too deeply: a lab has at most ${MAX_DEPTH} levels`);
    }
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable("is damaged, or is not a lab");
  }
}

/** The first setting that checking has dropped. Opening the rest would show other numbers. */
function unknownIn(given: unknown, kept: unknown): string[] | undefined {
  if (!isObject(given) || !isObject(kept)) return undefined;
  for (const key of Object.keys(given)) {
    const within = Object.hasOwn(kept, key) ? unknownIn(given[key], kept[key]) : [];
    if (within) return [key, ...within];
  }
  return undefined;
}

const cut = (text: string) => (text.length > 120 ? `${text.slice(0, 120)}…` : text);

export function checkedLab(given: unknown): Lab {
  if (!isObject(given) || Array.isArray(given)) throw new Unreadable("is not a lab");
  const { success, output, issues } = v.safeParse(labSchema, given, { abortEarly: true });
  if (!success) {
    const [issue] = issues;
    throw new Unreadable(`is damaged at ${cut(`${v.getDotPath(issue)} (${issue.message})`)}`);
  }
  const unknown = unknownIn(given, output)?.join(".");
  if (unknown !== undefined) {
    throw new Unreadable(
      `is damaged, or from a newer Trodden: there is no setting ${cut(unknown)}`,
    );
  }
  return output;
}

export interface Opened {
  lab: Lab;
  view?: string;
}

/** Reads what `fileText` or `storedText` wrote. */
export function readText(text: string): Opened {
  const saved = parseJson(text);
  if (!isObject(saved) || saved.format !== FORMAT) throw new Unreadable("is not a saved lab");
  if (typeof saved.version === "number" && saved.version > VERSION) throw newer();
  if (saved.version !== VERSION) throw new Unreadable("is damaged: it names no version");
  const view = typeof saved.view === "string" ? /^\w{1,24}$/.exec(saved.view)?.[0] : undefined;
  return { lab: checkedLab(saved.lab), view };
}

export async function readFile(file: File): Promise<Opened> {
  if (file.size > MAX_BYTES) throw tooLarge();
  // Unlike `file.text()`, a FileReader follows a UTF-16 byte-order mark.
  const reader = new FileReader();
  await new Promise((resolve) => {
    reader.onloadend = resolve;
    reader.readAsText(file);
  });
  if (reader.error) throw new Unreadable("could not be read");
  return readText(reader.result as string);
}

/** What to tell the reader when `what`, such as "This link", could not be opened. */
export function refusal(what: string, error: unknown): string {
  if (!(error instanceof Unreadable)) throw error;
  return `${what} ${error.message}. Your work is unchanged.`;
}
