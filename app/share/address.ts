/** Opens the lab in the address, and keeps the address and the stored work up to date. */
import { effect } from "@preact/signals";
import { notify } from "../shell/messages";
import { embedded, optionsOf, viewOf } from "../shell/route";
import { ownLab } from "../state/store";
import { startEmbed } from "./embed";
import { changes, refusal } from "./format";
import { MAX_LINK, pack, unpack } from "./link";
import { keepWork, openOver, resumeWork, tabHasWork, watchWork } from "./work";

/** Safari throws if the address is replaced more than about three times a second. */
const GAP_MS = 320;

let timer = 0;
let writtenAt = -Infinity;
let dragging = false;

function writeAddress(): void {
  const work = ownLab.peek();
  const packed = Object.keys(changes(work)).length > 0 ? pack(work) : "";
  const query = packed && packed.length <= MAX_LINK ? `?lab=${packed}` : "";
  const hash = `#/${viewOf(location.hash)}${query}`;
  if (hash === (location.hash || "#/design") && (!query || isOwn())) return;
  writtenAt = performance.now();
  history.replaceState(OWN, "", hash);
}

/** Tells an address that this tab wrote, met again by Back or a reload, from someone's link. */
const OWN = "written here";
const isOwn = () => history.state === OWN;

function write(): void {
  clearTimeout(timer);
  const wait = writtenAt + GAP_MS - performance.now();
  if (wait > 0) {
    setTimeout(writeUnlessDragging, wait);
    return;
  }
  keepWork();
  writeAddress();
}

function writeUnlessDragging(): void {
  if (!dragging) write();
}

function writeAtRest(): void {
  clearTimeout(timer);
  timer = window.setTimeout(writeUnlessDragging, GAP_MS);
}

async function openLink(): Promise<void> {
  const [packed, own] = [optionsOf(location.hash).get("lab"), isOwn()];
  if (packed === null) return;
  try {
    openOver({ lab: await unpack(packed) }, "The link’s lab", !own);
  } catch (error) {
    notify(refusal("This link", error), { kind: "error" });
  }
}

/** Puts the right lab in place. The page is first drawn after this. */
export async function startSharing(): Promise<void> {
  // Unlike hashchange, this comes at once, before a timer can write over the new address.
  addEventListener("popstate", async () => {
    if (embedded || optionsOf(location.hash).has("embed")) return location.reload();
    if (!isOwn()) await openLink();
    write();
  });
  if (embedded) return startEmbed();

  // The tab's storage is written as the page closes, so it can be ahead of the address.
  const reloaded = isOwn() && tabHasWork();
  resumeWork();
  watchWork();
  if (!reloaded) await openLink();
  write();

  effect(() => {
    ownLab.value;
    writeAtRest();
  });
  addEventListener("change", write);
  for (const type of ["pointerdown", "pointerup", "pointercancel", "contextmenu"]) {
    const follow = () => {
      dragging = type === "pointerdown";
      writeAtRest();
    };
    addEventListener(type, follow, { capture: true });
  }
  addEventListener("pagehide", () => keepWork());
  document.addEventListener("visibilitychange", () => keepWork());
}
