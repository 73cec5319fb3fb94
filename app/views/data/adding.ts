/** Takes in files, and decides which scene each belongs to. */
import { signal } from "@preact/signals";
import { engine } from "../../engine";
import { messageOf } from "../../format";
import { notify } from "../../shell/messages";
import {
  change,
  type Desk,
  desk,
  earlier,
  emptyScene,
  type Scene,
  scene,
  Upload,
  undo,
} from "./desk";

type Kind = "map" | "world" | "legend" | "tracks" | "model";
type Sorted = Record<Kind, Upload[]>;

/** How many batches of files are being read. */
export const reading = signal(0);

const stem = ({ name }: Upload) => name.replace(/\.[^.]*$/, "").toLowerCase();
const byStem = (a: Upload, b: Upload) => stem(a).localeCompare(stem(b), "en", { numeric: true });
export const report = (error: unknown) => notify(messageOf(error), { kind: "error" });

async function whileReading(work: () => Promise<void>): Promise<void> {
  reading.value++;
  await work().catch(report);
  reading.value--;
}

export const addFiles = (files: File[]) =>
  whileReading(async () => {
    const sorted: Sorted = { map: [], world: [], legend: [], tracks: [], model: [] };
    for (const file of files) {
      try {
        await engine.call("data.check_size", { size: file.size, name: file.name });
        const upload = new Upload(file.name, new Uint8Array(await file.arrayBuffer()));
        sorted[await engine.call<Kind>("data.kind", { file: upload })].push(upload);
      } catch (error) {
        report(error instanceof DOMException ? `${file.name}: cannot be read as a file` : error);
      }
    }
    if (Object.values(sorted).flat().length > 0) place(sorted);
  });

export const addExample = () =>
  whileReading(async () => {
    const files = await engine.call<Record<string, Uint8Array>>("data.example");
    const [map, legend, walks] = Object.entries(files).map((file) => new Upload(...file));
    const example = { ...emptyScene(), example: true, map, legend, tracks: [walks] };
    change({ scenes: [example], selected: example.id });
  });

function place(sorted: Sorted): void {
  const [maps, tracks] = [sorted.map.sort(byStem), sorted.tracks.sort(byStem)];
  // The user's own files take the example's place. Tracks or a map alone join the scene on show.
  const replacing =
    [maps, tracks, sorted.legend, sorted.world].flat().length > 0 && scene.peek()?.example;
  const before = desk.peek().scenes.filter((each) => !(replacing && each.example));
  const current = replacing ? undefined : scene.peek();
  const fresh = () => ({ ...emptyScene(), legend: current?.legend ?? null });
  const completes = current && (maps.length === 0 || (!current.map && tracks.length === 0));
  const touched: Scene[] = Array.from({ length: Math.max(1, maps.length) }, (_, index) => {
    const base = index === 0 && completes ? current : fresh();
    const map = maps[index] ?? base.map;
    const last = index >= maps.length - 1;
    const added = tracks.slice(index, last ? undefined : index + 1);
    const others = base.tracks.filter(({ name }) => !added.some((file) => file.name === name));
    const world = sorted.world.find((file) => maps.length < 2 || stem(file) === stem(maps[index]));
    return {
      ...base,
      ...(map !== base.map && { ground: [], plan: [], ends: null }),
      map,
      tracks: [...others, ...added],
      world: world ?? base.world,
      legend: sorted.legend.at(-1) ?? base.legend,
    };
  }).filter(({ map, tracks, legend, world }) => map || tracks.length > 0 || legend || world);

  const waiting = (each: Scene) => !each.map && each.tracks.length === 0;
  const scenes = [
    ...before.map((each) => touched.find(({ id }) => id === each.id) ?? each),
    ...touched.filter(({ id }) => !before.some((each) => each.id === id)),
  ].filter((each) => !waiting(each) || touched.includes(each));
  const changes: Partial<Desk> = { scenes, selected: touched[0]?.id ?? null };
  if (replacing)
    Object.assign(changes, { column: null, value: null, cellSize: null, tab: "costs" });
  change({ ...changes, opened: sorted.model.at(-1) ?? desk.peek().opened });
  const lost = current?.ground.length && touched[0]?.id === current.id && maps.length > 0;
  if (lost) offerUndo("The map has taken the place of the one that you painted.");
}

/** The offer lapses with the next change, which is what undoing would then take back. */
export function offerUndo(text: string): void {
  const dismiss = notify(text, { action: { label: "Bring it back", run: undo } });
  const steps = earlier.peek();
  const stop = earlier.subscribe((now) => {
    if (now === steps) return;
    dismiss();
    stop();
  });
}
