// How the page shares out the window. The style sheets do most of it. These are the parts that they
// cannot, because they depend on the size of the text or on what is in the panes.
"use strict";

/** @returns {number} In pixels. */
function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** As on a phone, where the page scrolls from one lane to the next. @returns {boolean} */
function areLanesStacked() {
  return getComputedStyle(byId("lanes")).display === "grid";
}

/** Sets the classes that layout.css describes. @returns {void} */
function classifyWindow() {
  const isLow = innerHeight < 52 * rem();
  document.documentElement.classList.toggle("low", isLow);
  document.documentElement.classList.toggle("short", isLow && !areLanesStacked());
}

/**
 * Gives the memory the height that it needs, but leaves the code the larger part of a lane. With
 * large text, a card of a few fields still fits whole.
 * @param {number} memoryHeight In pixels. @returns {void}
 */
function shareHeight(memoryHeight) {
  const lanes = byId("lanes");
  const footer = byId("timeline").parentElement?.offsetHeight ?? 0;
  const room = innerHeight - lanes.offsetTop - footer;
  const most = areLanesStacked() ? 22 * rem() : Math.max(0.46 * room, 15 * rem());
  lanes.style.setProperty("--memory", `${Math.min(memoryHeight, most)}px`);
  // The footer covers the end of the window, so PgDn must go less far.
  document.documentElement.style.scrollPaddingBottom = `${footer}px`;
}
