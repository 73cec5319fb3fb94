/** Fetches the steps that a position calls for, replaying the run for any that were forgotten. */
import { engine, type Run } from "../engine";
import type { Edit, Position } from "../state/position";
import { History, type RunStep } from "./History";

interface Cursor<Step> {
  run: Run<Step>;
  /** The step at which this run began, and the one that it gives next. */
  origin: number;
  next: number;
  busy: boolean;
}

const QUICK_MS = 80;

export class Reel<Step extends RunStep> {
  readonly history = new History<Step>();
  /** The run's last step, once known. */
  last = Infinity;
  private cursor: Cursor<Step> | undefined;
  private quick = false;

  constructor(
    private name: string,
    private argsFor: (edit: Edit | undefined) => object,
  ) {}

  /**
   * The first and last step to fetch next, if any are missing. With `ahead`, a quick run is kept
   * one step beyond the position, so that Step has no wait.
   */
  missing({ step, reached }: Position, ahead: boolean): [from: number, to: number] | undefined {
    const known = this.history.summaries.length;
    const end = Math.min(Math.max(step + Number(ahead && this.quick), reached), this.last);
    if (step < known && !this.history.get(step)) return [step, step];
    return known <= end ? [known, end] : undefined;
  }

  /** Fetches one slice. Gives the newest step stored, or nothing if the run was dropped meanwhile. */
  async fetch(position: Position, [from, to]: [number, number]): Promise<number | undefined> {
    const edit = position.edits.findLast(({ step }) => step <= from);
    const nextEdit = position.edits.find(({ step }) => step > from)?.step ?? Infinity;
    const origin = edit?.step ?? 0;
    if (this.cursor?.origin !== origin || this.cursor.next > from) this.close();
    this.cursor ??= {
      run: engine.start(this.name, this.argsFor(edit)),
      origin,
      next: origin,
      busy: false,
    };
    const cursor = this.cursor;
    const began = performance.now();
    cursor.busy = true;
    const { steps, done } = await cursor.run.next(Math.min(to, nextEdit - 1) - cursor.next + 1);
    cursor.busy = false;
    if (cursor !== this.cursor) return undefined;
    this.quick = performance.now() - began < QUICK_MS;
    for (const step of steps) this.history.put(cursor.next++, step, position.step);
    if (done || steps.at(-1)?.last) {
      this.close();
      if (nextEdit !== cursor.next) this.last = cursor.next - 1;
    }
    return cursor.next - 1;
  }

  dropFrom(first: number): void {
    this.close();
    this.history.dropFrom(first);
    this.last = Infinity;
  }

  /** Abandons work in hand. An idle run is kept, so that going on needs no replay. */
  interrupt(): void {
    if (this.cursor?.busy) this.close();
  }

  close(): void {
    this.cursor?.run.close();
    this.cursor = undefined;
    this.quick = false;
  }
}
