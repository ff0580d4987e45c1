// Modal dialogs. The browser keeps the focus inside one, closes it on Escape, and then gives the
// focus back.
import { button, copyButton, html, signButton } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @param {string} title
 * @param {Child[]} children
 * @param {string} [kind] Its class.
 * @returns {HTMLDialogElement}
 */
export function openDialog(title, children, kind) {
  const dialog = html("dialog", { class: kind, "aria-label": title }, ...children);
  const close = signButton("×", "Close", () => dialog.close());
  dialog.prepend(html("header", {}, html("h2", {}, title), close));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title @param {Child[]} children @param {string} verb The button that says yes.
 * @returns {Promise<boolean>}
 */
export function confirm(title, children, verb) {
  const yes = html("button", { class: "primary", value: "yes", autofocus: true }, verb);
  const buttons = html(
    "footer",
    {},
    button("Cancel", () => dialog.close()),
    yes,
  );
  const dialog = openDialog(title, [html("form", { method: "dialog" }, ...children, buttons)]);
  dialog.querySelector("input")?.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/**
 * Asks for a file's name, until it has no fault.
 * @param {string} title @param {string} verb @param {string} suggestion
 * @param {(name: string) => string} faultOf Empty for a good name.
 * @returns {Promise<string | null>}
 */
export async function askForName(title, verb, suggestion, faultOf) {
  const input = html("input", {
    value: suggestion,
    spellcheck: "false",
    autocomplete: "off",
    required: true,
  });
  const fault = html("p", { class: "fault", role: "alert" });
  const answer = confirm(title, [html("label", { class: "field" }, "Name", input), fault], verb);
  input.setSelectionRange(suggestion.lastIndexOf("/") + 1, suggestion.lastIndexOf("."));
  input.form?.addEventListener("submit", (event) => {
    fault.textContent = faultOf(input.value.trim());
    if (fault.textContent) event.preventDefault();
  });
  return (await answer) ? input.value.trim() : null;
}

/**
 * A personal link. It is hidden until it is asked for, since the screen may be on a projector.
 * @param {string} link
 */
export function secretLink(link) {
  const hidden = "•".repeat(32);
  const text = html("code", {}, hidden);
  const toggle = button("Show", () => {
    const shows = text.textContent === hidden;
    text.textContent = shows ? link : hidden;
    toggle.textContent = shows ? "Hide" : "Show";
  });
  return html(
    "p",
    { class: "link" },
    text,
    copyButton(() => link),
    toggle,
  );
}
