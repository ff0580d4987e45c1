// The editor. It shows one file at a time, and keeps each file's cursor, scroll and undo history.
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  indentMore,
  isolateHistory,
} from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap } from "@codemirror/view";
import { Signal } from "../common/signal.js";
import { changeTo, codeView } from "./code_view.js";
import { litLines, setLight } from "./lit_lines.js";
import { positionOf, problemMarks, showProblems } from "./problems.js";

/** @import { StateEffect, TransactionSpec } from "@codemirror/state" */
/** @import { ViewUpdate } from "@codemirror/view" */
/** @import { Problem } from "../common/protocol.js" */
/** @import { Work } from "../work/work.js" */
/** @import { Light } from "./lit_lines.js" */
/** @import { Tabs } from "./tabs.js" */

/** Tab indents the selected lines, or else types spaces up to the next stop. @param {EditorView} view */
function indent(view) {
  const { state } = view;
  const { empty, head } = state.selection.main;
  if (!empty || state.readOnly) return indentMore(view);
  view.dispatch(state.replaceSelection(" ".repeat(4 - ((head - state.doc.lineAt(head).from) % 4))), {
    userEvent: "input",
  });
  return true;
}

const editing = [
  history(),
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  highlightActiveLineGutter(),
  keymap.of([
    { key: "Tab", run: indent, shift: indentLess },
    { key: "F8", run: nextDiagnostic },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
];

export class Editor {
  #view = new EditorView();
  element = this.#view.dom;
  /** The line under the mouse, or else the cursor's. @type {Signal<number>} */
  onPoint = new Signal();

  /** The name of the tab that the view shows. */
  #shown = "";
  /** The other tabs. @type {Map<string, {state: EditorState, scroll?: StateEffect<unknown>}>} */
  #hidden = new Map();
  #work;
  #tabs;

  /** @param {Work} work @param {Tabs} tabs */
  constructor(work, tabs) {
    this.#work = work;
    this.#tabs = tabs;
    tabs.onChange.listen(() => this.#show(tabs.current));
    work.onText.listen((path) => this.#follow(path));
    work.onPaths.listen(() => {
      for (const name of this.#hidden.keys()) if (!tabs.canOpen(name)) this.#hidden.delete(name);
    });
    this.element.addEventListener("mousemove", ({ clientY }) => {
      const { from } = this.#view.lineBlockAtHeight(clientY - this.#view.documentTop);
      this.onPoint.send(this.#view.state.doc.lineAt(from).number);
    });
    this.element.addEventListener("mouseleave", ({ relatedTarget }) => {
      // The player follows the mouse itself, and may already have lit a line.
      if (relatedTarget instanceof HTMLIFrameElement) return;
      if (this.#view.hasFocus) this.#pointAtCursor();
      else this.onPoint.send(0);
    });
  }

  focus() {
    this.#view.focus();
  }

  /** @param {{line: number, column: number}} place In the file that is shown. */
  goTo(place) {
    const anchor = positionOf(this.#view.state, place);
    this.#view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.focus();
  }

  /**
   * Replaces the problems of every file, and brings the first error into view.
   * @param {Problem[]} problems
   */
  setProblems(problems) {
    const paths = problems.map((it) => it.path).filter((path) => this.#work.has(path));
    for (const name of new Set([this.#shown, ...this.#hidden.keys(), ...paths]))
      this.#apply(name, (state) =>
        showProblems(
          state,
          problems.filter((it) => it.path === name),
        ),
      );
    const first = problems.find((it) => it.path === this.#shown && it.severity === "error");
    if (first) this.#reveal(first.line);
  }

  /** @param {Light} light @param {number} line In the file that is shown, or 0 for none. */
  light(light, line) {
    this.#view.dispatch({ effects: setLight.of({ light, line }) });
    // A run that plays by itself must not scroll the text away from someone who is typing.
    if (line > 0 && (light === "pointed" || !this.#view.hasFocus)) this.#reveal(line);
  }

  /** @param {number} line */
  #reveal(line) {
    const position = positionOf(this.#view.state, { line, column: 0 });
    this.#view.dispatch({ effects: EditorView.scrollIntoView(position, { yMargin: 60 }) });
  }

  /** @param {string} name */
  #show(name) {
    if (name === this.#shown) return;
    this.light("pointed", 0);
    this.light("current", 0);
    if (this.#tabs.canOpen(this.#shown))
      this.#hidden.set(this.#shown, { state: this.#view.state, scroll: this.#view.scrollSnapshot() });
    const { state, scroll } = this.#hidden.get(name) ?? { state: this.#newState(name) };
    this.#hidden.delete(name);
    this.#shown = name;
    this.#view.setState(state);
    this.#view.dispatch({ effects: scroll ?? EditorView.scrollIntoView(0) });
  }

  /** @param {string} name */
  #newState(name) {
    const { path, text } = this.#tabs.sourceOf(name);
    const listener = EditorView.updateListener.of((update) => this.#updated(update));
    const readOnly = EditorState.readOnly.of(!this.#work.has(name));
    return EditorState.create({
      doc: text,
      extensions: [problemMarks, codeView(path), editing, litLines, readOnly, listener],
    });
  }

  /** @param {ViewUpdate} update */
  #updated({ docChanged, selectionSet, transactions, state }) {
    if (docChanged && !transactions.some((it) => it.annotation(Transaction.remote)))
      this.#work.write(this.#shown, state.doc.toString());
    if (selectionSet) this.#pointAtCursor();
  }

  #pointAtCursor() {
    const { doc, selection } = this.#view.state;
    this.onPoint.send(doc.lineAt(selection.main.head).number);
  }

  /** Takes up a change that was made elsewhere, such as a reset. It can be undone. @param {string} path */
  #follow(path) {
    if (path !== this.#shown && !this.#hidden.has(path)) return;
    this.#apply(path, (state) => {
      const changes = changeTo(state, this.#work.text(path) ?? "");
      return changes && { changes, annotations: [Transaction.remote.of(true), isolateHistory.of("full")] };
    });
  }

  /** @param {string} name @param {(state: EditorState) => TransactionSpec | null} changeOf */
  #apply(name, changeOf) {
    if (name === this.#shown) {
      const change = changeOf(this.#view.state);
      if (change) this.#view.dispatch(change);
      return;
    }
    const { state, scroll } = this.#hidden.get(name) ?? { state: this.#newState(name) };
    const next = state.update(changeOf(state) ?? {});
    this.#hidden.set(name, { state: next.state, scroll: scroll?.map(next.changes) });
  }
}
