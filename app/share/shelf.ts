/**
 * The labs kept in this browser.
 *
 * No entry is ever overwritten or evicted. A tab adds its new state, then removes the one that it
 * came from, so two tabs that part ways leave two entries.
 */
import { signal } from "@preact/signals";

const PREFIX = "trodden-lab/";

export interface Entry {
  key: string;
  time: number;
  view: string;
  text: string;
}

/** What storage has refused. It lasts as long as the page. */
const refused = new Map<string, string>();

/** Counts the changes, in any tab, for those who show the list. */
export const shelfChanges = signal(0);

function stored(): [key: string, text: string][] {
  try {
    return Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

function entryOf([key, text]: [string, string]): Entry {
  const [, time, view] = key.split("/");
  return { key, time: Number(time) || 0, view, text };
}

/** Newest first. */
export const entries = () => [...stored(), ...refused].map(entryOf).sort((a, b) => b.time - a.time);

export const isStored = (text: string) => stored().some(([, held]) => held === text);

export function forget(key: string): void {
  if (!refused.delete(key)) localStorage.removeItem(key);
  shelfChanges.value++;
}

function put(key: string, text: string): boolean {
  shelfChanges.value++;
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    refused.set(key, text);
    return false;
  }
}

/** Keeps a lab in place of its earlier state. Tells whether it will outlast the page. */
export function shelve(text: string, view: string, earlier?: string): boolean {
  const outdated = entries().filter((entry) => entry.text === text || entry.text === earlier);
  const key = `${PREFIX}${Date.now()}/${view}/${Math.random().toString(36).slice(2, 8)}`;
  const lasting = put(key, text);
  for (const entry of outdated) if (lasting || refused.has(entry.key)) forget(entry.key);
  return lasting;
}

/** Puts back an entry that another tab has moved on from, while this tab still `holds` it. */
export function guardShelf(holds: (text: string) => boolean): void {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (!key?.startsWith(PREFIX)) return;
    shelfChanges.value++;
    if (oldValue && !newValue && holds(oldValue) && !isStored(oldValue)) put(key, oldValue);
  });
}
