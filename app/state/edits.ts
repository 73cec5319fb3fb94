/** Changes to the lab that can be undone and redone. */
import { batch, effect, signal, untracked } from "@preact/signals";
import type { Lab } from "./schema";
import { borrowed, lab, labsOpened, ownLab, slice } from "./store";

const slices = {
  world: slice("world"),
  demonstrations: slice("demonstrations"),
  design: slice("design"),
};

/** New values for some fields. Undoing it restores those fields and leaves the others. */
export type Change = { [Name in keyof typeof slices]?: Partial<Lab[Name]> };

const MOST_KEPT = 200;
const EMPTY = { done: [] as Change[], undone: [] as Change[] };

const partsOf = (change: Change) => Object.entries(change) as [keyof Change, object][];

function reverseOf(change: Change): Change {
  const present = (name: keyof Change, fields: object) =>
    Object.fromEntries(Object.entries(lab.peek()[name]).filter(([key]) => key in fields));
  return Object.fromEntries(partsOf(change).map(([name, fields]) => [name, present(name, fields)]));
}

function apply(change: Change): void {
  for (const [name, fields] of partsOf(change)) slices[name].patch(fields);
}

export class Edits {
  private stacks = signal(EMPTY);
  private gesture: unknown;

  constructor() {
    // Another lab starts afresh, but the reader's own keeps its history through the lessons.
    let waiting: string | undefined;
    effect(() => {
      labsOpened.value;
      untracked(() => {
        const own = JSON.stringify(ownLab.value);
        if (!borrowed.value && own !== waiting) this.stacks.value = EMPTY;
        waiting = borrowed.value ? own : undefined;
        this.gesture = undefined;
      });
    });
  }

  get canUndo(): boolean {
    return this.stacks.value.done.length > 0;
  }

  get canRedo(): boolean {
    return this.stacks.value.undone.length > 0;
  }

  /** Changes made in a row with one `gesture` must set the same fields, and are undone as one. */
  make(change: Change, gesture: unknown = change): void {
    const reverse = reverseOf(change);
    if (JSON.stringify(reverse) === JSON.stringify(change)) return;
    batch(() => {
      if (gesture !== this.gesture) {
        const done = [...this.stacks.value.done, reverse].slice(-MOST_KEPT);
        this.stacks.value = { done, undone: [] };
      }
      this.gesture = gesture;
      apply(change);
    });
  }

  undo(): void {
    this.shift("done", "undone");
  }

  redo(): void {
    this.shift("undone", "done");
  }

  private shift(from: keyof typeof EMPTY, to: keyof typeof EMPTY): void {
    const stacks = this.stacks.value;
    const change = stacks[from].at(-1);
    if (!change) return;
    this.gesture = undefined;
    batch(() => {
      const moved = { [from]: stacks[from].slice(0, -1), [to]: [...stacks[to], reverseOf(change)] };
      this.stacks.value = { ...stacks, ...moved };
      apply(change);
    });
  }
}
