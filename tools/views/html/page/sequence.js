// A variant's events as a sequence diagram. Time runs downwards. Each coroutine has an upright line
// for as long as it lives, and the first line is the code outside them all. An arrow passes control
// from one line to another, and a dashed one gives it back.
"use strict";

/**
 * @typedef {object} StoryRow
 * @property {"event" | "library" | "values" | "printed" | "error" | "fold"} kind
 * @property {number} frame
 * @property {number} step In a program: the step that it belongs to, from 1.
 * @property {string} text
 * @property {number} depth
 * @property {string} [who] The rest are an event's.
 * @property {string} [line]
 * @property {number} [column] That of its coroutine. The outside has 0.
 * @property {number} [from] The column from which control comes to the coroutine.
 * @property {number} [back] The column to which the coroutine gives control back.
 * @property {number} [lastRow] Of a coroutine's first event: the index of the row where its line ends.
 */

class SequenceLane {
  /** In the drawing's own units. sequence.css makes a row of text as high as one of these rows. */
  static rowHeight = 20;
  static columnWidth = 26;

  /** A lane must have one. This lane shows no source. */
  listing = new ListingView({path: "", lines: [], points: [], cases: []});

  /** @param {Effect} effect @param {Variant} variant @param {StoryRow[]} story */
  constructor(effect, {name, slides}, story) {
    this.name = `events of ${name}`;
    this.story = story;
    this.movesByEvent = effect.movesByEvent;
    this.rows = story.map((row, index) => SequenceLane.drawRow(effect, row, story[index - 1]));
    this.scroller = html("div", "story", SequenceLane.drawLines(story), html("ol", "", ...this.rows));
    this.element = html(
      "section", "lane sequence",
      html("h2", "", html("b", "", "events"), html("small", "", `of ${name}`),
           pictureButton("the sequence diagram", slides)),
      this.scroller,
      html("p", "key", "The grey line is the code outside the coroutines. Each other line is one " +
        "coroutine. An arrow passes control, and a dashed arrow gives it back."));
  }

  /**
   * @param {Effect} effect @param {StoryRow} row @param {StoryRow | undefined} before
   * @returns {HTMLElement}
   */
  static drawRow(effect, row, before) {
    const frame = html("a", "number", row.frame !== before?.frame && grouped(row.frame));
    if (row.frame !== before?.frame) {
      frame.setAttribute("href", linkTo(effect, row.frame, effect.movesByEvent ? 1 : undefined));
    }
    const who = html("span", "who", row.who);
    if (row.column) inVariantColor(who, row.column - 1);
    const text = html("span", "what", row.text);
    text.style.setProperty("--depth", `${Math.min(row.depth, 8)}`);
    const element = html("li", row.kind, frame, html("span", "number", row.line), who, text);
    element.dataset.frame = `${row.frame}`;
    element.dataset.step = `${row.step}`;
    return element;
  }

  /** @param {StoryRow[]} story @returns {SVGElement} */
  static drawLines(story) {
    const {rowHeight, columnWidth} = SequenceLane;
    const columns = 1 + story.reduce((most, {column}) => Math.max(most, column ?? 0), 0);
    const drawing = svg("svg", {
      viewBox: `0 0 ${columns * columnWidth} ${story.length * rowHeight}`,
      role: "img",
      "aria-label": "Sequence diagram",
    });
    drawing.style.setProperty("--rows", `${story.length}`);
    drawing.style.setProperty("--width", `${columns * columnWidth / rowHeight}`);

    /** @param {number} column */
    const x = (column) => (column + 0.5) * columnWidth;
    /** @param {number} index */
    const y = (index) => (index + 0.5) * rowHeight;
    drawing.append(svg("path", {class: "life", d: `M${x(0)} 0V${story.length * rowHeight}`}));
    story.forEach(({column, from, back, lastRow}, index) => {
      if (column === undefined) return;
      const group = svg("g", {});
      inVariantColor(group, column - 1);
      if (lastRow !== undefined) {
        group.append(svg("path", {class: "life", d: `M${x(column)} ${y(index)}V${y(lastRow)}`}));
      }
      group.append(svg("circle", {cx: x(column), cy: y(index), r: 3}));
      if (from !== undefined) group.append(SequenceLane.drawArrow(x(from), x(column), y(index), "call"));
      if (back !== undefined) group.append(SequenceLane.drawArrow(x(column), x(back), y(index), "back"));
      drawing.append(group);
    });
    return drawing;
  }

  /**
   * @param {number} from @param {number} to @param {number} y @param {"call" | "back"} kind
   * @returns {SVGElement}
   */
  static drawArrow(from, to, y, kind) {
    // A coroutine can pass control to itself, and then the arrow is a hook.
    const side = to > from ? 1 : -1;
    const tip = to - 4 * side;
    const shaft = from === to ? `M${from} ${y - 7}h12v7H${tip}` : `M${from} ${y}H${tip}`;
    const arrow = svg("g", {class: `arrow ${kind}`});
    arrow.append(svg("path", {d: shaft}),
                 svg("path", {class: "head", d: `M${tip} ${y}l${-6 * side} -3.5v7z`}));
    return arrow;
  }

  /**
   * Lights the rows of a program's current event, or of an effect's current frame.
   * @param {Moment[]} moments @returns {void}
   */
  show([{frame, step}]) {
    // What a turn without events has printed counts as its first step.
    const now = {frame, step: Math.max(step, 1)};
    /** @type {(a: StoryRow, b: {frame: number, step: number}) => number} */
    const compare = (a, b) => a.frame - b.frame || (this.movesByEvent ? a.step - b.step : 0);
    // What is left out has the row of the fold that holds it.
    const lit = this.story.findLast((row) => compare(row, now) <= 0);
    this.rows.forEach((element, index) => {
      element.classList.toggle("now", lit !== undefined && compare(this.story[index], lit) === 0);
      element.classList.toggle("later", compare(this.story[index], now) > 0);
    });
    const first = this.rows.find(({classList}) => classList.contains("now") && classList.contains("event")) ??
      this.rows.find(({classList}) => classList.contains("now"));
    if (first) this.reveal(first);
  }

  /** A row that is clicked must stay under the pointer. @param {HTMLElement} row @returns {void} */
  reveal(row) {
    const {scrollTop, clientHeight} = this.scroller;
    const isInView = row.offsetTop >= scrollTop && row.offsetTop + 2 * row.offsetHeight <= scrollTop + clientHeight;
    if (!this.movesByEvent || !isInView) this.scroller.scrollTop = row.offsetTop - 3 * row.offsetHeight;
  }
}

/**
 * One lane if that variant has events, and otherwise none.
 * @param {Effect} effect @param {number} index @returns {Lane[]}
 */
function sequenceLanes(effect, index) {
  const variant = effect.variants[index];
  return variant.story ? [new SequenceLane(effect, variant, variant.story)] : [];
}
