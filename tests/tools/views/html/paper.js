// What a printer would get of a page. paper.hpp runs these functions in the browser.
"use strict";

/** The matches that are laid out, in shadow roots too. @param {string} selector @returns {Element[]} */
function shown(selector, root = document) {
  return [...root.querySelectorAll("*")].flatMap((element) => [
    ...element.matches(selector) && element.checkVisibility({visibilityProperty: true}) ? [element] : [],
    ...element.shadowRoot ? shown(selector, element.shadowRoot) : [],
  ]);
}

/** @param {string} selector @returns {string[]} */
function shownTexts(selector) {
  return shown(selector).map(({textContent}) => textContent);
}

/** Each element that hides some of its content, or that reaches past the paper's edge. @returns {string[]} */
function cutOff() {
  // A bar of the timeline has a label only if it fits, and a drawing clips itself. Text counts
  // as the content of its block.
  return shown("body *, .sheet *").filter((element) => {
    const style = getComputedStyle(element);
    if (element.closest("svg, .coroutines") || style.display === "inline") return false;
    const {left, right} = element.getBoundingClientRect();
    const isPane = element.matches(".lane, .stage, .listing, .memory, .cards, .reasons, .story, pre");
    return left < -1 || right > innerWidth + 1 ||
      ((isPane || style.overflowY !== "visible") && element.scrollHeight > element.clientHeight + 2) ||
      ((isPane || style.overflowX !== "visible") && element.scrollWidth > element.clientWidth + 2);
  }).map((element) => `${element.localName}#${element.id}.${element.className}`);
}

/** Badges apart, each element that is printed dark. @returns {string[]} */
function darkAreas() {
  return shown("body, body *, .sheet *").filter((element) => {
    const {backgroundColor, backgroundImage} = getComputedStyle(element);
    const [red, green, blue, alpha = 1] = backgroundColor.match(/[\d.]+/g).map(Number);
    const isDark = backgroundColor.startsWith("rgb") && alpha > 0.5 && red + green + blue < 200;
    return !element.matches(".badge") && (isDark || backgroundImage.includes("radial"));
  }).map((element) => `${element.localName}.${element.className}`);
}

globalThis.paper = {shown, shownTexts, cutOff, darkAreas};
