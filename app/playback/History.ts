/** A step as Python yields it. */
export interface RunStep {
  /** Everything as large as the map. Unlike the rest, it is kept only for recent steps. */
  maps?: object;
  /** Says that the run ends here, which otherwise shows only when another step is asked for. */
  last?: boolean;
}

export type Summary<Step> = Omit<Step, "maps">;

const MAP_BYTES = 32e6;

function bytesOf(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== "object" || value === null) return 8;
  return Object.values(value).reduce((sum: number, part) => sum + bytesOf(part), 0);
}

/** The steps of a run so far, within a fixed amount of memory for their maps. */
export class History<Step extends RunStep> {
  summaries: Summary<Step>[] = [];
  private whole = new Map<number, { step: Step; bytes: number }>();
  private bytes = 0;

  get(index: number): Step | undefined {
    return this.whole.get(index)?.step;
  }

  /** Stores a step, making room by forgetting the oldest maps other than those at `keep`. */
  put(index: number, step: Step, keep: number): void {
    const { maps, ...summary } = step;
    const bytes = bytesOf(maps);
    this.summaries[index] = summary;
    this.forget(index);
    this.whole.set(index, { step, bytes });
    this.bytes += bytes;
    for (const older of this.whole.keys()) {
      if (this.bytes <= MAP_BYTES) break;
      if (older !== keep && older !== index) this.forget(older);
    }
  }

  dropFrom(first: number): void {
    this.summaries = this.summaries.slice(0, first);
    for (const index of this.whole.keys()) if (index >= first) this.forget(index);
  }

  private forget(index: number): void {
    this.bytes -= this.whole.get(index)?.bytes ?? 0;
    this.whole.delete(index);
  }
}
