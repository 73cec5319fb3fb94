// A Python generator, read a slice at a time.
import type { Connection } from "./connection";
import type { Args, Request, Slice } from "./protocol";

// A closed run gets this long to finish its step before its worker is replaced.
const GRACE_MS = 2_000;

let runs = 0;

export class Run<Step> {
  private id = runs++;
  private made = 0;
  private done = false;
  private openedIn: number | undefined;
  private asking: (() => Request) | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private connection: Connection,
    private name: string,
    private args: Args,
  ) {}

  /**
   * At most `count` steps: as many as fit in one short slice of time, and at least one unless the
   * run is done. A closed run gives none. Runs are seeded, so one outlives a restart by replaying.
   */
  next(count = 1): Promise<Slice<Step>> {
    const slice = this.queue.then(() => this.ask(count));
    this.queue = slice.catch(() => {});
    return slice;
  }

  /** Frees the run, and cuts short a step that is taking long. */
  close(): void {
    if (this.done) return;
    this.done = true;
    if (this.openedIn === undefined) return;
    this.connection.send(() => ({ kind: "close", run: this.id })).catch(() => {});
    const { asking } = this;
    if (!asking) return;
    const timer = setInterval(() => {
      if (!this.asking) clearInterval(timer);
      else if (this.connection.isAnswering(asking)) this.connection.restart();
    }, GRACE_MS);
  }

  private async ask(count: number): Promise<Slice<Step>> {
    const nothing = { steps: [], done: true };
    if (this.done) return nothing;
    this.asking = () => {
      const { id: run, name, made } = this;
      if (this.done) return { kind: "close", run };
      const worker = this.connection.starts.peek();
      const args = this.openedIn === worker ? null : this.args;
      this.openedIn = worker;
      return { kind: "next", run, count, name, args, made };
    };
    try {
      const slice = (await this.connection.send(this.asking)) as Slice<Step>;
      if (this.done) return nothing;
      this.made += slice.steps.length;
      this.done = slice.done;
      return slice;
    } catch (error) {
      if (this.done) return nothing;
      this.openedIn = undefined;
      throw error;
    } finally {
      this.asking = undefined;
    }
  }
}
