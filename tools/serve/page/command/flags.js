// The flags that have a control, and the commands that each of them fits. Any other flag can be
// typed, and tracecmp itself says if it does not apply.

/** @import { Kind } from "./kinds.js" */
/** @typedef {"check" | "run" | "lower" | "compare" | "port" | "show"} Action */

/**
 * @typedef {object} Flag
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {Partial<Record<Action, Kind[]>>} fits One operand must be of such a kind. Compare is as Run.
 * @property {[string, string][]} [choices] Values with their labels. The first is the default, and has no
 *   value.
 * @property {string} [example] For one whose value is typed. A flag with neither is a switch.
 * @property {boolean} [repeats] Each word that is typed gets the flag of its own.
 */

/** @type {Kind[]} */ const cpp = ["C++ effect", "C++ program"];
/** @type {Kind[]} */ const csharp = ["script", "C# iterator", "C# program"];
/** @type {Kind[]} */ const inScene = ["effect", "script", "C++ effect"];

/** @type {Flag[]} */
const flags = [
  {
    name: "--variants",
    label: "Variants",
    help: "Which variants to run. The first is the baseline.",
    fits: { run: ["effect"], show: ["effect"] },
    example: "lowered,generator",
  },
  {
    name: "--variants",
    label: "Variant",
    help: "Which variant of the effect to lower.",
    fits: { lower: ["effect"] },
    choices: [
      ["", "C# iterator"],
      ["async", "C# async"],
      ["generator", "generator"],
      ["awaitable", "awaitable"],
    ],
  },
  {
    name: "--compiler",
    label: "Compiler",
    help: "Which compiler builds the C++.",
    fits: { run: ["effect", ...cpp], port: csharp },
    choices: [
      ["", "GCC"],
      ["clang", "Clang"],
      ["gcc,clang", "both"],
    ],
  },
  {
    name: "--opt",
    label: "Optimise",
    help: "Compile the C++ with -O0, with -O2, or with both.",
    fits: { run: cpp },
    choices: [
      ["", "default"],
      ["0", "-O0"],
      ["2", "-O2"],
      ["0,2", "both"],
    ],
  },
  {
    name: "--std",
    label: "Standard",
    help: "Which standard of C++ the program is compiled as.",
    fits: { run: ["C++ program"], lower: ["C++ program"] },
    choices: [
      ["", "C++23"],
      ["20", "C++20"],
    ],
  },
  {
    name: "--runtime",
    label: "Runtime",
    help: "Unity's compiles C# 9 and runs it on Mono. .NET has the newest C#.",
    fits: { run: csharp, lower: csharp },
    choices: [
      ["", "default"],
      ["unity", "Unity"],
      ["dotnet", ".NET"],
    ],
  },
  {
    name: "--coroutine",
    label: "Coroutine",
    help: "Which coroutine or async method to take.",
    fits: { lower: [...cpp, ...csharp], port: csharp },
    example: "any",
  },
  {
    name: "--frames",
    label: "Frames",
    help: "Stop after this many frames, or turns of a program.",
    fits: { run: ["effect", ...cpp, ...csharp], port: csharp },
    example: "300",
  },
  {
    name: "--dt",
    label: "dt",
    help: "Seconds per frame: 0.02, 1/50, or a list that repeats.",
    fits: { run: inScene, port: csharp },
    example: "1/60",
  },
  {
    name: "--stop-at",
    label: "Stop at",
    help: "Stop the coroutine in that frame.",
    fits: { run: inScene },
    example: "never",
  },
  {
    name: "--set",
    label: "Set",
    help: "Parameters and fields, as in duration=0.5 speed=2.",
    fits: { run: [...inScene, "C# iterator"], port: csharp },
    example: "name=value",
    repeats: true,
  },
  {
    name: "--csharp",
    label: "C# too",
    help: "Add the C# original, compiled by Roslyn.",
    fits: { run: ["effect"] },
  },
  {
    name: "--csharp-debug",
    label: "Debug build",
    help: "Compile the C# with optimisation off.",
    fits: { run: csharp, lower: csharp },
  },
  {
    name: "--protocol",
    label: "Protocol",
    help: "Show each call of the promise and the awaiters.",
    fits: { run: ["effect", "C++ effect"] },
  },
  {
    name: "--sanitize",
    label: "Sanitize",
    help: "Compile with AddressSanitizer and UBSan.",
    fits: { run: cpp },
  },
];

/** @param {Flag} flag */
export const isSwitch = (flag) => !flag.choices && !flag.example;

/** @param {Action} action @param {Kind[]} kinds Those of the operands. */
export function flagsFor(action, kinds) {
  return flags.filter(({ fits }) =>
    fits[action === "compare" ? "run" : action]?.some((kind) => kinds.includes(kind)),
  );
}
