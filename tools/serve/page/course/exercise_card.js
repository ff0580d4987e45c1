// Above the result, while an exercise's file is open: its task, its hints, and its way out.
import { EditorView } from "@codemirror/view";
import { confirm } from "../common/dialogs.js";
import { button, fill, html } from "../common/dom.js";
import { tell } from "../common/messages.js";
import { keysOf } from "../common/shortcuts.js";
import { readOnlyState } from "../editor/code_view.js";
import { standingBadge } from "./standings.js";
import { prose } from "./task_text.js";

/** @import { Exercise } from "../common/protocol.js" */
/** @import { Workbench } from "../workbench.js" */

export class ExerciseCard {
  #top = html("div", { class: "top" });
  #hints = html("ol", { id: "hints", "aria-live": "polite" });
  #summary = html("summary", {}, "Hints");
  #fold = html("details", { open: true }, this.#summary, this.#hints);
  element = html(
    "section",
    { id: "exercise", "aria-label": "Exercise", hidden: true },
    this.#top,
    this.#fold,
  );
  /** All that the card shows. It is made anew only if that changes. */
  #shape = "";
  #isAsking = false;
  #bench;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
    bench.commands.onChange.listen(() => this.#update());
    bench.progress.onChange.listen(() => this.#update());
  }

  /** A double click must not give away two hints. */
  async showHint() {
    const { commands, session, work, progress } = this.#bench;
    const { exercise } = commands;
    if (!exercise || this.#isAsking) return;
    this.#fold.open = true;
    if (progress.of(exercise).hints.length >= exercise.hints) return tell("This exercise has no more hints.");
    this.#isAsking = true;
    try {
      await session.server.post(`exercises/${exercise.name}/hint`);
      await work.refresh();
    } finally {
      this.#isAsking = false;
    }
    this.#hints.lastElementChild?.scrollIntoView({ block: "nearest" });
  }

  #update() {
    const { commands, progress, session } = this.#bench;
    const { exercise } = commands;
    this.element.hidden = !exercise;
    if (!exercise) return;
    const { state, hints } = progress.of(exercise);
    const shape = JSON.stringify([exercise.name, state, hints]);
    if (shape === this.#shape) return;
    this.#shape = shape;

    const all = session.info.exercises;
    const index = all.indexOf(exercise);
    const next =
      state === "solved" && [...all.slice(index), ...all].find((it) => progress.of(it).state !== "solved");
    const hasHint = hints.length < exercise.hints;
    fill(this.#top, [
      html(
        "h2",
        {},
        html("small", {}, `Exercise ${index + 1} `),
        button(exercise.task, () => this.#bench.showTask(exercise), {
          title: "Show what to do",
          "data-id": "task",
        }),
      ),
      standingBadge(state),
      html(
        "span",
        { class: "buttons" },
        next &&
          button("Next exercise", () => this.#bench.openExercise(next), {
            class: "primary",
            "data-id": "next",
          }),
        button(
          hasHint ? `Hint ${hints.length + 1} of ${exercise.hints}` : "No more hints",
          () => this.showHint(),
          {
            "data-id": "hint",
            title: keysOf("hint"),
            "aria-disabled": `${!hasHint}`,
          },
        ),
        button("Reset", () => this.#reset(exercise), { "data-id": "reset" }),
        button("Solution", () => this.#showSolution(exercise), { "data-id": "solution" }),
      ),
    ]);
    this.#fold.hidden = hints.length === 0;
    const items = hints.map((hint) => html("li", {}, ...prose(hint)));
    if (items.map((it) => it.textContent).join("") !== this.#hints.textContent) fill(this.#hints, items);
  }

  /** @param {Exercise} exercise */
  async #reset(exercise) {
    const text =
      "The file goes back to how it began. Your version is kept as a backup, and Undo brings it back too.";
    if (!(await confirm(`Reset ${exercise.file}?`, [html("p", {}, text)], "Reset"))) return;
    const backup = await this.#bench.work.reset(exercise);
    tell(backup ? `Your version is kept as ${backup}.` : `${exercise.file} is as it began.`);
    this.#bench.editor.focus();
  }

  /** @param {Exercise} exercise */
  async #showSolution({ name, file }) {
    if (
      !(await confirm(
        "Show the solution?",
        [html("p", {}, "It appears beside your file, which stays as it is.")],
        "Show it",
      ))
    )
      return;
    const { text } = await this.#bench.session.server.get(`exercises/${name}/solution`);
    this.#bench.showInPlaceOfResult(
      `Solution of ${name}`,
      new EditorView({ state: readOnlyState(file, text) }).dom,
    );
  }
}
