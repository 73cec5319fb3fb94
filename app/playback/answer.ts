import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { EngineError, engine } from "../engine";
import { messageOf } from "../format";

/** What to tell the reader of an error. A stopped worker is no fault of the request's. */
export function problemOf(error: unknown): string | undefined {
  return error instanceof EngineError && error.kind === "stopped" ? undefined : messageOf(error);
}

export interface Answer<T> {
  value?: T;
  error?: string;
  /** The arguments have changed, and the answer to the newest is still to come. */
  pending: boolean;
}

/**
 * What a Python function gives for `args`; nothing is asked while they are undefined. Of a burst
 * of changes only the newest is solved, and a restarted worker is asked again.
 *
 * The last answer stays on show while the next is computed, but only within one `scope`: pass
 * whatever an old answer must not outlive, such as the park it belongs to. By default that is the
 * arguments themselves, compared as JSON.
 */
export function useAnswer<T>(name: string, args: object | undefined, scope?: unknown): Answer<T> {
  const ask = useMemo(() => engine.latest<T>(name), [name]);
  const key = args && name + JSON.stringify(args);
  const within = scope ?? key;
  const [got, setGot] = useState<Omit<Answer<T>, "pending"> & { key?: string; within?: unknown }>(
    {},
  );
  const [stops, setStops] = useState(0);
  const failed = engine.status.value.state === "failed";
  useLayoutEffect(() => {
    if (!args || failed) return;
    ask(args).then(
      (value) => value !== undefined && setGot({ value, key, within }),
      (error) => {
        const problem = problemOf(error);
        if (problem) setGot({ error: problem, key, within });
        else setStops((count) => count + 1);
      },
    );
  }, [key, within, failed, stops]);
  const fits = key !== undefined && got.within === within;
  return { ...(fits && { value: got.value, error: got.error }), pending: got.key !== key };
}

/** A value once it has stayed the same for a while, and undefined until then. */
export function useSettled<T>(value: T, milliseconds: number): T | undefined {
  const spell = useMemo(() => ({ value }), [value]);
  const [settled, setSettled] = useState<{ value: T }>();
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSettled(spell), milliseconds);
    return () => clearTimeout(timer);
  }, [spell, milliseconds]);
  return settled === spell ? value : undefined;
}
