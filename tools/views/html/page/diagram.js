// A machine's states in a row, with an arrow for each step that it can take. The drawing is that of
// tools/views/pictures/state_row.hpp. Here it gets the page's colours, and is lit as the run goes.
"use strict";

class StateDiagram {
  /** The state of a machine that has ended. */
  static ended = -1;

  static tags = ["svg", "g", "path", "circle", "text", "title"];
  static attributes = /^(viewBox|width|height|class|d|c?[xy]|r|font-size|font-weight|text-anchor|stroke-width|data-[a-z]+)$/;

  /**
   * The data of a player in a frame comes from anyone's job, so its markup never enters the page. This
   * copies the shapes, and nothing that could run, load or link. The style sheet colours them.
   * @param {Element} parsed @returns {SVGElement}
   */
  static copyOfShapes(parsed) {
    const kept = [...parsed.attributes].filter(({name}) => StateDiagram.attributes.test(name));
    const copy = svg(parsed.localName, Object.fromEntries(kept.map(({name, value}) => [name, value])));
    const shapes = [...parsed.children].filter(({localName}) => StateDiagram.tags.includes(localName));
    fill(copy, parsed.childElementCount > 0 ? shapes.map(StateDiagram.copyOfShapes) : [parsed.textContent ?? ""]);
    return copy;
  }

  /** @param {string} markup @param {string} method */
  constructor(markup, method) {
    const parsed = new DOMParser().parseFromString(markup, "image/svg+xml");
    this.element = /** @type {SVGSVGElement} */ (
      StateDiagram.copyOfShapes(/** @type {Element} */ (parsed.querySelector("svg"))));
    Object.assign(this.element, {role: "img", ariaLabel: `The states of ${method}`});
    this.element.classList.add("diagram");
    this.element.style.minWidth = `${this.element.viewBox.baseVal.width / 2}px`;
    this.circles = /** @type {NodeListOf<SVGElement>} */ (this.element.querySelectorAll(".state"));
    this.arrows = /** @type {NodeListOf<SVGElement>} */ (this.element.querySelectorAll(".transition"));
    for (const circle of this.circles) {
      const point = Number(circle.dataset.at);
      if (point > 0) circle.style.setProperty("--point", report.palette[(point - 1) % report.palette.length]);
    }
  }

  /**
   * Lights the states that coroutines are in, and the arrow that the current step has taken.
   * @param {number[]} states @param {{from: number, to: number}} [taken]
   */
  show(states, taken) {
    for (const {classList, dataset} of this.circles) {
      classList.toggle("lit", states.includes(Number(dataset.state)));
    }
    for (const {classList, dataset} of this.arrows) {
      classList.toggle("lit", Number(dataset.from) === taken?.from && Number(dataset.to) === taken.to);
    }
  }
}
