// A program has turns and events where an effect has frames and steps, and the page moves through
// it by event. This file changes the page's own words to suit the effect that is open.
"use strict";

/** For the tooltips and the labels of the controls. @type {Record<string, string>} */
const labelsOfProgram = {
  "Steps of this frame": "Events of this turn",
  "Previous step": "Previous event",
  "Next step": "Next event",
  "Previous frame": "Previous event",
  "Next frame": "Next event",
  "Frames a second": "Events a second",
  "Frame": "Turn",
};

/** What each node said as the page was written. @type {Map<Node, string>} */
const wordsOfEffect = new Map();

/** @param {Node} node @returns {string} */
function wordsAsWritten(node) {
  if (!wordsOfEffect.has(node)) wordsOfEffect.set(node, node.textContent ?? "");
  return wordsOfEffect.get(node) ?? "";
}

/** @param {Effect} effect @returns {void} */
function useWordsOf({movesByEvent}) {
  for (const element of document.querySelectorAll("[data-of-program]")) {
    const usual = wordsAsWritten(element);
    element.textContent = movesByEvent ? element.getAttribute("data-of-program") : usual;
  }
  for (const control of document.querySelectorAll("#steps, #steps > button, #buttons > *, #timeline")) {
    for (const attribute of [control.getAttributeNode("title"), control.getAttributeNode("aria-label")]) {
      if (!attribute) continue;
      // A tooltip ends with its key, in parentheses.
      const usual = wordsAsWritten(attribute);
      const [label] = usual.split(" (");
      attribute.value = movesByEvent ? usual.replace(label, labelsOfProgram[label] ?? label) : usual;
    }
  }
}
