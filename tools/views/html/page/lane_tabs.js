// A frame has room for one or two lanes. A row of buttons has them all, and showing one more hides
// the one that has been on show the longest.
"use strict";

class LaneTabs extends HiddenParts {
  /** In rem. */
  static narrowestLane = 22;

  /** @type {string[]} The names of the lanes on show, oldest first. */
  shown = [];

  /** @param {Lane} lane @returns {string} */
  static labelOf(lane) {
    const alike = player.lanes.filter((other) => other.constructor === lane.constructor);
    if (lane instanceof GeneratedLane && alike.length === 1) return "generated";
    return lane instanceof SequenceLane && alike.length === 1 ? "events" : lane.name;
  }

  /**
   * Generated code is wide, and the editor has its source, so it stands alone. Of several runs, two
   * that differ are shown: for programs their events, which have what they printed.
   * @param {Lane[]} lanes @param {Effect} effect @returns {Lane[]} The one that matters most is last.
   */
  static firstChoice(lanes, {variants, movesByEvent, divergences: [first]}) {
    const generated = lanes.find((lane) => lane instanceof GeneratedLane);
    if (generated) return [generated];
    if (variants.length === 1) return movesByEvent ? lanes : lanes.filter(({variant}) => variant);
    return (first ? [first.against, first.variant] : [0, variants.length - 1]).map((index) => {
      const at = lanes.findIndex(({variant}) => variant === variants[index]);
      return movesByEvent && lanes[at + 1] instanceof SequenceLane ? lanes[at + 1] : lanes[at];
    });
  }

  /** @override @param {Lane[]} lanes @returns {void} */
  apply(lanes) {
    const isFirst = this.shown.length === 0;
    const wanted = (isFirst ? LaneTabs.firstChoice(lanes, player.effect) : lanes.filter(({name}) => !this.lanes.has(name)))
      .map(({name}) => name);
    const fit = Math.max(1, Math.floor(innerWidth / (LaneTabs.narrowestLane * rem())));
    // The last one stays, when it is asked to go.
    if (wanted.length > 0) {
      this.shown = [...new Set([...this.shown.filter((name) => wanted.includes(name)), ...wanted])].slice(-fit);
    }
    this.lanes = new Set(lanes.map(({name}) => name).filter((name) => !this.shown.includes(name)));

    const bar = byId("hidden-parts");
    const focused = [...bar.children].findIndex((button) => button === document.activeElement);
    super.apply(lanes);
    const panes = [...bar.querySelectorAll("button")].slice(this.lanes.size);
    fill(bar, [...lanes.length > 1 ? lanes.map((lane, index) => this.drawTab(lane, index)) : [], ...panes]);
    bar.querySelectorAll("button")[focused]?.focus();
  }

  /** @param {Lane} lane @param {number} index @returns {HTMLElement} */
  drawTab(lane, index) {
    const tab = titled(html("button", "tab", LaneTabs.labelOf(lane)), `Show or hide ${lane.name} (${index + 1})`);
    tab.setAttribute("aria-pressed", `${this.shown.includes(lane.name)}`);
    tab.addEventListener("click", () => player.toggleLane(index));
    return tab;
  }
}
