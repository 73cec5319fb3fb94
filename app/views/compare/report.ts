/** What lab/compare.py sends, and the run that fetches it. */
import { useState } from "preact/hooks";
import { type Job, useJob } from "../../playback";

export interface Curve {
  series: { label: string; hue: number; dashed: boolean };
  x: Float64Array;
  mean: Float64Array;
  low: Float64Array;
  high: Float64Array;
}

export interface Chart {
  kind: "lines" | "bars" | "rows";
  title: string;
  x_label: string;
  y_label: string;
  x: (number | string)[];
  log_x: boolean;
  log_y: boolean;
  curves: Curve[];
  levels: { label: string; value: number }[];
}

export interface Report {
  finished: number;
  charts: Chart[];
  figures: { label: string; value: number; trials: number }[];
  /** One for each figure, once `fewest_trials` have finished. */
  verdicts: { ours: number; allowed: number; agrees: boolean }[];
  fewest_trials: number;
  other_parks: boolean;
}

/** Runs the study that `args` describe. Cancelling keeps the trials that had finished. */
export function useStudy(args: object | undefined) {
  const key = JSON.stringify(args);
  const [kept, setKept] = useState<{ key: string; report?: Report }>();
  if (kept && kept.key !== key) setKept(undefined);
  const cancelled = kept !== undefined && kept.key === key;
  const job: Job<Report> & { partial?: Report } = useJob(
    "compare.run",
    cancelled ? undefined : args,
  );
  const report = cancelled ? kept.report : (job.result ?? job.partial);
  return {
    report,
    error: job.error,
    cancelled,
    running: args !== undefined && !cancelled && !job.result && !job.error,
    cancel: () => setKept({ key, report }),
    restart: () => setKept(undefined),
  };
}
