// What the user has chosen for one file or effect, and the command line that says the same.
import { flagsFor, isSwitch } from "./flags.js";
import { kindOf, scriptsAmong } from "./kinds.js";
import { quoted, wordsOf } from "./shell.js";

/** @import { Action, Flag } from "./flags.js" */
/** @import { TextOf } from "./kinds.js" */

/**
 * @typedef {object} Choices
 * @property {Action} action
 * @property {string[]} compared The operands of Compare. The first is the baseline.
 * @property {string[]} together The operands of the other actions: the files of one program.
 * @property {Record<string, string>} values By the flag's name. Those that do not fit are left out of the
 *   command.
 * @property {Partial<Record<Action, string>>} further Flags as they were typed.
 */

/** @param {string} subject @param {Action} action @returns {Choices} */
export function plainChoices(subject, action) {
  return { action, compared: [subject], together: [subject], values: {}, further: {} };
}

/** @param {Choices} choices */
export const operandsOf = (choices) => (choices.action === "compare" ? choices.compared : choices.together);

/** @param {Choices} choices @param {TextOf} textOf */
export function flagsOf(choices, textOf) {
  return flagsFor(
    choices.action,
    operandsOf(choices).map((it) => kindOf(it, textOf(it) ?? "")),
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
 * tracecmp compiles .cs files together and runs the first, unless they declare the same class. So a
 * script with a class of another name goes after --vs, and a helper after the scripts.
 * @param {string[]} operands @param {TextOf} textOf
 */
function comparisonOf(operands, textOf) {
  const scripts = scriptsAmong(operands, textOf);
  if (scripts.length < 2) return operands;
  const renamed = scripts.filter((it) => it.name !== scripts[0].name).map((it) => it.path);
  const helpers = operands.filter((it) => it.endsWith(".cs") && !scripts.some(({ path }) => path === it));
  return [
    ...operands.filter((it) => !renamed.includes(it) && !helpers.includes(it)),
    ...helpers,
    ...renamed.flatMap((it) => ["--vs", it]),
  ];
}

/**
 * It throws if a quote is left open.
 * @param {Choices} choices
 * @param {TextOf} textOf
 * @param {string} portFolder
 */
export function argsOf(choices, textOf, portFolder) {
  const { action, values, further } = choices;
  const typed = wordsOf(further[action] ?? "");
  const isTypedVersion = (/** @type {string} */ path) =>
    typed.some((word, index) => word === `--vs=${path}` || (word === path && typed[index - 1] === "--vs"));
  const operands = operandsOf(choices).filter((it) => !isTypedVersion(it));
  return [
    ...(action === "run" || action === "compare" ? [] : [action]),
    ...(action === "compare" ? comparisonOf(operands, textOf) : operands),
    ...(action === "port" ? ["-o", portFolder] : []),
    ...flagsOf(choices, textOf).flatMap((flag) => wordsFor(flag, values[flag.name]?.trim() ?? "")),
    ...typed,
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
 * @param {string[]} args @param {TextOf} textOf
 * @returns {{subject: string, choices: Choices} | null} Null unless it begins with its operands.
 */
export function choicesOf(args, textOf) {
  const verb = /** @type {const} */ (["lower", "port", "show"]).find((it) => it === args[0]);
  const words = args.slice(verb ? 1 : 0);
  /** @type {string[]} */
  const operands = [];
  while (words.length > 0 && textOf(words[0]) !== null) operands.push(...words.splice(0, 1));
  if (operands.length === 0) return null;

  // It is a Compare only if that would come to the same words.
  const compared = [...operands];
  let length = 0;
  for (; words[length] === "--vs" && textOf(words[length + 1] ?? "") !== null; length += 2)
    compared.push(words[length + 1]);
  const isCompare =
    !verb &&
    compared.length > 1 &&
    quoted(comparisonOf(compared, textOf)) === quoted([...operands, ...words.slice(0, length)]);
  if (isCompare) words.splice(0, length);

  const subject = operands.find((it) => kindOf(it, "") !== "effect") ?? operands[0];
  const choices = plainChoices(subject, verb ?? (isCompare ? "compare" : "run"));
  if (isCompare) choices.compared = compared;
  else choices.together = operands;
  const output = words.findIndex((word) => word === "-o" || word === "--output");
  if (verb === "port" && output >= 0) words.splice(output, 2);
  const { values, rest } = takeValues(words, flagsOf(choices, textOf));
  return { subject, choices: { ...choices, values, further: { [choices.action]: quoted(rest) } } };
}
