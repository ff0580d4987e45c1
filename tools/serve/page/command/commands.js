// The command that the buttons and the controls stand for. Each file and effect has choices of its
// own, which the browser keeps.
import { Signal } from "../common/signal.js";
import { firstSuitable, isHeader } from "../work/paths.js";
import { argsOf, choicesOf, flagsOf, operandsOf, plainChoices } from "./choices.js";
import { kindOf } from "./kinds.js";

/** @import { Tabs } from "../editor/tabs.js" */
/** @import { Session } from "../session/entrance.js" */
/** @import { Work } from "../work/work.js" */
/** @import { Choices } from "./choices.js" */
/** @import { Action } from "./flags.js" */
/** @import { TextOf } from "./kinds.js" */

export class Commands {
  /** The file or effect that the command is about. It is the open tab, unless that is only a part of it. */
  subject = "";
  onChange = new Signal();
  /** @type {Map<string, Choices>} */
  #choices;
  #session;
  #work;
  #tabs;

  /** @param {Session} session @param {Work} work @param {Tabs} tabs */
  constructor(session, work, tabs) {
    this.#session = session;
    this.#work = work;
    this.#tabs = tabs;
    this.#choices = new Map(session.store.get("choices", []));
    tabs.onChange.listen(() => this.#follow(tabs.current));
    work.onText.listen(() => this.onChange.send());
  }

  /** @type {TextOf} */
  #textOf = (operand) => (this.#tabs.canOpen(operand) ? (this.#work.text(operand) ?? "") : null);

  /** The subject's, without the operands that have since been deleted. @returns {Choices} */
  get choices() {
    const choices =
      this.#choices.get(this.subject) ?? plainChoices(this.subject, this.exercise ? "check" : "run");
    const existing = (/** @type {string[]} */ names) => names.filter((it) => this.#tabs.canOpen(it));
    const action = this.hindrance(choices.action) ? "run" : choices.action;
    return { ...choices, action, compared: existing(choices.compared), together: existing(choices.together) };
  }

  get exercise() {
    return this.#session.info.exercises.find((it) => it.file === this.subject);
  }

  flags() {
    return flagsOf(this.choices, this.#textOf);
  }

  /** Why the subject cannot take that action, or nothing. @param {Action} action */
  hindrance(action) {
    if (isHeader(this.subject))
      return "A header does not run by itself. Open the .cpp file that includes it.";
    if (action === "check" && !this.exercise) return "Only an exercise can be checked.";
    if (action === "port" && !this.subject.endsWith(".cs"))
      return "Port translates a Unity script into C++, so it needs a .cs file.";
    if (action === "lower" && this.subject.endsWith(".json")) return "A saved trace cannot be lowered.";
    return "";
  }

  /** It throws if a quote is left open. @param {Choices} [choices] */
  args(choices = this.choices) {
    if (choices.action === "check") return ["workshop", "check", this.exercise?.name ?? ""];
    // tracecmp overwrites nothing, so only a new folder makes the command work in a download.
    const portFolder = firstSuitable(
      "ported",
      (folder) => !this.#work.paths().some((it) => it.startsWith(`${folder}/`)),
    );
    return argsOf(choices, this.#textOf, portFolder);
  }

  /** @param {Partial<Choices>} changes */
  choose(changes) {
    this.#set(this.subject, { ...this.choices, ...changes });
  }

  /** For a file that has no choices yet. @param {string} subject @param {Partial<Choices>} choices */
  suggest(subject, choices) {
    if (!this.#choices.has(subject)) this.#set(subject, { ...plainChoices(subject, "run"), ...choices });
  }

  /**
   * Opens the operands of that command, and sets the controls to it.
   * @param {string[]} args
   * @returns {boolean} Whether the controls can say it.
   */
  adopt(args) {
    const parsed = choicesOf(args, this.#textOf);
    if (!parsed) return false;
    this.subject = parsed.subject;
    this.#set(parsed.subject, parsed.choices);
    this.#tabs.open(parsed.subject, ...operandsOf(parsed.choices).filter((it) => this.#work.has(it)));
    return true;
  }

  /** @param {string} from @param {string} to */
  rename(from, to) {
    const renamed = (/** @type {string} */ name) => (name === from ? to : name);
    for (const [subject, choices] of [...this.#choices])
      this.#set(renamed(subject), {
        ...choices,
        compared: choices.compared.map(renamed),
        together: choices.together.map(renamed),
      });
  }

  /** @param {string} subject @param {Choices} choices */
  #set(subject, choices) {
    this.#choices.set(subject, choices);
    this.#session.store.set(
      "choices",
      [...this.#choices].filter(([name]) => this.#tabs.canOpen(name)),
    );
    this.onChange.send();
  }

  /**
   * Chooses the subject when the editor goes to another tab. As a rule, that tab becomes the subject.
   * But some tabs are only a part of the current command: a header while the subject is C++, or a
   * further file of the same program. Then the subject stays, so that Run still runs the whole program.
   *
   * A file that the subject is compared with does become the subject. If it has no choices yet, it
   * takes over that comparison, so that the comparison can be run from either side.
   * @param {string} tab
   */
  #follow(tab) {
    const before = this.#tabs.canOpen(this.subject) && !isHeader(this.subject) ? this.choices : null;
    const isOperand = before !== null && tab !== this.subject && operandsOf(before).includes(tab);
    if (isOperand && before.action === "compare") this.suggest(tab, { ...before, together: [tab] });
    const isIncluded = isHeader(tab) && kindOf(this.subject, "").startsWith("C++");
    const isPart = before !== null && (isIncluded || (isOperand && before.action !== "compare"));
    if (!isPart) this.subject = tab;
    this.onChange.send();
  }
}
