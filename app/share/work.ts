/** Keeps the reader's work through reloads, and safe when another lab is opened over it. */
import { effect, signal, untracked } from "@preact/signals";
import { notify } from "../shell/messages";
import { goTo, route } from "../shell/route";
import { labsOpened, openLab, ownLab } from "../state/store";
import { DEFAULT_LAB, type Opened, readText, storedText, Unreadable } from "./format";
import { entries, guardShelf, isStored, shelve } from "./shelf";

/** In the tab's own storage, which a reload keeps and no other tab sees. */
const TAB_KEY = "trodden-tab";
const VISITING = "visiting ";

export const DEFAULT_TEXT = storedText(DEFAULT_LAB);

/** The state as last kept. While `visiting`, it is an untouched link's and not on the shelf. */
let kept = { text: DEFAULT_TEXT, visiting: true };

/** Whether storage refused the last change. */
export const unstored = signal(false);

function keepInTab(): void {
  try {
    // If there is no room for the new state, the old one must not come back in its place.
    sessionStorage.removeItem(TAB_KEY);
    sessionStorage.setItem(TAB_KEY, (kept.visiting ? VISITING : "") + kept.text);
  } catch {
    // A reload then finds the lab in the address.
  }
}

function store(text: string, earlier?: string): void {
  const lasting = shelve(text, route.peek(), earlier);
  if (!lasting && !unstored.peek()) {
    notify(
      "This browser’s storage is full or forbidden. Your work is intact and the address holds it, but save it to a file before you close this tab.",
      { kind: "error" },
    );
  }
  unstored.value = !lasting;
  kept = { text, visiting: false };
  keepInTab();
}

/** Stores the work if it has changed. */
export function keepWork(work = ownLab.peek()): void {
  const text = storedText(work);
  if (text !== kept.text) store(text, kept.visiting ? undefined : kept.text);
}

function show({ lab, view }: Opened, visiting: boolean): void {
  kept = { text: storedText(lab), visiting };
  // This tells the effect in `watchWork` that the opening has been seen to.
  seen = undefined;
  openLab(lab);
  if (view && view !== route.peek()) goTo(view);
}

/** Opens a lab, and offers the way back to the work that it replaces. */
export function openOver(opened: Opened, what: string, visiting = false): void {
  keepWork();
  const before = { ...kept, lab: ownLab.peek(), view: route.peek() };
  const text = storedText(opened.lab);
  show(opened, visiting && !isStored(text));
  if (visiting) keepInTab();
  else store(text);
  if (before.visiting || before.text === text || before.text === DEFAULT_TEXT) return;
  const place = isStored(before.text)
    ? "under Save and share"
    : "until this tab is closed or reloaded";
  notify(`${what} is open. Your own lab is kept ${place}.`, {
    action: { label: "Back to my lab", run: () => openOver(before, "Your lab") },
  });
}

function tabText(): string | null {
  try {
    return sessionStorage.getItem(TAB_KEY);
  } catch {
    return null;
  }
}

export const tabHasWork = () => tabText() !== null;

/** Brings back this tab's work, or in a new tab the work last changed in this browser. */
export function resumeWork(): void {
  const text = tabText() ?? entries()[0]?.text;
  if (!text) return;
  const visiting = text.startsWith(VISITING);
  try {
    show({ lab: readText(visiting ? text.slice(VISITING.length) : text).lab }, visiting);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    notify(`The lab kept in this browser ${error.message}. It has been left as it is.`, {
      kind: "error",
    });
    return;
  }
  // Another tab may have moved on from this state while this one was unloaded.
  if (!visiting && !isStored(kept.text)) store(kept.text);
  keepInTab();
}

let seen: { opened: number; work: Opened["lab"] } | undefined;

export function watchWork(): void {
  guardShelf((text) => !kept.visiting && text === kept.text);
  // Whoever else opens a lab, the work before it stays on the shelf.
  effect(() => {
    const [before, now] = [seen, { opened: labsOpened.value, work: ownLab.value }];
    seen = now;
    if (!before || before.opened === now.opened) return;
    untracked(() => {
      keepWork(before.work);
      if (storedText(now.work) !== kept.text) kept = { ...kept, visiting: true };
    });
  });
}
