// What the user has chosen for one file or effect, and the command line that says the same.
import { flagsFor, isSwitch } from "./flags.js";
import { quoted, wordsOf } from "./shell.js";

/** @import { Action, Flag, Kind } from "./flags.js" */

/**
 * @typedef {object} Choices
 * @property {Action} action
 * @property {string[]} compared The operands of Compare. The first is the baseline.
 * @property {string[]} together The operands of the other actions: the files of one program.
 * @property {Record<string, string>} values By the flag's name. Those that do not fit are left out of the
 *   command.
 * @property {Partial<Record<Action, string>>} further Flags as they were typed.
 */

/** @typedef {(operand: string) => Kind | null} KindOf Null for a word that names no file and no effect. */

/** @param {string} subject @param {Action} action @returns {Choices} */
export function plainChoices(subject, action) {
  return { action, compared: [subject], together: [subject], values: {}, further: {} };
}

/** @param {Choices} choices */
export const operandsOf = (choices) => (choices.action === "compare" ? choices.compared : choices.together);

/** @param {Choices} choices @param {KindOf} kindOf */
export function flagsOf(choices, kindOf) {
  return flagsFor(
    choices.action,
    operandsOf(choices).flatMap((it) => kindOf(it) ?? []),
  );
}

/** @param {Flag} flag @param {string} value Empty for the default. */
function wordsFor(flag, value) {
  if (!value) return [];
  if (isSwitch(flag)) return [flag.name];
  if (flag.repeats) return wordsOf(value).flatMap((word) => [flag.name, word]);
  return flag.choices?.every(([choice]) => choice !== value) ? [] : [flag.name, value];
}

/**
 * It throws if a quote is left open.
 * @param {Choices} choices
 * @param {KindOf} kindOf
 * @param {string} portFolder
 */
export function argsOf(choices, kindOf, portFolder) {
  const { action, values, further } = choices;
  return [
    ...(action === "run" || action === "compare" ? [] : [action]),
    ...operandsOf(choices),
    ...(action === "port" ? ["-o", portFolder] : []),
    ...flagsOf(choices, kindOf).flatMap((flag) => wordsFor(flag, values[flag.name]?.trim() ?? "")),
    ...wordsOf(further[action] ?? ""),
  ];
}

/** Moves the flags that have a control into `values`. @param {string[]} words @param {Flag[]} flags */
function takeValues(words, flags) {
  /** @type {Record<string, string>} */
  const values = {};
  const rest = [];
  for (let index = 0; index < words.length; index++) {
    const flag = flags.find((it) => it.name === words[index]);
    const value = words[index + 1];
    if (flag && isSwitch(flag)) {
      values[flag.name] = "on";
    } else if (flag && value && (flag.choices?.some(([choice]) => choice === value) ?? true)) {
      values[flag.name] = flag.repeats ? `${values[flag.name] ?? ""} ${quoted([value])}`.trim() : value;
      index++;
    } else {
      rest.push(words[index]);
    }
  }
  return { values, rest };
}

/**
 * The reverse of argsOf(), for the command of a lesson or a snippet.
 * @param {string[]} args @param {KindOf} kindOf
 * @returns {{subject: string, choices: Choices} | null} Null unless it begins with its operands.
 */
export function choicesOf(args, kindOf) {
  const verb = /** @type {const} */ (["lower", "port", "show"]).find((it) => it === args[0]);
  const words = args.slice(verb ? 1 : 0);
  const operands = [];
  while (words.length > 0 && kindOf(words[0])) operands.push(...words.splice(0, 1));
  if (operands.length === 0) return null;

  const subject = operands.find((it) => kindOf(it) !== "effect") ?? operands[0];
  const choices = plainChoices(subject, verb ?? (operands.length > 1 ? "compare" : "run"));
  choices[choices.action === "compare" ? "compared" : "together"] = operands;
  const output = words.findIndex((word) => word === "-o" || word === "--output");
  if (verb === "port" && output >= 0) words.splice(output, 2);
  const { values, rest } = takeValues(words, flagsOf(choices, kindOf));
  return { subject, choices: { ...choices, values, further: { [choices.action]: quoted(rest) } } };
}
