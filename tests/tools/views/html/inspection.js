// What the browser tests ask about a page as a whole. Page::open() adds this to it. Most functions
// give a list of faults, so that a test that fails says what is wrong.
"use strict";

/** @param {string} selector @returns {HTMLElement[]} Those that are drawn. */
function drawn(selector) {
  return [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
}

/** @returns {Text[]} */
function drawnTexts() {
  return drawn("body *").flatMap((element) => [...element.childNodes])
    .filter((node) => node instanceof Text && node.data.trim() !== "");
}

/**
 * The contrast of an element's text, as WCAG defines it. A canvas blends the backgrounds behind it.
 * @param {Element} element @param {CanvasRenderingContext2D} canvas @returns {number}
 */
function contrastOf(element, canvas) {
  const styles = [];
  for (let at = element; at; at = at.parentElement) styles.unshift(getComputedStyle(at));
  /** @param {string} color @param {number} opacity */
  const paint = (color, opacity = 1) => {
    Object.assign(canvas, {fillStyle: color, globalAlpha: opacity});
    canvas.fillRect(0, 0, 1, 1);
  };
  const luminance = () => [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3)
    .map((part) => part <= 10 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4)
    .reduce((sum, part, index) => sum + [0.2126, 0.7152, 0.0722][index] * part, 0.05);
  for (const {backgroundColor} of styles) paint(backgroundColor);
  const paper = luminance();
  paint(styles.at(-1).color, styles.reduce((product, {opacity}) => product * opacity, 1));
  const ink = luminance();
  return Math.max(ink / paper, paper / ink);
}

/** In both themes. The stage and the diagram are pictures, with no one colour behind their text. */
function lowContrasts() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
  const elements = new Set(drawnTexts().map((text) => text.parentElement).filter((it) => !it.closest(".stage, svg")));
  const {dataset} = document.documentElement;
  const chosen = dataset.theme ?? "";
  const faults = ["light", "dark"].flatMap((theme) => {
    dataset.theme = theme;
    return [...elements].map((element) => [element, contrastOf(element, canvas)])
      .filter(([, contrast]) => contrast < 4.5)
      .map(([element, contrast]) =>
        `${theme}: ${element.localName}.${element.className} has ${contrast.toFixed(2)}`);
  });
  dataset.theme = chosen;
  return [...new Set(faults)];
}

/** Code, a log and a value may have backticks of their own. @returns {string[]} */
function rawBackticks() {
  const texts = drawnTexts().filter((text) => !text.parentElement.closest(".listing, .stage, .fields, .printed"));
  return [...texts.map(({data}) => data), ...drawn("[title]").map(({title}) => title)]
    .filter((text) => text.includes("`"));
}

/** In pixels. @param {HTMLElement} code @returns {number} */
function startOfText(code) {
  const range = new Range();
  const text = document.createTreeWalker(code, NodeFilter.SHOW_TEXT, ({data}) =>
    data.trim() === "" ? NodeFilter.FILTER_SKIP : NodeFilter.FILTER_ACCEPT).nextNode();
  range.setStart(text, text.data.search(/\S/));
  range.setEndAfter(text);
  return range.getClientRects()[0].left;
}

/** Whether a line that is indented further than the one before begins further to the right. */
function keepsIndentation(listing) {
  const lines = [...listing.querySelectorAll(".line code")].filter((code) => code.textContent.trim() !== "")
    .map((code) => ({spaces: code.textContent.search(/\S/), left: startOfText(code)}));
  return lines.every(({spaces, left}, index) =>
    index === 0 || spaces > 16 || spaces < lines[index - 1].spaces + 4 || left >= lines[index - 1].left + 5);
}

/** @param {HTMLElement} listing @returns {number} */
function linesInView(listing) {
  return Math.floor(listing.clientHeight / parseFloat(getComputedStyle(listing).lineHeight));
}

/** What no size of window or of text may bring about. @returns {string[]} */
function layoutFaults() {
  const root = document.documentElement;
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const isCutOff = (lane) => lane.scrollHeight > lane.clientHeight + 1;
  return Object.entries({
    "the page is wider than the window": root.scrollWidth > root.clientWidth,
    "a button is outside the window": box("#speed").right > root.clientWidth || box("nav").right > root.clientWidth,
    "the timeline is narrow": box("#timeline").width < 0.45 * innerWidth,
    "the timeline is out of view": box("#timeline").bottom > innerHeight + 1 || box("#timeline").height < 24,
    "the footer takes a third of the window": box("footer").height > innerHeight / 3,
    "code has lost its indentation": !drawn(".listing").every(keepsIndentation),
    "code has under six lines": drawn(".listing").some((listing) => linesInView(listing) < 6),
    "a lane is cut off": drawn(".lane").some(isCutOff),
  }).filter(([, isSo]) => isSo).map(([fault]) => fault);
}

/** Whether every match lies within its nearest `pane`. There must be one. */
function inView(selector, pane) {
  const all = drawn(selector);
  return all.length > 0 && all.every((part) => {
    const inner = part.getBoundingClientRect();
    const outer = part.closest(pane).getBoundingClientRect();
    return inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1 &&
           inner.right <= Math.min(outer.right, innerWidth) + 1;
  });
}
