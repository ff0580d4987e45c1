// Short messages at the top of the window.
import { html, signButton } from "./dom.js";
import { sentenceOf } from "./server.js";

export const messages = html("div", { id: "messages", role: "log" });

/** @param {string} text @param {string} kind */
function add(text, kind) {
  for (const old of [...messages.children]) {
    if (old.firstChild?.textContent === text || old.matches(".passing")) old.remove();
  }
  const dismiss = signButton("×", "Dismiss", () => message.remove());
  const message = html("p", { class: kind }, html("span", {}, text), dismiss);
  messages.append(message);
  return message;
}

/** It goes away by itself. @param {string} text */
export function tell(text) {
  const message = add(text, "passing");
  setTimeout(() => message.remove(), 8000);
}

/** It stays until it is dismissed. @param {string} text */
export function warn(text) {
  add(text, "warning");
}

/** What the user asks for may fail at any await. This says why, wherever that was. */
export function warnOfFailures() {
  addEventListener("unhandledrejection", (event) => warn(sentenceOf(event.reason)));
}
