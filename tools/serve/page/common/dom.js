// Building elements. A string only ever becomes a text node or an attribute's value, so nothing
// that a user or a job wrote can be markup.

/** @typedef {Node | string | false | null | undefined} Child The last three are left out. */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] One that is false or undefined is left out.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : `${value}`);
  }
  fill(element, children);
  return element;
}

/** @param {Child | Child[]} label @param {() => unknown} press @param {Attributes} [attributes] */
export function button(label, press, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, ...[label].flat());
  element.addEventListener("click", () => press());
  return element;
}

/**
 * A button that shows a sign, and says in words what it does.
 * @param {string} sign
 * @param {string} words
 * @param {() => unknown} press
 */
export function signButton(sign, words, press) {
  return button(sign, press, { class: "sign", title: words, "aria-label": words });
}

/**
 * Replaces the children. If one of them has the focus, it goes to the new element with the same
 * `data-id`.
 * @param {Element} element @param {Child[]} children
 */
export function fill(element, children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const id = focused?.getAttribute("data-id");
  element.replaceChildren(...children.flatMap((child) => child || []));
  if (!id) return;
  const successor = element.querySelector(`[data-id="${CSS.escape(id)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/**
 * Leaves the same text alone, so that a selection stays and a screen reader does not repeat it.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * A button that copies the text. It uses execCommand, since a page that came over plain HTTP has no
 * navigator.clipboard.
 * @param {() => string} text
 * @param {string} [label]
 */
export function copyButton(text, label = "Copy") {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text());
    event.preventDefault();
    event.stopPropagation();
  };
  const copy = () => {
    document.addEventListener("copy", supply, true);
    element.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
    document.removeEventListener("copy", supply, true);
    setTimeout(() => (element.textContent = label), 1500);
  };
  const element = button(label, copy, { "aria-live": "polite" });
  return element;
}
