// The messages between the page and the worker. py/trodden/lab/bridge.py answers the requests.

/** Keyword arguments: JSON-like values, bytes as a Uint8Array, and other typed arrays. */
export type Args = object;

export type Request =
  | { kind: "call"; name: string; args: Args }
  // `name` and `args` open the run if this worker has not; it then skips the `made` steps.
  | { kind: "next"; run: number; count: number; name: string; args: Args | null; made: number }
  | { kind: "close"; run: number };

export interface Slice<Step> {
  steps: Step[];
  done: boolean;
}

/** Input that the library turned down, a lack of memory, a bug, or a worker that is gone. */
export type ErrorKind = "refused" | "memory" | "fault" | "stopped";

export type Reply = { value: unknown } | { error: ErrorKind; message: string; trace?: string };

export type Status =
  | { state: "loading" /** From 0 to 1. */; progress: number }
  | { state: "ready" }
  | { state: "failed"; message: string };

/**
 * The worker is first told the page's address, and whether the last one failed.
 * It answers requests in the order they come.
 */
export type ToWorker = { base: string; retry: boolean } | { request: Request };
export type FromWorker = { status: Status } | { reply: Reply };

export const NO_SCRIPT =
  "Python's script could not be loaded. Check the connection, then try again or reload the page.";
