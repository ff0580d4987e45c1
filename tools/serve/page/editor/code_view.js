// What every view of code has: its language, its colours, and lines that wrap. The colours are in
// style/editor.css.
import { indentUnit, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { cpp, csharp } from "@codemirror/legacy-modes/mode/clike";
import { EditorState, RangeSetBuilder } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, lineNumbers } from "@codemirror/view";
import { highlightCode, tagHighlighter, tags } from "@lezer/highlight";
import { fill, html } from "../common/dom.js";

/** @import { StreamParser } from "@codemirror/language" */
/** @import { Extension } from "@codemirror/state" */

/**
 * As in the report, a name with a capital is coloured as a type, unless it is a member or is
 * called.
 * @param {StreamParser<unknown>} parser
 * @param {string[]} newerKeywords Those that the parser does not know.
 */
function languageOf(parser, newerKeywords) {
  return StreamLanguage.define({
    ...parser,
    token(stream, state) {
      const style = parser.token(stream, state);
      if (style !== "variable" && style !== "def") return style;
      if (newerKeywords.includes(stream.current())) return "keyword";
      const before = stream.string.slice(Math.max(stream.start - 4, 0), stream.start);
      const isType =
        /^[A-Z]/.test(stream.current()) &&
        !before.endsWith(".") &&
        (stream.peek() !== "(" || before === "new ");
      return isType ? "type" : "variable";
    },
  });
}

const languages = {
  cpp: languageOf(cpp, [
    "co_await",
    "co_return",
    "co_yield",
    "concept",
    "consteval",
    "constinit",
    "requires",
  ]),
  csharp: languageOf(csharp, ["nameof", "when"]),
};

const colours = tagHighlighter([
  { tag: [tags.keyword, tags.meta, tags.atom], class: "keyword" },
  { tag: tags.typeName, class: "type" },
  { tag: [tags.string, tags.number], class: "literal" },
  { tag: tags.comment, class: "comment" },
]);

/**
 * Colours the code that an element has as its text.
 * @param {Element} element
 * @param {keyof typeof languages} language
 */
export function colourCode(element, language) {
  const code = element.textContent ?? "";
  /** @type {(Node | string)[]} */
  const pieces = [];
  highlightCode(
    code,
    languages[language].parser.parse(code),
    colours,
    (text, kind) => pieces.push(kind ? html("span", { class: kind }, text) : text),
    () => pieces.push("\n"),
  );
  fill(element, pieces);
}

/** The rest of a wrapped line stands under its beginning, a little further in. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  /** @type {RangeSetBuilder<Decoration>} */
  const lines = new RangeSetBuilder();
  let from = 0;
  for (const text of doc.iterLines()) {
    const spaces = Math.min(text.search(/[^ ]|$/), 24);
    if (spaces > 0)
      lines.add(from, from, Decoration.line({ attributes: { style: `--indent: ${spaces}ch` } }));
    from += text.length + 1;
  }
  return lines.finish();
});

/** @param {string} path @returns {Extension} */
export function codeView(path) {
  return [
    path.endsWith(".cs") ? languages.csharp : languages.cpp,
    syntaxHighlighting(colours),
    indentUnit.of("    "),
    lineNumbers(),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    hangingIndent,
    EditorView.contentAttributes.of({ "aria-label": `Code of ${path}` }),
  ];
}

/**
 * The smallest single change that gives the state that text, so that the cursor and the scroll
 * stay.
 * @param {EditorState} state
 * @param {string} text
 */
export function changeTo(state, text) {
  const [old, next] = [state.doc.toString(), state.toText(text).toString()];
  if (old === next) return null;
  let from = 0;
  while (old[from] === next[from]) from++;
  let kept = 0;
  while (kept < Math.min(old.length, next.length) - from && old.at(-1 - kept) === next.at(-1 - kept)) kept++;
  return { from, to: old.length - kept, insert: next.slice(from, next.length - kept) };
}

/** @param {string} path @param {string} text @param {Extension} [more] */
export function readOnlyState(path, text, more = []) {
  return EditorState.create({ doc: text, extensions: [codeView(path), EditorState.readOnly.of(true), more] });
}
