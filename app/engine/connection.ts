// One worker at a time: its status, the requests it owes an answer, and its replacement.
import { batch, signal } from "@preact/signals";
import type { ErrorKind, FromWorker, Reply, Request, Status, ToWorker } from "./protocol";
import { NO_SCRIPT } from "./protocol";

const STALL_MS = 4_000;
const SILENT_LOAD_MS = 60_000;

export class EngineError extends Error {
  constructor(
    readonly kind: ErrorKind,
    message: string,
  ) {
    super(message);
  }
}

interface Pending {
  /** Made anew for each worker that it is sent to. */
  request: () => Request;
  resolve: (value: unknown) => void;
  reject: (error: EngineError) => void;
}

export class Connection {
  readonly status = signal<Status>({ state: "loading", progress: 0 });
  /** Python has been at one request for seconds. */
  readonly stalled = signal(false);
  /** Counts the workers started. Whatever Python held is gone when it changes. */
  readonly starts = signal(0);
  private worker = this.spawn();
  private pending: Pending[] = [];
  private watchdog: number | undefined;

  constructor() {
    this.watch();
  }

  send(request: () => Request): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const status = this.status.peek();
      if (status.state === "failed") throw new EngineError("stopped", status.message);
      this.post({ request: request() });
      if (this.pending.push({ request, resolve, reject }) === 1) this.watch();
    });
  }

  /** Whether Python is now working on this request. */
  isAnswering(request: () => Request): boolean {
    return this.pending[0]?.request === request && this.status.peek().state === "ready";
  }

  /** Drops the request being worked on, and hands those behind it to a new worker. */
  restart(): void {
    const dropped = this.status.peek().state === "ready" ? this.pending.shift() : undefined;
    dropped?.reject(new EngineError("stopped", "The computation was stopped."));
    this.replaceWorker();
  }

  private replaceWorker() {
    this.stopWorker();
    this.worker = this.spawn();
    const waiting = this.pending.splice(0);
    batch(() => {
      this.status.value = { state: "loading", progress: 0 };
      this.starts.value++;
      for (const { request, resolve, reject } of waiting) this.send(request).then(resolve, reject);
    });
    this.watch();
  }

  private spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if ("reply" in data) this.settle(data.reply);
      else if (data.status.state === "failed") this.fail(data.status.message);
      else this.status.value = data.status;
      this.watch();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      const loading = this.status.peek().state === "loading";
      this.fail(loading ? NO_SCRIPT : `Python stopped: ${event.message}`);
    };
    const retry = this.status.peek().state === "failed";
    worker.postMessage({ base: document.baseURI, retry } satisfies ToWorker);
    return worker;
  }

  private post(message: ToWorker) {
    this.worker.postMessage(message);
  }

  private settle(reply: Reply) {
    const pending = this.pending.shift();
    if ("value" in reply) return pending?.resolve(reply.value);
    if (reply.trace) console.error(reply.trace);
    pending?.reject(new EngineError(reply.error, reply.message));
    // WebAssembly's memory never shrinks, so only a new worker gives it back.
    if (reply.error === "memory") this.replaceWorker();
  }

  private fail(message: string) {
    this.stopWorker();
    const waiting = this.pending.splice(0);
    this.status.value = { state: "failed", message };
    for (const { reject } of waiting) reject(new EngineError("stopped", message));
    this.watch();
  }

  private stopWorker() {
    this.worker.onmessage = this.worker.onerror = null;
    this.worker.terminate();
  }

  /** Starts the clock on the worker's next sign of life. */
  private watch() {
    clearTimeout(this.watchdog);
    this.stalled.value = false;
    if (this.status.peek().state === "loading") {
      const message = "Python did not start: nothing has arrived for a minute.";
      this.watchdog = window.setTimeout(() => this.fail(message), SILENT_LOAD_MS);
    } else if (this.pending.length > 0) {
      this.watchdog = window.setTimeout(() => {
        this.stalled.value = true;
      }, STALL_MS);
    }
  }
}
