// The lane of the generated code of a script or a C++ file: a diagram of a machine's states, the
// method after each pass, and what was checked. It shows the machine that has just stepped, until
// the reader picks one. The address holds the machine and the pass that were picked.
"use strict";

/**
 * @typedef {{variant: number, machines: Machine[]}} Generated
 *
 * @typedef {object} Machine
 * @property {string} method
 * @property {string} path Of the file that it was generated from.
 * @property {string} standing A word or two for `verdict`, such as "checked".
 * @property {string} verdict
 * @property {string[]} remarks What else is to be said about the check.
 * @property {string[]} reasons A sentence for each variable.
 * @property {number[]} points For each state from 1, the point of its yield or await.
 * @property {string | null} diagram An SVG element, as text. Null if there are too many states to draw.
 * @property {Slide[]} slides Of that diagram.
 * @property {Stage[]} stages None if it was not lowered. The finished class is the last.
 *
 * @typedef {object} Stage
 * @property {string} name
 * @property {string} summary
 * @property {Source & {origins: number[], changed: boolean[]}} source For each line: the
 *   script's line that it came from or 0, and whether it is new in this pass.
 */

class GeneratedLane {
  /** @type {Moment | undefined} */
  moment;
  /** @type {StateDiagram | undefined} */
  diagram;
  isPicked = false;
  /** The name of the pass that was picked. Any other stands for the last, which is the machine. */
  pass = "";
  element = html("section", "lane original generated");

  /** @param {Generated} generated @param {string} script */
  constructor(generated, script) {
    this.generated = generated;
    this.name = `generated from ${script}`;
    this.script = script;
    /** Overloads have one name, so the second becomes "Run (2)". */
    this.labels = generated.machines.map(({method}, index, all) => {
      const earlier = all.slice(0, index).filter((other) => other.method === method).length;
      return earlier > 0 ? `${method} (${earlier + 1})` : method;
    });
    this.machine = generated.machines[0];
    this.listing = this.draw();
  }

  /** @returns {ListingView} */
  draw() {
    const {machine} = this;
    const last = machine.stages.at(-1);
    const stage = machine.stages.find(({name}) => name === this.pass) ?? last;
    this.listing = new ListingView(stage?.source ?? {path: "", lines: [], points: [], cases: []},
                                   stage?.source.origins);
    this.listing.lines.forEach((line, index) => {
      line.classList.toggle("changed", stage !== last && stage?.source.changed[index]);
      const origin = stage?.source.origins[index];
      if (origin) line.children[0].setAttribute("title", `From line ${origin} of ${this.script}`);
    });
    this.diagram = machine.diagram ? new StateDiagram(machine.diagram, machine.method) : undefined;
    const {reasons, standing} = this.drawReasons();
    this.element.classList.toggle("bad", machine.standing === "disagrees");
    fill(this.element, [
      html("h2", "", html("b", "", "generated"), this.drawPicker(), standing),
      this.diagram && html("div", "states", this.diagram.element,
                           pictureButton("the diagram of states", machine.slides)),
      html("div", "passes", ...machine.stages.map((one) => this.drawButton(
        one.name, one === stage, () => { this.pass = one === last ? "" : one.name; }))),
      stage && html("p", "pass-summary", ...prose(stage.summary)),
      this.listing.element,
      reasons,
    ]);
    return this.listing;
  }

  /**
   * Why each variable is a field or is not, and what was checked. A check that passed comes last, and
   * its word in the heading scrolls to it.
   * @returns {{reasons: HTMLElement, standing: HTMLElement}}
   */
  drawReasons() {
    const {machine} = this;
    /** @param {string} sentence */
    const paragraph = (sentence) => html("p", "", ...prose(sentence));
    const proof = html("div", "proof", ...[machine.verdict, ...machine.remarks].map(paragraph));
    const fates = machine.reasons.map(paragraph);
    const reasons = html("div", "reasons",
                         ...machine.standing === "checked" ? [...fates, proof] : [proof, ...fates]);
    const standing = titled(html("button", "standing", machine.standing), plainProse(machine.verdict));
    standing.dataset.standing = machine.standing;
    standing.addEventListener("click", () => proof.scrollIntoView({block: "nearest"}));
    return {reasons, standing};
  }

  /** @returns {HTMLElement} */
  drawPicker() {
    const {machines} = this.generated;
    if (machines.length === 1) return html("span", "", this.machine.method);
    const follow = this.drawButton("follow the run", !this.isPicked, () => { this.isPicked = !this.isPicked; });
    follow.classList.add("follow");
    return html("span", "machines", ...machines.map((machine, index) => this.drawButton(
      this.labels[index], machine === this.machine, () => {
        this.machine = machine;
        this.isPicked = true;
      })), follow);
  }

  /**
   * @param {string} text @param {boolean} isChosen @param {() => void} choose
   * @returns {HTMLElement}
   */
  drawButton(text, isChosen, choose) {
    const button = html("button", "", text);
    button.setAttribute("aria-pressed", `${isChosen}`);
    button.addEventListener("click", () => {
      // A button that was reached with Tab keeps the focus. One that was clicked never had it.
      const place = [...this.element.querySelectorAll("button")].findIndex((one) => one === document.activeElement);
      choose();
      this.draw();
      this.element.dispatchEvent(new Event("choice", {bubbles: true}));
      this.element.querySelectorAll("button")[place]?.focus();
    });
    return button;
  }

  /** @param {Moment[]} moments */
  show(moments) {
    this.moment = moments[this.generated.variant];
    const {current} = this.moment;
    const stepped = current && this.machineOf(current);
    if (stepped && stepped !== this.machine && !this.isPicked) {
      this.machine = stepped;
      this.draw();
    }
    this.mark();
  }

  /** A step names its yield. One that has ended goes by its last. @param {Coroutine} coroutine */
  machineOf({step, previous}) {
    const point = step.point || previous?.point;
    return this.generated.machines.find(
      ({points, method}) => point ? points.includes(point) : method === step.coroutine);
  }

  mark() {
    if (!this.moment) return;
    const {source} = this.listing;
    this.listing.show(marksAt(this.moment, source, (step) => source.points[step.point - 1] ?? 0));

    /** A C++ coroutine's initial suspension has no point. @param {Step} step */
    const stateAfter = (step) => step.point > 0 || step.result === "suspended"
      ? this.machine.points.indexOf(step.point) + 1 : StateDiagram.ended;
    const own = this.moment.coroutines.filter((one) => this.machineOf(one) === this.machine);
    const current = own.find((one) => one === this.moment?.current);
    this.diagram?.show(own.map(({step}) => stateAfter(step)), current && {
      from: current.previous ? stateAfter(current.previous) : 0,
      to: stateAfter(current.step),
    });
  }
}

/**
 * One lane if that variant is a script, and otherwise none.
 * @param {Effect} effect @param {number} variant @returns {Lane[]}
 */
function generatedLanes(effect, variant) {
  return effect.generated.filter((one) => one.variant === variant)
    .map((one) => new GeneratedLane(one, effect.variants[variant].name));
}

/**
 * Each generated lane, with its two keys in the address. A second lane has "pass2" and "machine2".
 * @param {Lane[]} lanes @returns {{lane: GeneratedLane, passKey: string, machineKey: string}[]}
 */
function choiceKeys(lanes) {
  return lanes.flatMap((lane) => lane instanceof GeneratedLane ? [lane] : []).map((lane, index) => {
    const suffix = index > 0 ? index + 1 : "";
    return {lane, passKey: `pass${suffix}`, machineKey: `machine${suffix}`};
  });
}

/** @param {Lane[]} lanes @param {URLSearchParams} link @returns {void} */
function writeChoices(lanes, link) {
  for (const {lane, passKey, machineKey} of choiceKeys(lanes)) {
    if (lane.isPicked) link.set(machineKey, lane.labels[lane.generated.machines.indexOf(lane.machine)]);
    if (lane.pass) link.set(passKey, lane.pass);
  }
}

/**
 * @param {Lane[]} lanes @param {URLSearchParams} link
 * @returns {string} A sentence if the link names what is not there, and otherwise empty.
 */
function readChoices(lanes, link) {
  let complaint = "";
  for (const {lane, passKey, machineKey} of choiceKeys(lanes)) {
    const [pass, label] = [link.get(passKey), link.get(machineKey)];
    const {machines} = lane.generated;
    const machine = machines[lane.labels.indexOf(label ?? "")];
    if (machine) Object.assign(lane, {machine, isPicked: true});
    else if (label !== null) complaint = `${lane.script} has no machine “${label}”.`;
    if (pass !== null && machines.some(({stages}) => stages.some(({name}) => name === pass))) lane.pass = pass;
    else if (pass !== null) complaint = `The lowering of ${lane.script} has no pass “${pass}”.`;
    if (pass !== null || label !== null) lane.draw();
  }
  return complaint;
}
