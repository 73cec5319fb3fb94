/**
 * Step, play and scrub through a Python generator.
 *
 * The position lives in the lab state and the steps follow from it, so a run can be restored from
 * a link or after a restart. A change of settings returns to step 0 and shows nothing old.
 */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { engine } from "../engine";
import { type Edit, MAX_EDITS, MAX_STEPS, type Position, START } from "../state/position";
import { type Field, labsOpened } from "../state/store";
import { problemOf } from "./answer";
import type { RunStep, Summary } from "./History";
import { Reel } from "./Reel";

interface Options {
  /** The generator, as "module.function". It yields step 0 first. */
  run: string;
  /** Its arguments, read from signals; undefined while there is nothing to run. */
  args: () => object | undefined;
  /** Changes whenever the arguments do. By default their JSON, which does not suit large files. */
  key?: () => unknown;
  position: Field<Position>;
  /** The further arguments of a run that starts afresh from an edit. By default `weights`. */
  edited?: (edit: Edit) => object;
  /** Steps, or phases, in a second of Play. */
  pace?: () => number;
  /** The number of phases that Step takes to get through one step. */
  phases?: () => number;
}

/** Make one at the top of a module, and call `usePlayback` in the view that shows it. */
export class Playback<Step extends RunStep> {
  /** The step on show and its number; undefined until there is one. */
  readonly shown = signal<{ index: number; step: Step }>();
  readonly current = computed(() => this.shown.value?.step);
  /** Every step so far, without its maps: the points of the curves. */
  readonly steps = signal<Summary<Step>[]>([]);
  readonly playing = signal(false);
  readonly busy = signal(false);
  readonly finished = signal(false);
  readonly cancelled = signal(false);
  readonly error = signal<string>();
  readonly position: Field<Position>;
  private reel: Reel<Step>;
  private viewers = 0;
  private fetching = false;
  private frame = 0;

  constructor(private options: Options) {
    const { run, args, position, edited = ({ values }) => ({ weights: values }) } = options;
    this.position = position;
    this.reel = new Reel(run, (edit) => ({ ...args(), ...(edit && edited(edit)) }));
    const key = computed(options.key ?? (() => JSON.stringify(args())));
    let was = { key: key.peek(), opened: labsOpened.peek(), edits: position.value.edits };
    effect(() => {
      const now = { key: key.value, opened: labsOpened.value, edits: position.value.edits };
      const before = was;
      was = now;
      engine.status.value;
      untracked(() => {
        if (now.opened !== before.opened) this.clear();
        else if (now.key !== before.key) this.reset(true);
        else this.followEdits(before.edits, now.edits);
        this.pump();
      });
    });
  }

  get phase(): number {
    return Math.min(this.position.value.phase, this.phases - 1);
  }

  private get phases(): number {
    return this.options.phases?.() ?? 1;
  }

  step(): void {
    this.pause();
    this.advance();
  }

  seek(step: number): void {
    this.pause();
    this.move({ step, phase: 0 });
  }

  reset(settingsChanged = false): void {
    batch(() => {
      if (settingsChanged) this.clear();
      this.pause();
      this.move(START);
    });
  }

  /** Starts afresh at the step on show with these values, dropping the steps after it. */
  edit(values: ArrayLike<number>): void {
    const step = this.shown.value?.index ?? this.position.value.step;
    const earlier = this.position.value.edits.filter((edit) => edit.step < step);
    if (earlier.length === MAX_EDITS) {
      this.error.value = `A run can be changed at no more than ${MAX_EDITS} steps. Reset it.`;
    } else {
      this.move({ step, reached: step, edits: [...earlier, { step, values: Array.from(values) }] });
    }
  }

  /** Drops the steps after the one on show, when arguments have changed that affect only those. */
  forgetLater(): void {
    const { step } = this.position.value;
    this.reel.dropFrom(step + 1);
    this.move({ reached: step });
  }

  play(): void {
    if (this.playing.value) return;
    if (this.finished.value) this.seek(0);
    this.playing.value = true;
    this.move({});
    let due = 0;
    const tick = (now: number) => {
      this.frame = requestAnimationFrame(tick);
      if (now < due || this.shown.value?.index !== this.position.value.step) return;
      // A few milliseconds' grace keeps a pace that matches the display from skipping frames.
      due = now + 1000 / (this.options.pace?.() ?? 4) - 4;
      if (this.finished.value) this.pause();
      else this.advance();
    };
    this.frame = requestAnimationFrame(tick);
  }

  pause(): void {
    cancelAnimationFrame(this.frame);
    this.playing.value = false;
  }

  /** Stops the step being computed, and stays at the last that was finished. */
  cancel(): void {
    const reached = Math.max(0, this.steps.value.length - 1);
    batch(() => {
      this.pause();
      this.move({ step: this.shown.value?.index ?? 0, reached });
      this.cancelled.value = true;
      this.reel.interrupt();
      this.busy.value = false;
    });
  }

  /** Steps are computed only while something is watching. Gives the function that stops. */
  watch(): () => void {
    this.viewers++;
    this.pump();
    return () => {
      if (--this.viewers > 0) return;
      this.pause();
      this.reel.interrupt();
    };
  }

  private advance(): void {
    const { step, reached } = this.position.value;
    if (this.phase < this.phases - 1) this.move({ phase: this.phase + 1 });
    else if (step >= Math.min(this.reel.last, MAX_STEPS)) this.pause();
    else this.move({ step: step + 1, phase: 0, reached: Math.max(reached, step + 1) });
  }

  private move(changes: Partial<Position>): void {
    this.cancelled.value = false;
    this.error.value = undefined;
    this.position.value = { ...this.position.value, ...changes };
  }

  private clear(): void {
    this.pause();
    this.reel.dropFrom(0);
    this.cancelled.value = false;
    this.shown.value = this.error.value = undefined;
    this.steps.value = [];
    this.finished.value = false;
  }

  private followEdits(before: Edit[], now: Edit[]): void {
    const changed = [...before, ...now].filter((e) => !before.includes(e) || !now.includes(e));
    if (changed.length === 0) return;
    this.reel.dropFrom(Math.min(...changed.map(({ step }) => step)));
    this.error.value = undefined;
  }

  /** Shows the wanted step, or on the way to it the `newest`. */
  private show(newest = -1): void {
    const { history, last } = this.reel;
    const position = this.position.value;
    if (last >= 0 && Math.max(position.step, position.reached) > last) {
      this.position.value = { ...position, step: Math.min(position.step, last), reached: last };
    }
    const { step: wanted, reached } = this.position.value;
    const onTheWay = newest < wanted && newest > (this.shown.value?.index ?? -1);
    const index = onTheWay && !history.get(wanted) ? newest : wanted;
    const step = history.get(index);
    if (!step) return;
    if (step !== this.shown.value?.step) this.shown.value = { index, step };
    const points = history.summaries.slice(0, Math.max(wanted, reached) + 1);
    if (points.at(-1) !== this.steps.value.at(-1)) this.steps.value = points;
    this.finished.value = index >= Math.min(last, MAX_STEPS) && this.phase === this.phases - 1;
  }

  private wanted(ahead: boolean): [number, number] | undefined {
    const able = this.viewers > 0 && engine.status.value.state !== "failed";
    if (!able || this.cancelled.value || this.error.value || !this.options.args()) return undefined;
    return this.reel.missing(this.position.value, ahead);
  }

  private async pump(): Promise<void> {
    this.settle();
    if (this.fetching) return;
    this.fetching = true;
    for (let range = this.wanted(true); range; range = this.wanted(true)) {
      try {
        this.settle(await this.reel.fetch(this.position.value, range));
      } catch (error) {
        this.reel.close();
        // A step that was fetched ahead fails only once it is asked for.
        if (this.wanted(false)) this.error.value = problemOf(error);
        if (this.error.value) this.pause();
        this.settle();
      }
    }
    this.fetching = false;
  }

  private settle(newest?: number): void {
    batch(() => {
      this.show(newest);
      this.busy.value = this.wanted(false) !== undefined;
    });
  }
}

/** Keeps a playback running for as long as the calling component shows it. */
export function usePlayback<Step extends RunStep>(playback: Playback<Step>, wanted = true) {
  useLayoutEffect(() => (wanted ? playback.watch() : undefined), [playback, wanted]);
  return playback;
}
