// What kind of thing an operand is. These are guesses from its text, by the rules that tracecmp
// itself goes by. They decide what controls are shown, and which scripts Compare sets side by side.

/**
 * A "script" runs in a scene, as a pasted coroutine or async method does. A "C# iterator" has no
 * Main, and is walked.
 * @typedef {"effect" | "script" | "C# iterator" | "C# program" | "C++ effect" | "C++ program" | "trace"} Kind
 */
/**
 * @typedef {(operand: string) => string | null} TextOf Empty for an effect, and null for a word that names
 *   neither a file nor an effect.
 */

/** Without its comments, strings and characters. @param {string} text */
const codeOf = (text) => text.replace(/\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)'/g, " ");

/** Without what is in braces. @param {string} code */
function outermostOf(code) {
  let depth = 0;
  return code
    .split(/([{}])/)
    .filter((part) => (part === "{" ? depth++ : part === "}" ? --depth : depth) === 0)
    .join("");
}

/** @param {string} code @returns {Kind} */
function kindOfCsharp(code) {
  if (/\b(UnityEngine|TMPro|MonoBehaviour)\b/.test(code)) return "script";
  const statement = /(^|[;}])\s*((await|try|do)\b|[\w.]+\s*\()/;
  if (/\bMain\s*\(/.test(code) || statement.test(outermostOf(code))) return "C# program";
  if (/\bIEnumerator\s+(?!GetEnumerator\b)\w+\s*\(/.test(code)) return "script";
  if (/\byield\s+(return|break)\b/.test(code)) return "C# iterator";
  return /\basync\b/.test(code) ? "script" : "C# program";
}

/** @param {string} code @returns {Kind} */
function kindOfCpp(code) {
  const takesItsObject = /\([\w:\s]*\b(GameObject|Behaviour|MonoBehaviour)\b/;
  const isPasted = takesItsObject.test(outermostOf(code)) && !/\bmain\s*\(/.test(code);
  return isPasted || /\bTRACECMP_[A-Z]+\s*\(/.test(code) ? "C++ effect" : "C++ program";
}

/** @param {string} operand @param {string} text @returns {Kind} */
export function kindOf(operand, text) {
  if (!operand.includes(".")) return "effect";
  if (operand.endsWith(".json")) return "trace";
  return (operand.endsWith(".cs") ? kindOfCsharp : kindOfCpp)(codeOf(text));
}

/** The class that would be run. Empty for pasted methods, and null if there is none. @param {string} code */
function scriptClassOf(code) {
  if (kindOfCsharp(code) !== "script") return null;
  const name = (/\bclass\s+(\w+)\s*:\s*[\w.]*MonoBehaviour\b/.exec(code) ??
    /\bclass\s+(\w+)\s*:/.exec(code))?.[1];
  return name ?? (/\b(class|struct|enum|interface|namespace)\b/.test(outermostOf(code)) ? null : "");
}

/** Whether the code names that type, and does not declare it. @param {string} code @param {string} type */
function needs(code, type) {
  const use = new RegExp(`(?<![.\\w])${type}(?=\\s*[>.[{]|\\s+\\w)|\\bnew\\s+${type}\\b`);
  return type !== "" && use.test(code) && !new RegExp(`\\b(class|struct|enum)\\s+${type}\\b`).test(code);
}

/**
 * The operands that are scripts in their own right. Any other C# file is a helper: it has no
 * component, or another operand needs it.
 * @param {string[]} operands
 * @param {TextOf} textOf
 * @returns {{path: string, name: string}[]} With the name of each one's class.
 */
export function scriptsAmong(operands, textOf) {
  const files = operands
    .filter((path) => path.endsWith(".cs"))
    .map((path) => ({ path, code: codeOf(textOf(path) ?? "") }));
  return files.flatMap(({ path, code }) => {
    const name = scriptClassOf(code);
    return name === null || files.some((other) => needs(other.code, name)) ? [] : [{ path, name }];
  });
}
