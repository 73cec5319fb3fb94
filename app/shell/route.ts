import { signal } from "@preact/signals";

/** The view's name in an address such as "#/learn" or "#/learn?…". */
const named = () => /^#\/(\w+)/.exec(location.hash)?.[1] ?? "design";

export const route = signal(named());

addEventListener("hashchange", () => {
  route.value = named();
});

export function goTo(view: string): void {
  location.hash = `#/${view}`;
}
