// The arrows, PgUp, PgDn, Home, End and Space both scroll and move the player. This file decides
// which. They scroll a pane that has the focus, or else the page while it has further to go. With
// Shift, or on the timeline, they always move the player.
"use strict";

/** What can scroll within the page, with its name for a screen reader. */
const paneLabels = {
  "#verdict": "Verdict",
  "#step-rows": "Steps",
  "#lanes": "Columns",
  ".listing": "Code",
  ".cards": "Memory",
  ".ledger": "Allocations",
  ".log": "Log",
  ".stage .text": "Text",
  ".states": "States",
  ".reasons": "Reasons",
  ".story": "Events",
};

/** @type {Record<string, {isVertical: boolean, isForward: boolean} | undefined>} */
const scrollKeys = {
  "ArrowLeft": {isVertical: false, isForward: false},
  "ArrowRight": {isVertical: false, isForward: true},
  "ArrowUp": {isVertical: true, isForward: false},
  "ArrowDown": {isVertical: true, isForward: true},
  "PageUp": {isVertical: true, isForward: false},
  "PageDown": {isVertical: true, isForward: true},
  "Home": {isVertical: true, isForward: false},
  "End": {isVertical: true, isForward: true},
  " ": {isVertical: true, isForward: true},
};

/** So that a key which is held down does not begin to move the player at the page's end. */
let lastKeyScrolled = false;

/** @param {Element} element @param {boolean} isVertical @returns {boolean} */
function overflows(element, isVertical) {
  return isVertical ? element.scrollHeight > element.clientHeight + 1
                    : element.scrollWidth > element.clientWidth + 1;
}

/** Lets a click or Tab give the focus to each pane that overflows, and to no other. @returns {void} */
function markScrollingPanes() {
  const panes = Object.entries(paneLabels).flatMap(([selector, label]) =>
    [...document.querySelectorAll(selector)].map(
      (pane) => ({pane, label, scrolls: overflows(pane, true) || overflows(pane, false)})));
  for (const {pane, label, scrolls} of panes) {
    pane.classList.toggle("scrolls", scrolls);
    if (scrolls) pane.setAttribute("tabindex", "0");
    else pane.removeAttribute("tabindex");
    if (scrolls && pane.matches("div")) Object.assign(pane, {role: "group", ariaLabel: label});
  }
}

/** Whether to leave this key to the browser, which scrolls with it. @param {KeyboardEvent} event */
function isForScrolling(event) {
  const way = scrollKeys[event.key];
  if (!way || event.shiftKey || document.activeElement === byId("timeline")) return false;
  const pane = document.activeElement?.closest(".scrolls");
  if (pane && overflows(pane, way.isVertical)) return true;
  if (!way.isVertical) return false;

  const {scrollTop, scrollHeight, clientHeight} = document.documentElement;
  const room = way.isForward ? scrollHeight - clientHeight - scrollTop : scrollTop;
  lastKeyScrolled = room > 1 || (event.repeat && lastKeyScrolled);
  return lastKeyScrolled;
}

/** Takes the focus from a pane or a button, so that the keys are the player's again. @returns {void} */
function releaseFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
