// The keys that work anywhere on the page, and the dialog that lists them.
import { openDialog } from "./dialogs.js";
import { html } from "./dom.js";

const isMac = /Mac|iP/.test(navigator.platform);
const command = isMac ? "⌘" : "Ctrl";
// On a Mac, Option with a letter types a character, such as | on a French keyboard.
const chord = isMac ? "Ctrl+Shift" : "Alt+Shift";

const shortcuts = {
  again: { keys: `${command}+Enter`, does: "Do the blue button's action" },
  run: { keys: `${chord}+R`, does: "Run" },
  lower: { keys: `${chord}+L`, does: "Lower" },
  compare: { keys: `${chord}+C`, does: "Compare" },
  port: { keys: `${chord}+P`, does: "Port" },
  check: { keys: `${chord}+K`, does: "Check the exercise" },
  hint: { keys: `${chord}+H`, does: "Show the next hint" },
  editor: { keys: `${chord}+E`, does: "Go to the editor" },
  result: { keys: `${chord}+O`, does: "Go to the result" },
  files: { keys: `${chord}+F`, does: "Go to the list of files" },
  create: { keys: `${chord}+N`, does: "Make a new file" },
  save: { keys: `${command}+S`, does: "Save now, which also happens as you type" },
  help: { keys: "F1", does: "Show these keys" },
};

/** @typedef {keyof typeof shortcuts} Shortcut */

const otherKeys = [
  { keys: "Esc, then Tab", does: "Leave the editor, where Tab indents" },
  { keys: "Esc", does: "Leave the player, or close a dialog" },
  { keys: "F8", does: "Go to the next error" },
  { keys: `${command}+F`, does: "Find and replace" },
  { keys: `${command}+/`, does: "Comment the lines out, or back in" },
];

/** @param {Shortcut} name */
export const keysOf = (name) => shortcuts[name].keys;

/** As the table above spells it. @param {KeyboardEvent} event */
function spelled(event) {
  // Where the keyboard has no Latin letters, the key's place counts.
  const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
  const held = [
    event.metaKey && "⌘",
    event.ctrlKey && "Ctrl",
    event.altKey && "Alt",
    event.shiftKey && "Shift",
  ];
  return [...held.filter(Boolean), key.length === 1 ? key.toUpperCase() : key].join("+");
}

/** @param {Shortcut} name @param {() => unknown} action @param {HTMLElement} scope It must be in view. */
export function onShortcut(name, action, scope) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    if (!event.key || spelled(event) !== keysOf(name)) return;
    if (scope.hidden || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  };
  addEventListener("keydown", listener, true);
}

export function showKeys() {
  const rows = [...Object.values(shortcuts), ...otherKeys].flatMap(({ keys, does }) => [
    html("dt", {}, html("kbd", {}, keys)),
    html("dd", {}, does),
  ]);
  openDialog("Keys", [html("dl", { class: "keys" }, ...rows)]);
}
