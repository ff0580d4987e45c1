// Ties each line of code in a framed player to the line of the user's file that it stands for: a
// generated or a translated line to its origin, and any other to itself.
"use strict";

/** @typedef {{path: string, line: number}} SourceLine Line 0 stands for none. */

/** @type {SourceLine} */
const noLine = {path: "", line: 0};

/** Without "." and "..", as the editor has it. @param {string} path @returns {string} */
function plainPath(path) {
  /** @type {string[]} */
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** A program names its other files from the folder of its first. @param {Variant} variant @param {string} file */
function pathIn({source}, file) {
  return plainPath(file ? `${source.path}/../${file}` : source.path);
}

/** @param {Lane} lane @param {number} index Of a line of its listing. @returns {SourceLine} */
function originOf(lane, index) {
  const {source, numbers} = lane.listing;
  if (lane instanceof GeneratedLane) return {path: plainPath(lane.machine.path), line: numbers[index]};
  const translated = source.translatedFrom?.[index];
  if (translated) return {path: plainPath(translated[0]), line: translated[1]};
  const {variant} = lane;
  return {path: variant && source !== variant.source ? pathIn(variant, source.path) : plainPath(source.path), line: index + 1};
}

class SourceLinks {
  /** @type {WeakMap<Element, SourceLine>} Of each line that has one. */
  origins = new WeakMap();
  /** @type {WeakSet<ListingView>} */
  known = new WeakSet();
  pointed = noLine;

  /** @param {(place: SourceLine) => void} onPoint Called when the pointer or the focus comes to another line. */
  constructor(onPoint) {
    /** @param {Element | null} element */
    const point = (element) => {
      const place = (element && this.origins.get(element)) ?? noLine;
      if (place.line === this.pointed.line && place.path === this.pointed.path) return;
      this.pointed = place;
      this.light(place);
      onPoint(place);
    };
    const lanes = byId("lanes");
    for (const type of ["mouseover", "focusin"]) lanes.addEventListener(type, (event) => point(targetOf(event, ".line")));
    for (const type of ["mouseleave", "focusout"]) lanes.addEventListener(type, () => point(null));
    lanes.addEventListener("keydown", (event) => this.moveFocus(event));
  }

  /** Call it after each drawing, which may have made new listings. @returns {void} */
  adoptListings() {
    for (const lane of player.lanes) {
      const {listing} = lane;
      if (this.known.has(listing)) continue;
      this.known.add(listing);
      listing.lines.forEach((line, index) => {
        const origin = originOf(lane, index);
        if (origin.line > 0) this.origins.set(line, origin);
      });
      if (!(lane instanceof GeneratedLane) && !listing.source.translatedFrom) continue;
      // Tab comes to one line of such code, and the arrows go on from there.
      listing.lines.filter((line) => this.origins.has(line)).forEach((line, index) => {
        line.tabIndex = index === 0 ? 0 : -1;
      });
    }
  }

  /** @param {KeyboardEvent} event @returns {void} */
  moveFocus(event) {
    const direction = {ArrowUp: -1, ArrowDown: 1}[event.key];
    const from = event.target;
    if (!direction || event.shiftKey || !(from instanceof HTMLElement) || !from.matches(".line")) return;
    event.preventDefault();
    event.stopPropagation();
    const lines = /** @type {HTMLElement[]} */ ([...from.parentElement?.querySelectorAll(".line[tabindex]") ?? []]);
    const next = lines[lines.indexOf(from) + direction];
    if (!next) return;
    for (const line of lines) line.tabIndex = line === next ? 0 : -1;
    next.focus();
  }

  /** @param {SourceLine} place @returns {void} */
  light({path, line}) {
    for (const lit of document.querySelectorAll(".line.pointed")) lit.classList.remove("pointed");
    for (const {listing} of line > 0 ? player.lanes : []) {
      for (const element of listing.lines) {
        const origin = this.origins.get(element);
        if (origin?.line === line && origin.path === path) element.classList.add("pointed");
      }
    }
  }

  /** For a line that is pointed at in the editor: brings what it has become into view. @param {SourceLine} place */
  reveal(place) {
    for (const lane of player.lanes) {
      if (lane instanceof GeneratedLane && place.line > 0) SourceLinks.showMachineOf(place, lane);
    }
    this.adoptListings();
    this.pointed = noLine;
    this.light(place);
    for (const {listing} of player.lanes) {
      listing.reveal(listing.lines.findIndex(({classList}) => classList.contains("pointed")) + 1);
    }
  }

  /** @param {SourceLine} place @param {GeneratedLane} lane @returns {void} */
  static showMachineOf({path, line}, lane) {
    const machine = [lane.machine, ...lane.generated.machines].find(
      (one) => plainPath(one.path) === path && one.stages.at(-1)?.source.origins.includes(line));
    if (!machine || machine === lane.machine) return;
    lane.machine = machine;
    lane.draw();
    lane.mark();
    markScrollingPanes();
  }
}
