// The compiler's errors and warnings in the editor: a mark in the gutter, a line under the word,
// and the message below its line.
import { forEachDiagnostic, lintGutter, setDiagnostics, setDiagnosticsEffect } from "@codemirror/lint";
import { StateField } from "@codemirror/state";
import { Decoration, EditorView, WidgetType } from "@codemirror/view";
import { html } from "../common/dom.js";

/** @import { EditorState, Range } from "@codemirror/state" */
/** @import { Problem } from "../common/protocol.js" */

class Message extends WidgetType {
  /** @param {string} severity @param {string} message */
  constructor(severity, message) {
    super();
    this.severity = severity;
    this.message = message;
  }

  /** @override @param {Message} other */
  eq(other) {
    return this.severity === other.severity && this.message === other.message;
  }

  toDOM() {
    return html(
      "div",
      { class: `line-message ${this.severity}` },
      html("span", {}, `${this.severity}: ${this.message}`),
    );
  }
}

/** One message for each line, which is its first error if it has any. @param {EditorState} state */
function messagesOf(state) {
  /** @type {Map<number, Message>} */
  const byLineEnd = new Map();
  forEachDiagnostic(state, ({ severity, message }, from) => {
    const end = state.doc.lineAt(from).to;
    const old = byLineEnd.get(end);
    if (!old || (old.severity !== "error" && severity === "error"))
      byLineEnd.set(end, new Message(severity, message));
  });
  /** @type {Range<Decoration>[]} */
  const widgets = [...byLineEnd].map(([end, widget]) =>
    Decoration.widget({ widget, block: true, side: 1 }).range(end),
  );
  return Decoration.set(widgets, true);
}

const lineMessages = StateField.define({
  create: () => Decoration.none,
  update: (messages, change) =>
    change.docChanged || change.effects.some((it) => it.is(setDiagnosticsEffect))
      ? messagesOf(change.state)
      : messages,
  provide: (field) => EditorView.decorations.from(field),
});

export const problemMarks = [lintGutter(), lineMessages];

/**
 * Column 0 is the line's first word.
 * @param {EditorState} state
 * @param {{line: number, column: number}} place
 */
export function positionOf({ doc }, { line, column }) {
  const { from, to, text } = doc.line(Math.min(Math.max(line, 1), doc.lines));
  return Math.min(from + (column > 0 ? column - 1 : text.search(/\S|$/)), to);
}

/**
 * A transaction that shows these in place of the earlier ones.
 * @param {EditorState} state
 * @param {Problem[]} problems
 */
export function showProblems(state, problems) {
  const diagnostics = problems.map((problem) => {
    const from = positionOf(state, problem);
    const lineEnd = state.doc.lineAt(from).to;
    const to = problem.column > 0 ? (state.wordAt(from)?.to ?? Math.min(from + 1, lineEnd)) : lineEnd;
    return { from, to, severity: problem.severity, message: problem.message };
  });
  return setDiagnostics(state, diagnostics);
}
