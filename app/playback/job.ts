import { useEffect, useState } from "preact/hooks";
import { engine } from "../engine";
import { problemOf } from "./answer";

export interface Job<T> {
  result?: T;
  /** From 0 to 1, where the job can tell. */
  progress?: number;
  error?: string;
}

/**
 * A long computation: a Python generator that yields `{progress}` as it goes and `{result}` last.
 * It leaves room for other requests, and is cancelled when `args` change or become undefined.
 */
export function useJob<T>(name: string, args: object | undefined): Job<T> {
  const key = args && name + JSON.stringify(args);
  const [job, setJob] = useState<Job<T> & { key?: string }>({});
  const [stops, setStops] = useState(0);
  const failed = engine.status.value.state === "failed";
  useEffect(() => {
    if (!args || failed || (job.key === key && job.result)) return;
    const run = engine.start<Job<T>>(name, args);
    const follow = async () => {
      for (let done = false; !done; ) {
        const slice = await run.next(Number.MAX_SAFE_INTEGER);
        if (slice.steps.length > 0) setJob({ ...slice.steps.at(-1), key });
        done = slice.done;
      }
    };
    follow().catch((error) => {
      const problem = problemOf(error);
      if (problem) setJob({ error: problem, key });
      else setStops((count) => count + 1);
    });
    return () => run.close();
  }, [key, failed, stops]);
  return key !== undefined && job.key === key ? job : {};
}
