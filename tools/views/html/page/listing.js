// One source file. Suspension point n has the same number and colour in every listing, and the
// lines at which coroutines are suspended are lit.
"use strict";

/**
 * A coroutine is suspended "here", and that is "fresh" if it got there in this frame. A machine
 * "will-resume" at a case. The current step "resumed" at a case, or after a yield.
 * @typedef {{line: number, kind: "here" | "fresh" | "will-resume" | "resumed"}} Mark
 */

class ListingView {
  /** @param {Source} source @param {number[]} [numbers] To show beside its lines, with 0 for none. */
  constructor(source, numbers) {
    this.source = source;
    this.numbers = numbers ?? source.lines.map((_, index) => index + 1);
    /** @type {number[][]} */
    this.shaded = [];
    this.lines = source.lines.map((spans, index) => this.drawLine(spans, index + 1));
    /** @type {Mark[]} */
    this.marks = [];
    /** The line that is kept in view. */
    this.focus = source.points[0] ?? 1;
    this.above = html("div", "hints above");
    this.below = html("div", "hints below");
    this.element = html("div", "listing");
    fill(this.element, this.lines.length > 0 ? [this.above, ...this.lines, this.below]
                                             : [html("p", "empty", "No source.")]);
    const digits = `${this.numbers.reduce((a, b) => Math.max(a, b), 10)}`.length;
    this.element.style.setProperty("--digits", `${digits}`);
    this.element.addEventListener("scroll", () => this.showHints());
  }

  /** @param {Span[]} spans @param {number} number */
  drawLine(spans, number) {
    const point = this.source.points.indexOf(number) + 1;
    const resumes = this.source.cases.indexOf(number) + 1;
    // Columns are narrow, so indentation is drawn narrower. A wrapped line hangs inside it.
    const indent = spans[0]?.[1].search(/[^ ]|$/) ?? 0;
    const code = html("code", "", html("span", "indent", " ".repeat(indent)), ...spans.map(
      ([kind, text], index) => html("span", kind, ...breakable(index === 0 ? text.slice(indent) : text))));
    code.style.setProperty("--indent", `${indent}`);
    for (const [at, note] of this.source.notes ?? []) {
      if (at !== number) continue;
      code.append(html("span", "allocates", note));
    }

    const gutter = point > 0
      ? titled(html("button", "point", `${point}`), `Go to the next stop at point ${point}`)
      : resumes > 0
        ? titled(html("span", "case", `${resumes}`), `The machine resumes here from point ${resumes}`)
        : html("span", "");
    const line = html("div", "line", html("span", "number-of-line", `${this.numbers[number - 1] || ""}`), gutter, code);
    if (point > 0) line.dataset.point = `${point}`;
    return inPointColor(line, point || resumes);
  }

  /** @param {Mark[]} marks */
  show(marks) {
    for (const {line, kind} of this.marks) this.lines[line - 1].classList.remove(kind, "here");
    this.marks = marks.filter(({line}) => line >= 1 && line <= this.lines.length);
    for (const {line, kind} of this.marks) {
      this.lines[line - 1].classList.add(kind, kind === "fresh" ? "here" : kind);
    }
    this.focus = this.marks.at(-1)?.line ?? this.focus;
  }

  /** @param {number[][]} ways The lines of each step. The last step's are kept in view. */
  shade(ways) {
    for (const line of this.shaded.flat()) this.lines[line - 1]?.classList.remove("shaded");
    this.shaded = ways;
    for (const line of ways.flat()) this.lines[line - 1]?.classList.add("shaded");
  }

  revealFocus() {
    const way = this.shaded.at(-1) ?? [];
    const [first, last] = [way[0], way.at(-1)].map((line) => this.lines[line - 1]);
    if (first && last) {
      const spare = this.element.clientHeight - (last.offsetTop + last.offsetHeight - first.offsetTop);
      this.element.scrollTop = first.offsetTop - Math.max(spare / 2, 0);
    } else {
      this.reveal(this.focus);
    }
    this.showHints();
  }

  /** At each edge, a button for every marked line that is out of view beyond it. */
  showHints() {
    const {scrollTop, clientHeight} = this.element;
    const paused = this.marks.filter(({kind}) => kind !== "will-resume");
    const numbers = [...new Set(paused.map(({line}) => line))].sort((a, b) => a - b);
    /** @param {number} number */
    const middle = (number) =>
      this.lines[number - 1].offsetTop + this.lines[number - 1].offsetHeight / 2 - scrollTop;
    fill(this.above, numbers.filter((n) => middle(n) < 0).map((n) => this.drawHint("▲", n)));
    fill(this.below, numbers.filter((n) => middle(n) > clientHeight).map((n) => this.drawHint("▼", n)));
  }

  /** @param {string} arrow @param {number} number */
  drawHint(arrow, number) {
    const what = this.lines[number - 1].classList.contains("here") ? "paused" : "resumed";
    const shown = this.numbers[number - 1];
    const hint = html("button", what, `${arrow} ${what}${shown ? ` at line ${shown}` : ""}`);
    hint.addEventListener("click", () => this.reveal(number));
    const {points, cases} = this.source;
    return inPointColor(hint, points.indexOf(number) + 1 || cases.indexOf(number) + 1);
  }

  /** Scrolls only if the line is near an edge, so that a loop stands still. @param {number} number */
  reveal(number) {
    const line = this.lines[number - 1];
    if (!line) return;
    const {scrollTop, clientHeight} = this.element;
    const place = (line.offsetTop + line.offsetHeight / 2 - scrollTop) / clientHeight;
    if (place < 0.2 || place > 0.75) {
      this.element.scrollTop = line.offsetTop + line.offsetHeight / 2 - clientHeight * 0.6;
    }
  }

  /** Outlines that point, as the pointer is over it in some listing. @param {number} point */
  link(point) {
    this.source.points.forEach((line, index) => {
      this.lines[line - 1]?.classList.toggle("linked", index + 1 === point);
    });
  }
}
