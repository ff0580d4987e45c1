// The reader's theme and text size. The browser keeps them for all of its reports, where it may: in
// a sandboxed frame, or with site data blocked, they last only until the page is left.
"use strict";

class Preferences {
  static leastZoom = 0.6;
  static mostZoom = 2.5;

  zoom = 1;

  constructor() {
    this.load();
  }

  /** @returns {void} */
  load() {
    try {
      this.applyTheme(localStorage.getItem("tracecmp.theme") ?? "");
      this.applyZoom(Number(localStorage.getItem("tracecmp.zoom")) || 1);
    } catch {
      // Storage is denied, so the page stays as it is.
    }
  }

  /** A change back to the system's theme makes the page follow the system again. @returns {void} */
  toggleTheme() {
    const wasDark = getComputedStyle(document.documentElement).colorScheme === "dark";
    const wasOfSystem = wasDark === matchMedia("(prefers-color-scheme: dark)").matches;
    const other = wasDark ? "light" : "dark";
    const theme = wasOfSystem ? other : "";
    this.applyTheme(theme);
    Preferences.save("tracecmp.theme", theme);
  }

  /** @param {number} zoom @returns {void} */
  setZoom(zoom) {
    this.applyZoom(zoom);
    Preferences.save("tracecmp.zoom", `${this.zoom}`);
  }

  /** @param {string} theme Any but "light" and "dark" is the system's. @returns {void} */
  applyTheme(theme) {
    document.documentElement.dataset.theme = theme;
  }

  /** @param {number} zoom @returns {void} */
  applyZoom(zoom) {
    this.zoom = clamp(zoom, Preferences.leastZoom, Preferences.mostZoom);
    document.documentElement.style.setProperty("--zoom", `${this.zoom}`);
  }

  /** @param {string} key @param {string} value @returns {void} */
  static save(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      // Storage is denied or full. The choice still holds for this visit.
    }
  }
}
