// The theme: the URL's, or else the system's. Its colours are in styles/theme.css.

import { computed, signal } from "@preact/signals";
import { view } from "../data/view.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(system.matches);
system.addEventListener("change", () => (systemIsDark.value = system.matches));

export const themeName = computed(() => view.theme.value || (systemIsDark.value ? "dark" : "light"));

/** Dress the page in a theme, and give what the canvas needs of it. */
export function wear(name) {
  document.documentElement.dataset.theme = name;
  const style = getComputedStyle(document.documentElement);
  const parts = ["canvas", "text", "muted", "note", "font"];
  return Object.fromEntries(parts.map((part) => [part, style.getPropertyValue(`--${part}`)]));
}

themeName.subscribe(wear);
