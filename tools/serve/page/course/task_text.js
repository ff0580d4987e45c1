// The comment that opens an exercise's file says what to do. It is written for a wide editor, so
// the page also shows it as prose.
import { html } from "../common/dom.js";
import { keysOf } from "../common/shortcuts.js";
import { colourCode } from "../editor/code_view.js";

/** What stands between backticks is code. @param {string} text */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** @param {string} text */
export const openingComment = (text) => text.match(/^(\/\/.*\n)*/)?.[0] ?? "";

/** Indented lines are code, and a blank line ends a paragraph. @param {string} path @param {string} text */
export function taskText(path, text) {
  const comment = openingComment(text).replace(/^\/\/ ?/gm, "");
  const blocks = (comment.match(/^ {4}.*(\n+ {4}.*)*|^.+(\n.+)*/gm) ?? []).map((block) => {
    if (!block.startsWith("    ")) return html("p", {}, ...prose(block.replace(/\n(?![-\d])/g, " ")));
    const code = html("pre", {}, block.replace(/^ {4}/gm, ""));
    colourCode(code, path.endsWith(".cs") || block.includes("yield return") ? "csharp" : "cpp");
    return code;
  });
  return html(
    "div",
    { class: "task" },
    ...blocks,
    html("small", {}, `When you are ready, press Check, or ${keysOf("again")}.`),
  );
}
