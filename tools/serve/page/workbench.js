// The attendee's page: the lists and lessons, the editor, and the result. This file lays those
// parts out, and has the steps that need several of them.
import { actionBar } from "./command/action_bar.js";
import { Commands } from "./command/commands.js";
import { Controls } from "./command/controls.js";
import { filesFor } from "./command/job_files.js";
import { shareSnippet } from "./command/snippets.js";
import { button, html, signButton } from "./common/dom.js";
import { tell } from "./common/messages.js";
import { onShortcut } from "./common/shortcuts.js";
import { ExerciseCard } from "./course/exercise_card.js";
import { SidePane } from "./course/side_pane.js";
import { taskText } from "./course/task_text.js";
import { Editor } from "./editor/editor.js";
import { FileActions } from "./editor/file_actions.js";
import { Tabs } from "./editor/tabs.js";
import { divider } from "./result/divider.js";
import { Pointing } from "./result/pointing.js";
import { ResultPane } from "./result/result_pane.js";
import { Runner } from "./result/runner.js";
import { openWrittenFiles } from "./result/written_files.js";
import { addFile } from "./work/copies.js";

/** @import { Action } from "./command/flags.js" */
/** @import { Answer, Exercise, Job } from "./common/protocol.js" */
/** @import { CourseProgress } from "./course/course_progress.js" */
/** @import { Session } from "./session/entrance.js" */
/** @import { Work } from "./work/work.js" */

export class Workbench {
  #panes = html("div", { id: "panes" });
  #widen = button("Widen", () => this.#setWide(!this.#panes.matches(".wide")), {
    title: "Hide or show the editor",
  });
  /** The subject of the result that is shown or awaited. */
  #started = "";
  #subject = "";
  #controls;
  #card;
  #pointing;
  #runner;

  /** @param {Session} session @param {Work} work @param {CourseProgress} progress */
  constructor(session, work, progress) {
    this.session = session;
    this.work = work;
    this.progress = progress;
    this.tabs = new Tabs(session, work);
    this.editor = new Editor(work, this.tabs);
    this.commands = new Commands(session, work, this.tabs);
    this.files = new FileActions(this);
    this.result = new ResultPane(this);
    this.side = new SidePane(this);
    this.#controls = new Controls(this);
    this.#card = new ExerciseCard(this);
    this.#pointing = new Pointing(this.editor, this.tabs, this.result.player);
    this.#runner = new Runner(session.server, (words) => this.result.showProgress(words));
    this.element = html("main", { id: "workbench" }, this.side.element, this.#panes);
    this.#layOut();
    this.commands.onChange.listen(() => this.#followSubject());
    this.#bindKeys();
  }

  /** Goes on where the user was. @returns {boolean} False at the first visit, which opens an example. */
  resume() {
    this.side.restore();
    if (this.tabs.restore()) return true;
    const { name } = this.session.info.catalog[0];
    this.openFromCatalog(name, this.tabs.sourceOf(name).path);
    this.commands.choose({ action: "lower" });
    return false;
  }

  /** @param {string} name A file or an effect. */
  open(name) {
    this.tabs.open(name);
    this.side.makeRoom();
    this.#goToEditor();
  }

  /** An example that was deleted comes back. @param {string} path */
  openExample(path) {
    this.open(this.work.has(path) ? path : addFile(this.work, path, this.session.info.examples[path]));
  }

  /** Opens the user's copy, which is made the first time. @param {string} effect @param {string} path */
  openFromCatalog(effect, path) {
    const original = this.tabs.effectOf(effect)?.files[path] ?? "";
    const copy = this.work.has(path) ? path : addFile(this.work, path, original);
    this.commands.suggest(copy, { compared: [effect, copy] });
    this.open(copy);
  }

  /** @param {Exercise} exercise */
  async openExercise(exercise) {
    if (!this.work.has(exercise.file)) await this.work.reset(exercise);
    this.open(exercise.file);
    this.commands.choose({ action: "check" });
    if (this.#started !== exercise.file) this.showTask(exercise);
  }

  /** @param {Exercise} exercise */
  showTask({ file }) {
    this.showInPlaceOfResult("What to do", taskText(file, this.work.text(file) ?? ""));
  }

  /**
   * A result names its command, and so it can stay. Whatever else stands there was about the last
   * subject.
   */
  #followSubject() {
    const { subject, exercise } = this.commands;
    if (subject === this.#subject) return;
    this.#subject = subject;
    if (this.#started) return;
    if (exercise) this.showTask(exercise);
    else this.result.clear();
  }

  /** @param {string} title @param {Node} content */
  showInPlaceOfResult(title, content) {
    this.#runner.abandon();
    this.#started = "";
    this.#pointing.reset([]);
    this.result.showOther(title, content);
  }

  /** Runs the command that the controls show. @param {Action} [action] */
  async start(action = this.commands.choices.action) {
    const hindrance = this.commands.hindrance(action);
    if (hindrance) return tell(hindrance);
    this.commands.choose({ action });
    if (action === "compare" && this.commands.choices.compared.length < 2) {
      this.#setWide(false);
      this.#controls.askForOperand();
      const advice = "Choose an effect or a file in the list under the editor, which says “Compare with…”.";
      return this.showInPlaceOfResult("Compare with what?", html("p", { class: "invitation" }, advice));
    }
    await this.run(this.commands.args(), action === "check" ? this.commands.exercise : undefined);
  }

  /** After a change of a control, the result follows, if the command is whole. */
  async startAgain() {
    const { action, compared } = this.commands.choices;
    if (action === "compare" ? compared.length > 1 : this.#started === this.commands.subject)
      await this.start();
  }

  /** @param {string[]} args @param {Exercise} [exercise] The one to check, if that is the command. */
  async run(args, exercise) {
    const { server } = this.session;
    const job = { args, files: filesFor(exercise ? [exercise.file] : args, this.work) };
    this.#started = this.commands.subject;
    this.result.showStarted(args);
    try {
      const answer = await this.#runner.run(async (signal) => {
        if (!exercise) return server.post("play", job, signal);
        await this.work.saveFiles(Object.keys(filesFor([exercise.file], this.work)));
        return server.post(`exercises/${exercise.name}/check`, {}, signal);
      });
      // A check judges what the server has when its request arrives, which may be a later text.
      if (answer) this.#show({ args, files: answer.judged ?? job.files }, answer);
    } catch (error) {
      this.#pointing.reset([]);
      this.result.showFailure(error, () => this.run(args, exercise));
      return;
    }
    if (exercise) await this.work.refresh();
  }

  /** @param {Job} job @param {Answer} answer */
  #show(job, answer) {
    const written = openWrittenFiles(this, job, answer.files);
    this.result.showAnswer(job, answer);
    // In a file that has changed since, an error's line would be some other line.
    const asRun = { ...job.files, ...answer.files };
    const marked = answer.errors.filter(({ path, line }) => line > 0 && this.work.text(path) === asRun[path]);
    this.editor.setProblems(marked);
    this.#pointing.reset([
      ...Object.entries(job.files).map(([path, text]) => ({ path, tab: path, text })),
      ...[...written].map(([path, tab]) => ({ path, tab, text: answer.files[path] })),
      ...job.args
        .filter((word) => this.tabs.effectOf(word))
        .map((tab) => ({ ...this.tabs.sourceOf(tab), tab })),
    ]);
  }

  /** @param {boolean} isWide */
  #setWide(isWide) {
    this.#panes.classList.toggle("wide", isWide);
    this.#widen.textContent = isWide ? "Show the editor" : "Widen";
  }

  #goToEditor() {
    this.#setWide(false);
    this.editor.focus();
  }

  #layOut() {
    const share = button("Share", () => shareSnippet(this), {
      id: "share",
      title: "Make a link to this code and its flags",
    });
    const editing = html(
      "section",
      { id: "editing", "aria-label": "Editor" },
      html(
        "div",
        { class: "tab-row" },
        this.tabs.element,
        signButton("+", "New file", () => this.files.create()),
      ),
      html(
        "div",
        { class: "action-row" },
        actionBar(this.commands, (action) => this.start(action)),
        share,
      ),
      this.editor.element,
      this.files.element,
      this.#controls.element,
    );
    this.result.header.append(this.#widen);
    const output = html("div", { id: "output" }, this.#card.element, this.result.element);
    this.#panes.append(editing, divider(this.#panes, this.session.store), output);
  }

  #bindKeys() {
    const scope = this.element;
    for (const action of /** @type {const} */ (["run", "lower", "compare", "port", "check"]))
      onShortcut(action, () => this.start(action), scope);
    onShortcut("again", () => this.start(), scope);
    onShortcut("hint", () => this.#card.showHint(), scope);
    onShortcut("editor", () => this.#goToEditor(), scope);
    onShortcut("result", () => this.result.focus(), scope);
    onShortcut("files", () => this.side.open("Files"), scope);
    onShortcut("create", () => this.files.create(), scope);
    onShortcut("save", () => this.work.save(), scope);
    this.result.player.onLeave.listen(() =>
      (this.#panes.matches(".wide") ? this.#widen : this.editor).focus(),
    );
  }
}
