// The columns and the panes that the reader has hidden. Each leaves a button in the page's heading,
// which brings it back.
"use strict";

/** @type {Record<string, {label: string, key: string}>} */
const hidablePanes = {
  stage: {label: "stage", key: "V"},
  listing: {label: "code", key: "C"},
  memory: {label: "memory", key: "M"},
};

class HiddenParts {
  /** @type {Set<string>} By name, so that they stay hidden from one effect to the next. */
  lanes = new Set();
  /** @type {Set<string>} */
  panes = new Set();

  /** Hiding the last column brings them all back. @param {Lane[]} lanes @returns {void} */
  apply(lanes) {
    if (lanes.every(({name}) => this.lanes.has(name))) this.lanes.clear();
    for (const {name, element} of lanes) element.hidden = this.lanes.has(name);
    for (const pane of Object.keys(hidablePanes)) {
      document.documentElement.classList.toggle(`no-${pane}`, this.panes.has(pane));
    }
    const buttons = [
      ...lanes.map(({name}, index) => this.lanes.has(name) &&
        HiddenParts.drawButton(name, `${index + 1}`, () => player.toggleLane(index))),
      ...Object.entries(hidablePanes).map(([pane, {label, key}]) => this.panes.has(pane) &&
        HiddenParts.drawButton(label, key, () => player.togglePane(pane))),
    ].filter(Boolean);
    fill(byId("hidden-parts"), buttons.length > 0 ? ["Hidden:", ...buttons] : []);
  }

  /** @param {string} label @param {string} key @param {() => void} show @returns {HTMLElement} */
  static drawButton(label, key, show) {
    const button = titled(html("button", "", label), `Show it again (${key})`);
    button.addEventListener("click", show);
    return button;
  }

  /** @param {URLSearchParams} link @returns {void} */
  writeTo(link) {
    for (const name of this.lanes) link.append("hide", name);
    for (const pane of this.panes) link.append("without", hidablePanes[pane].label);
  }

  /** A link that hides nothing leaves things as they are. @param {URLSearchParams} link @returns {void} */
  readFrom(link) {
    if (!link.has("hide") && !link.has("without")) return;
    this.lanes = new Set(link.getAll("hide"));
    this.panes = new Set(Object.keys(hidablePanes).filter(
      (pane) => link.getAll("without").includes(hidablePanes[pane].label)));
  }
}
