// Modal dialogs. The browser keeps the focus inside one, closes it on Escape, and then gives the
// focus back.
import { button, copyButton, html, signButton } from "./dom.js";
import { sentenceOf } from "./server.js";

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
 * Asks for a file's name, until `use` has taken one.
 * @param {string} title @param {string} verb @param {string} suggestion
 * @param {(name: string) => Promise<string>} use If it fails, the dialog says why, and stays open.
 * @returns {Promise<string | null>} What `use` gave. Null if the user gave up.
 */
export async function askForName(title, verb, suggestion, use) {
  const input = html("input", {
    value: suggestion,
    spellcheck: "false",
    autocomplete: "off",
    required: true,
  });
  const fault = html("p", { class: "fault", role: "alert" });
  const closed = confirm(title, [html("label", { class: "field" }, "Name", input), fault], verb);
  input.setSelectionRange(suggestion.lastIndexOf("/") + 1, suggestion.lastIndexOf("."));
  /** @type {Promise<string | null> | null} */
  let attempt = null;
  input.form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (attempt) return;
    attempt = use(input.value.trim()).catch((error) => {
      fault.textContent = sentenceOf(error);
      return null;
    });
    if ((await attempt) === null) attempt = null;
    else input.closest("dialog")?.close();
  });
  await closed;
  return attempt;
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
