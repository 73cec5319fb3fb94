import { signal } from "@preact/signals";

/** The view's name in an address such as "#/learn" or "#/learn?…". */
export const viewOf = (hash: string) => /^#\/(\w+)/.exec(hash)?.[1] ?? "design";

/** What follows the "?". Some editors write each "&" as "&amp;". */
export const optionsOf = (hash: string) =>
  new URLSearchParams(/\?(.*)/.exec(hash)?.[1].replaceAll("&amp;", "&"));

/** Whether this is one view in another page's frame, which must leave stored work alone. */
export const embedded = optionsOf(location.hash).has("embed");

export const route = signal(viewOf(location.hash));

addEventListener("hashchange", () => {
  if (!embedded) route.value = viewOf(location.hash);
});

export function goTo(view: string): void {
  if (!embedded) location.hash = `#/${view}`;
}
