/** Keeps the desk in this browser's own database. Each open tab has a desk to itself. */
import { effect, signal } from "@preact/signals";
import { createStore, delMany, getMany, keys, setMany } from "idb-keyval";
import { notify } from "../../shell/messages";
import { embedded } from "../../shell/route";
import { type Desk, desk, EMPTY_DESK, emptyScene, Upload } from "./desk";

const VERSION = 1;
const OWN_DESK = "trodden-desk";
const RELEASE_MS = 1500;

interface Kept {
  id: string;
  version: number;
  time: number;
  json: string;
}

type Files = Record<string, { name: string; data: Uint8Array }>;

/** Whether what was kept has been read, or found missing. */
export const restored = signal(false);

/** Takes a desk for as long as this page lives. Just after a reload, the old page may have it. */
function claim(id: string, options: LockOptions): Promise<boolean> {
  if (!navigator.locks) return Promise.resolve(true);
  return new Promise((resolve) => {
    navigator.locks
      .request(`${OWN_DESK}-${id}`, options, (lock) => {
        resolve(lock !== null);
        return lock && new Promise(() => {});
      })
      .catch(() => resolve(false));
  });
}

/** This tab's desk, or else the newest that no other tab has open, or else a new one. */
async function chooseDesk(kept: Kept[]): Promise<string> {
  const own = sessionStorage.getItem(OWN_DESK);
  const usable = kept.filter(({ version }) => version === VERSION);
  if (own && usable.some(({ id }) => id === own)) {
    if (await claim(own, { signal: AbortSignal.timeout(RELEASE_MS) })) return own;
  }
  for (const { id } of usable.sort((a, b) => b.time - a.time)) {
    if (await claim(id, { ifAvailable: true })) return id;
  }
  const fresh = emptyScene().id;
  await claim(fresh, {});
  return fresh;
}

function revive({ json }: Kept, files: Files): Desk {
  const kept: Desk = JSON.parse(json, (_, value) =>
    value?.upload
      ? new Upload(files[value.upload].name, files[value.upload].data, value.upload)
      : value,
  );
  const scenes = kept.scenes.map((scene) => ({ ...emptyScene(), ...scene }));
  return { ...EMPTY_DESK, ...kept, scenes };
}

function filesOf({ scenes, opened, fitted }: Desk): Files {
  const uploads = scenes.flatMap(({ map, world, legend, tracks }) => [
    map,
    world,
    legend,
    ...tracks,
  ]);
  const present = [...uploads, opened, fitted?.file].filter((file) => file instanceof Upload);
  return Object.fromEntries(present.map(({ id, name, data }) => [id, { name, data }]));
}

let warned = false;

function warn(): void {
  if (warned || desk.peek().scenes.length === 0) return;
  warned = true;
  notify(
    "This browser's storage is full or forbidden, so your files and painting will last only until this tab is closed or reloaded.",
    { kind: "error" },
  );
}

async function keep(): Promise<void> {
  const store = createStore("trodden-data", "desks");
  const ids = (await keys<string>(store)).filter((key) => !key.includes("/"));
  const records = await getMany<Kept>(ids, store);
  const id = await chooseDesk(records.filter((record) => record !== undefined));
  sessionStorage.setItem(OWN_DESK, id);
  const [own, ownFiles] = await getMany([id, `${id}/files`], store);
  if (own) desk.value = revive(own, ownFiles);
  let written = Object.keys(filesOf(desk.peek())).join();
  effect(() => {
    const files = filesOf(desk.value);
    const listing = Object.keys(files).join();
    const record: Kept = {
      id,
      version: VERSION,
      time: Date.now(),
      json: JSON.stringify(desk.value),
    };
    const changed: [string, unknown][] = listing === written ? [] : [[`${id}/files`, files]];
    written = listing;
    const writing = listing
      ? setMany([[id, record], ...changed], store)
      : delMany([id, `${id}/files`], store);
    writing.catch(() => {
      written = "";
      warn();
    });
  });
}

let started = false;

/** Brings back what was kept, the first time that the view is shown, and keeps every change. */
export function startKeeping(): void {
  if (started) return;
  started = true;
  (embedded ? Promise.resolve() : keep())
    .catch(() => effect(() => void (desk.value && warn())))
    .finally(() => {
      restored.value = true;
    });
}
