// The controls under the editor: the operands, the flags, and the command line that they come to.
import { button, copyButton, fill, html, setText, signButton } from "../common/dom.js";
import { sentenceOf } from "../common/server.js";
import { isHeader } from "../work/paths.js";
import { actions } from "./action_bar.js";
import { operandsOf } from "./choices.js";
import { isSwitch } from "./flags.js";
import { commandLine } from "./shell.js";

/** @import { Workbench } from "../workbench.js" */
/** @import { Flag } from "./flags.js" */

export class Controls {
  #operands = html("div", { id: "operands" });
  #flags = html("div", { id: "flags" });
  #line = html("code", { id: "command" });
  #fold = button("", () => this.#showFlags(this.#flags.hidden), { class: "quiet" });
  element = html(
    "section",
    { id: "controls" },
    this.#operands,
    this.#flags,
    html(
      "div",
      { class: "command-line", title: "The same on the command line, in your downloaded folder" },
      this.#line,
      this.#fold,
      copyButton(() => this.#line.textContent ?? ""),
    ),
  );

  /** All that the controls were made from. They are made anew only if it changes. */
  #shape = "";
  #bench;
  #commands;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
    this.#commands = bench.commands;
    this.#commands.onChange.listen(() => this.#update());
    this.#showFlags(bench.session.store.get("shows-flags", true));
  }

  /** @param {boolean} shows */
  #showFlags(shows) {
    this.#flags.hidden = !shows;
    this.#fold.textContent = shows ? "Hide flags" : "Show flags";
    this.#bench.session.store.set("shows-flags", shows);
  }

  askForOperand() {
    this.#operands.querySelector("select")?.focus();
  }

  #update() {
    const { choices, subject } = this.#commands;
    const flags = this.#commands.flags();
    this.element.hidden = isHeader(subject);
    this.element.ariaLabel = `Flags of ${actions[choices.action].label}`;
    const shape = JSON.stringify([
      subject,
      choices.action,
      operandsOf(choices),
      flags.map((it) => it.label),
      this.#bench.work.paths(),
    ]);
    if (shape !== this.#shape) {
      this.#shape = shape;
      const isCheck = choices.action === "check";
      this.#fold.hidden = isCheck;
      fill(this.#operands, isCheck ? [] : this.#operandControls());
      fill(this.#flags, isCheck ? [] : [...flags.map((flag) => this.#control(flag)), this.#further()]);
    }
    this.#showValues();
    try {
      const line = commandLine(this.#commands.args());
      // A line would otherwise break after the dashes of a flag.
      const words = line.split(/( )/).map((part) => (part === " " ? part : html("span", {}, part)));
      if (line !== this.#line.textContent) fill(this.#line, words);
      this.#line.className = "";
    } catch (error) {
      setText(this.#line, sentenceOf(error));
      this.#line.className = "fault";
    }
  }

  #showValues() {
    const { values, further, action } = this.#commands.choices;
    for (const input of this.#flags.querySelectorAll("input")) {
      const value = (input.name === "further" ? further[action] : values[input.name]) ?? "";
      if (input.type === "checkbox") input.checked = value !== "";
      else if (input.value !== value) input.value = value;
      input.style.setProperty(
        "--letters",
        `${Math.min(Math.max(input.placeholder.length, value.length), 32)}`,
      );
    }
    for (const select of this.#flags.querySelectorAll("select"))
      select.selectedIndex = Math.max(
        [...select.options].findIndex((it) => it.value === values[select.name]),
        0,
      );
  }

  #operandControls() {
    const { choices, subject } = this.#commands;
    const isCompare = choices.action === "compare";
    const operands = operandsOf(choices);
    /** @param {string[]} changed */
    const set = (changed) => {
      this.#commands.choose(isCompare ? { compared: changed } : { together: changed });
      this.askForOperand();
      this.#bench.startAgain();
    };
    const extension = subject.match(/\.\w+$/)?.[0];
    const files = this.#bench.work
      .paths()
      .filter((it) => (isCompare ? !isHeader(it) : extension && it.endsWith(extension)));
    const effects = isCompare ? this.#bench.session.info.catalog.map((it) => it.name) : [];
    if (files.length + effects.length === 0) return [];

    /** @param {string} label @param {string[]} names */
    const group = (label, names) =>
      names.length > 0 &&
      html(
        "optgroup",
        { label },
        ...names.filter((it) => !operands.includes(it)).map((it) => html("option", {}, it)),
      );
    const prompt = isCompare ? "Compare with…" : "Add a file…";
    const select = html(
      "select",
      { "aria-label": prompt, "data-id": "operand" },
      html("option", { value: "" }, prompt),
      group("Effects of the catalog", effects),
      group("Your files", files),
    );
    // An effect is the known quantity, so it goes first, as the baseline.
    const add = () =>
      select.value &&
      set(effects.includes(select.value) ? [select.value, ...operands] : [...operands, select.value]);
    whenPicked(select, add);

    const chips = operands.map((name) =>
      html(
        "span",
        { class: "chip" },
        name,
        name !== subject &&
          signButton("×", `Leave out ${name}`, () => set(operands.filter((it) => it !== name))),
      ),
    );
    const rotate = signButton("⇄", "Make the next one the baseline", () =>
      set([...operands.slice(1), operands[0]]),
    );
    return [
      html("b", {}, actions[choices.action].label),
      ...chips,
      isCompare && operands.length > 1 && rotate,
      select,
    ];
  }

  /** @param {Flag} flag */
  #control(flag) {
    const attributes = { name: flag.name, "data-id": flag.name };
    const title = `${flag.name}: ${flag.help}`;
    /** @param {string} value */
    const set = (value) =>
      this.#commands.choose({ values: { ...this.#commands.choices.values, [flag.name]: value } });
    if (flag.example)
      return html("label", { title }, flag.label, this.#textField(flag.name, flag.example, set));

    const control = isSwitch(flag)
      ? html("input", { ...attributes, type: "checkbox" })
      : html(
          "select",
          attributes,
          ...(flag.choices ?? []).map(([value, label]) => html("option", { value }, label)),
        );
    control.addEventListener("change", () => {
      set("checked" in control && !control.checked ? "" : control.value);
      this.#bench.startAgain();
    });
    return html("label", { title }, ...(isSwitch(flag) ? [control, flag.label] : [flag.label, control]));
  }

  #further() {
    /** @param {string} text */
    const set = (text) => {
      const { further, action } = this.#commands.choices;
      this.#commands.choose({ further: { ...further, [action]: text } });
    };
    return html("label", { class: "further" }, "More flags", this.#textField("further", "--flag value", set));
  }

  /** @param {string} name @param {string} placeholder @param {(text: string) => void} set */
  #textField(name, placeholder, set) {
    const input = html("input", {
      name,
      "data-id": name,
      placeholder,
      spellcheck: "false",
      autocomplete: "off",
    });
    input.addEventListener("input", () => set(input.value));
    input.addEventListener("keydown", (event) => event.key === "Enter" && this.#bench.start());
    return input;
  }
}

/**
 * A closed list changes its value at each arrow or letter that is typed, so with the keyboard the
 * choice stands only on Enter, or on leaving the list.
 * @param {HTMLSelectElement} select @param {() => unknown} picked
 */
function whenPicked(select, picked) {
  let isBrowsing = false;
  select.addEventListener("keydown", (event) => {
    isBrowsing = event.key !== "Enter";
    if (!["Enter", "Tab"].includes(event.key) || !select.value) return;
    if (event.key === "Enter") event.preventDefault();
    picked();
  });
  select.addEventListener("keyup", () => (isBrowsing = false));
  select.addEventListener("pointerdown", () => (isBrowsing = false));
  select.addEventListener("change", () => isBrowsing || !select.isConnected || picked());
}
