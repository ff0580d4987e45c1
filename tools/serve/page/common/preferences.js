// The theme and the size of the text, which the browser keeps for every class.
import { html, signButton } from "./dom.js";
import { Signal } from "./signal.js";
import { Store } from "./store.js";

const store = new Store("tracecmp/preferences");
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const zooms = [0.85, 1, 1.15, 1.3, 1.5, 1.75, 2];

/** Empty while the page follows the system. */
let chosenTheme = store.get("theme", "");
let zoom = store.get("zoom", 1);

export const onPreferences = new Signal();

const systemTheme = () => (systemIsDark.matches ? "dark" : "light");
export const theme = () => chosenTheme || systemTheme();

export function applyPreferences() {
  document.documentElement.dataset.theme = chosenTheme;
  document.documentElement.style.setProperty("--zoom", `${zoom}`);
  onPreferences.send();
}
systemIsDark.addEventListener("change", applyPreferences);

/** A change back to the system's theme makes the page follow the system again. */
function toggleTheme() {
  const other = theme() === "dark" ? "light" : "dark";
  chosenTheme = other === systemTheme() ? "" : other;
  store.set("theme", chosenTheme);
  applyPreferences();
}

/** @param {number} step */
function stepZoom(step) {
  zoom = zooms[zooms.indexOf(zoom) + step] ?? zoom;
  store.set("zoom", zoom);
  applyPreferences();
}

export function preferenceButtons() {
  return html(
    "span",
    { class: "group" },
    signButton("A−", "Smaller text", () => stepZoom(-1)),
    signButton("A+", "Larger text", () => stepZoom(1)),
    signButton("◐", "Switch between the light and the dark theme", toggleTheme),
  );
}
