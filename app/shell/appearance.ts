/** How this reader likes the page shown. None of it changes a number, so it is not in the lab. */
import { computed, effect, signal } from "@preact/signals";

function mediaSignal(query: string) {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

export const reducedMotion = mediaSignal("(prefers-reduced-motion: reduce)");

/** The ids of the controls that are left out, as an embedding page may ask. */
export const hiddenControls = signal<ReadonlySet<string>>(new Set());

const THEME_KEY = "trodden-theme";
const systemIsDark = mediaSignal("(prefers-color-scheme: dark)");
const chosen = signal<string | null>(null);

try {
  chosen.value = localStorage.getItem(THEME_KEY);
} catch {
  // Without storage the system's theme is followed.
}

export const theme = computed(() =>
  (chosen.value ? chosen.value === "dark" : systemIsDark.value) ? "dark" : "light",
);

/** Sets the theme for this visit alone, as an embedding page may ask. */
export function imposeTheme(name: "light" | "dark"): void {
  chosen.value = name;
}

export function switchTheme(): void {
  chosen.value = theme.value === "dark" ? "light" : "dark";
  try {
    localStorage.setItem(THEME_KEY, chosen.value);
  } catch {
    // The choice then lasts for this visit.
  }
}

const colors = new Map<string, string>();

effect(() => {
  document.documentElement.dataset.theme = theme.value;
  colors.clear();
});

/** A token's colour in the present theme, for a canvas. Anything else is taken as a CSS colour. */
export function colorOf(token: string): string {
  if (!colors.has(token)) {
    const style = getComputedStyle(document.documentElement);
    colors.set(token, style.getPropertyValue(`--${token}`) || token);
  }
  return colors.get(token) as string;
}

/** The same for SVG and styles, where it follows the theme by itself. */
export const cssColor = (token: string) =>
  /^[a-z][\w-]*$/.test(token) ? `var(--${token})` : token;
