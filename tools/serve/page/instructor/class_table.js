// The table of attendees against exercises. A refresh changes its cells in place, so the focus, the
// scroll and a selection stay where they are.
import { quoted } from "../command/shell.js";
import { button, html, setText } from "../common/dom.js";
import { signs } from "../course/standings.js";

/** @import { Attendee, Exercise } from "../common/protocol.js" */
/**
 * @typedef {{showCode(attendee: Attendee, exercise?: Exercise): unknown, newLink(attendee: Attendee):
 *   unknown}} RowActions
 */

/** A page that is open asks the server for something well within this time. */
const presentSeconds = 45;

/** @param {number | null} seconds */
function ago(seconds) {
  if (seconds === null) return "away";
  if (seconds < presentSeconds) return "now";
  return seconds < 3600 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

class Row {
  #seen = html("td", { class: "seen" });
  #solved = html("td", { class: "count" });
  #what = html("b");
  #error = html("span");
  #last;
  #cells;

  /** @param {Attendee} attendee @param {Exercise[]} exercises @param {RowActions} actions */
  constructor(attendee, exercises, actions) {
    this.attendee = attendee;
    const { name } = attendee;
    this.#cells = exercises.map((exercise) => {
      const [sign, hints] = [html("i"), html("sub")];
      const cell = button([sign, hints], () => actions.showCode(this.attendee, exercise), {
        class: "standing",
        "data-exercise": exercise.name,
      });
      return { exercise, cell, sign, hints };
    });
    this.#last = button([this.#what, this.#error], () => actions.showCode(this.attendee));
    this.element = html(
      "tr",
      {},
      html(
        "th",
        { scope: "row" },
        button(html("bdi", {}, name), () => actions.showCode(this.attendee), {
          title: `Show the code of ${name}`,
        }),
      ),
      this.#seen,
      ...this.#cells.map(({ cell }) => html("td", { class: "mark" }, cell)),
      this.#solved,
      html("td", { class: "last" }, this.#last),
      html(
        "td",
        { class: "relink" },
        button("New link", () => actions.newLink(this.attendee), { "aria-label": `New link for ${name}` }),
      ),
    );
    for (const it of this.element.querySelectorAll("button")) it.tabIndex = -1;
  }

  /** @param {Attendee} attendee */
  update(attendee) {
    const { name, seen, last, progress } = (this.attendee = attendee);
    setText(this.#seen, ago(seen));
    this.element.classList.toggle("away", ago(seen) !== "now");
    for (const { exercise, cell, sign, hints } of this.#cells) {
      const {
        state,
        error,
        hints: count,
      } = progress[exercise.name] ?? { state: "not started", error: "", hints: 0 };
      cell.dataset.standing = state;
      cell.classList.toggle("latest", last?.exercise === exercise.name);
      const facts = [`${name}, ${exercise.name}: ${state}`, count > 0 && `Hints: ${count}`, error];
      cell.title = cell.ariaLabel = facts.filter(Boolean).join(". ");
      setText(sign, signs[state]);
      setText(hints, count ? `${count}` : "");
    }
    setText(this.#solved, `${Object.values(progress).filter((it) => it.state === "solved").length}`);
    const what = last ? last.exercise || quoted(last.args) : "";
    setText(this.#what, what);
    setText(this.#error, last?.error ? ` ${last.error}` : "");
    this.#last.title = this.#last.ariaLabel = last ? `${what} ${last.error}` : "Nothing run yet";
  }
}

export class ClassTable {
  #body = html("tbody");
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #totals;
  #exercises;
  #actions;

  /** @param {Exercise[]} exercises @param {RowActions} actions */
  constructor(exercises, actions) {
    this.#exercises = exercises;
    this.#actions = actions;
    this.#totals = exercises.map(() => html("td", { class: "mark" }));
    /** @param {string} text @param {string} kind */
    const heading = (text, kind) => html("th", { scope: "col", class: kind }, text);
    const names = exercises.map(({ name, task }, index) =>
      html(
        "th",
        { scope: "col", class: "mark", title: `${name}: ${task}` },
        html("span", { class: "slanted" }, name),
        `${index + 1}`,
      ),
    );
    this.element = html(
      "table",
      { id: "class-table", "aria-label": "Attendees against exercises" },
      html(
        "thead",
        {},
        html(
          "tr",
          {},
          heading("Attendee", "name"),
          heading("Seen", "seen"),
          ...names,
          heading("Solved", "count"),
          heading("Last run, and its error", "last"),
          html("td", { class: "relink" }),
        ),
      ),
      this.#body,
      html(
        "tfoot",
        {},
        html(
          "tr",
          {},
          html("th", { scope: "row", colspan: 2 }, "Solved by"),
          ...this.#totals,
          html("td", { colspan: 3 }),
        ),
      ),
    );
    this.#body.addEventListener("keydown", (event) => this.#moveFocus(event));
    this.#body.addEventListener("focusin", ({ target }) => this.#makeTabStop(target));
  }

  /** A newcomer's row goes to the end, so that no row moves under the mouse. @param {Attendee[]} attendees */
  update(attendees) {
    for (const [id, row] of this.#rows) {
      if (attendees.some((it) => it.id === id)) continue;
      row.element.remove();
      this.#rows.delete(id);
    }
    for (const attendee of attendees) {
      const row = this.#rows.get(attendee.id) ?? new Row(attendee, this.#exercises, this.#actions);
      if (!this.#rows.has(attendee.id)) this.#body.append(row.element);
      this.#rows.set(attendee.id, row);
      row.update(attendee);
    }
    this.#exercises.forEach(({ name }, index) =>
      setText(
        this.#totals[index],
        `${attendees.filter((it) => it.progress[name]?.state === "solved").length}`,
      ),
    );
    if (!this.#body.querySelector("[tabindex='0']")) this.#makeTabStop(this.#body.querySelector("button"));
  }

  /**
   * The table is one stop of the Tab key, and the arrows move inside it.
   * @param {EventTarget | null} target
   */
  #makeTabStop(target) {
    this.#body.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    if (target instanceof HTMLElement) target.tabIndex = 0;
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!step) return;
    event.preventDefault();
    const grid = [...this.#body.rows].map((row) => [...row.querySelectorAll("button")]);
    const row = grid.findIndex((buttons) => buttons.some((it) => it === event.target));
    const column = grid[row].findIndex((it) => it === event.target);
    grid[row + step[0]]?.[column + step[1]]?.focus();
  }
}
