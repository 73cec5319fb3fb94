// The page's way to Python. A name is "module.function" in py/trodden/lab/.
import { effect, type ReadonlySignal } from "@preact/signals";
import { Connection } from "./connection";
import type { Args, Status } from "./protocol";
import { Run } from "./run";

export { EngineError } from "./connection";
export type { Args, Slice, Status } from "./protocol";
export type { Run };

const connection = new Connection();

effect(() => {
  document.documentElement.dataset.engine = connection.status.value.state;
});

/** Calls a function. Calls made while Python loads wait for it. Rejects with an EngineError. */
function call<T>(name: string, args: Args = {}): Promise<T> {
  return connection.send(() => ({ kind: "call", name, args })) as Promise<T>;
}

/**
 * A caller with at most one request in Python and one waiting. A request that a newer one
 * replaces while it waits gives undefined. Answers come in the order asked.
 */
function latest<T>(name: string): (args?: Args) => Promise<T | undefined> {
  let newest = 0;
  let turn: Promise<unknown> = Promise.resolve();
  return (args) => {
    const mine = ++newest;
    const answer = turn.then(() => (mine === newest ? call<T>(name, args) : undefined));
    turn = answer.catch(() => {}).then(() => {});
    return answer;
  };
}

export const engine = {
  status: connection.status as ReadonlySignal<Status>,
  stalled: connection.stalled as ReadonlySignal<boolean>,
  restart: () => connection.restart(),
  call,
  latest,
  /** Opens a generator function as a run. Nothing is computed until its first `next`. */
  start: <Step>(name: string, args: Args = {}) => new Run<Step>(connection, name, args),
};

// For the browser's console, the tests and the benchmark.
Object.assign(globalThis, { troddenEngine: engine });

// The site is stored for use offline once Python is up, so that this never slows the start.
// Browsers refuse on plain HTTP and where storage is forbidden; the page then needs the network.
effect(() => {
  if (connection.status.value.state === "ready") storeSite().catch(() => {});
});

async function storeSite() {
  await navigator.serviceWorker.register("./service-worker.js");
}
