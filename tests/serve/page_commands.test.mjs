// The parts of the page that need no browser: from its controls to a job, and back.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { argsOf, choicesOf, flagsOf, plainChoices } from "../../tools/serve/page/command/choices.js";
import { afterMoves, filesFor } from "../../tools/serve/page/command/job_files.js";
import { quoted, wordsOf } from "../../tools/serve/page/command/shell.js";
import { exchangesIn } from "../../tools/serve/page/course/transcript.js";
import { headlines } from "../../tools/serve/page/result/headline.js";
import { remarksOf } from "../../tools/serve/page/result/remarks.js";
import { addFile, addFolder } from "../../tools/serve/page/work/copies.js";

function folderWith(files) {
  const texts = new Map(Object.entries(files));
  return {
    paths: () => [...texts.keys()],
    has: (path) => texts.has(path),
    text: (path) => texts.get(path),
    write: (path, text) => texts.set(path, text),
  };
}

const sources = folderWith({
  "Door.cs": "class Door : MonoBehaviour {}",
  "Door2.cs": "class Door : MonoBehaviour {}",
  "Gate.cs": "class Gate : MonoBehaviour { IEnumerator Door() { yield return Util.Wait; } } // Door too",
  "Util.cs": "using UnityEngine; static class Util {}",
  "Lock.cs": "class Lock : MonoBehaviour { void Start() => GetComponent<Door>(); }",
  "Blink.cs": "IEnumerator Blink() { yield return null; }",
  "main.cpp": "int main() {}",
  "fade.cpp": "TRACECMP_EFFECT(fade)",
});
const textOf = (word) => (word === "Fade" ? "" : (sources.text(word) ?? null));

test("a shell reads a quoted command as the words that it was made from", () => {
  const words = [
    "--set",
    'message=it\'s "$HOME" `id`',
    "",
    "a b",
    "*",
    "~",
    "=ls",
    "#",
    "x;y",
    "a\\b",
    "é\n!",
    "{a,b}",
    "Open@3",
  ];
  const printed = execFileSync("bash", ["-c", `printf '%s\\0' ${quoted(words)}`], { encoding: "utf8" });
  assert.deepEqual(printed.split("\0").slice(0, -1), words);
  assert.deepEqual(wordsOf(quoted(words)), words);
});

test("typed flags are split as a shell splits them, and an open quote is an error", () => {
  assert.deepEqual(wordsOf(String.raw` --set a="b \"c\" \d"'e f'  g\ h `), [
    "--set",
    String.raw`a=b "c" \de f`,
    "g h",
  ]);
  assert.throws(() => wordsOf("--set a='b"), /A ' in the flags is never closed/);
  assert.throws(() => wordsOf("--set a\\"), /backslash/);
});

test("a command that sets the controls comes back from them", () => {
  for (const line of [
    "Fade --variants lowered,generator --stop-at 3 --summary",
    "Fade fade.cpp --compiler gcc,clang --set a=1 --set 'b=x y' --protocol",
    "lower Fade --variants generator,awaitable",
    "lower main.cpp --std 20 --passes -DSTEPS=2",
    "port Door.cs -o ported --frames 9 --call Open@3",
    "show Fade --variants lowered --layout",
    "Door.cs Util.cs --vs Gate.cs --frames 9",
    "Door.cs Gate.cs",
    "Door.cs --vs Util.cs",
  ]) {
    const args = wordsOf(line);
    assert.deepEqual(argsOf(choicesOf(args, textOf).choices, textOf, "ported"), args);
  }
  assert.equal(choicesOf(["list"], textOf), null);
});

test("a control that does not fit the action or the language stays out of the command", () => {
  const values = { "--compiler": "clang", "--runtime": "dotnet", "--csharp-debug": "on", "--dt": "1/50" };
  const line = (subject, action) =>
    argsOf({ ...plainChoices(subject, action), values }, textOf, "out").join(" ");
  assert.equal(line("main.cpp", "run"), "main.cpp --compiler clang");
  assert.equal(line("Door.cs", "run"), "Door.cs --runtime dotnet --dt 1/50 --csharp-debug");
  assert.equal(line("Door.cs", "lower"), "lower Door.cs --runtime dotnet --csharp-debug");
  assert.equal(line("Door.cs", "port"), "port Door.cs -o out --compiler clang --dt 1/50");
});

test("Compare sets scripts side by side whatever their classes are called, and keeps helpers", () => {
  const line = (files, further = "") => {
    const choices = { ...plainChoices("", "compare"), compared: wordsOf(files) };
    return argsOf({ ...choices, further: { compare: further } }, textOf, "").join(" ");
  };
  assert.equal(line("Door.cs Gate.cs"), "Door.cs --vs Gate.cs");
  assert.equal(line("Blink.cs Door.cs"), "Blink.cs --vs Door.cs");
  assert.equal(line("Util.cs Door.cs Gate.cs Door2.cs"), "Door.cs Door2.cs Util.cs --vs Gate.cs");
  for (const files of ["Door.cs Door2.cs", "Gate.cs Util.cs", "Lock.cs Door.cs", "Fade Door.cs fade.cpp"])
    assert.equal(line(files), files);
  assert.equal(line("Lock.cs Door.cs", "--vs Door.cs"), "Lock.cs --vs Door.cs");
  const { choices } = choicesOf(wordsOf("Door.cs --vs Gate.cs"), textOf);
  assert.deepEqual(choices.compared, ["Door.cs", "Gate.cs"]);
});

test("pasted code gets the controls that apply to the way in which it runs", () => {
  const all = ["--frames", "--dt", "--stop-at", "--set"];
  for (const [path, text, expected] of [
    ["a.cs", "async Task<int> LoadAsync(string name) { await Task.Yield(); return 1; }", all],
    ["a.cs", "IEnumerator Blink() { for (;;) { yield return null; } }", all],
    ["a.cs", "IEnumerable<int> Count(int n) { yield return n; }", ["--frames", "--set"]],
    ["a.cs", "class P { static async Task Main() {} } // no MonoBehaviour", ["--frames"]],
    ["a.cs", "using System; await Go(); async Task Go() {}", ["--frames"]],
    ["a.cs", "foreach (var it in Go()) {} IEnumerable<int> Go() { yield break; }", ["--frames"]],
    ["a.cpp", "Task blink(Behaviour& self) { co_return; }", all],
    ["a.cpp", "int main() { for (;;); }", ["--frames"]],
  ]) {
    const names = flagsOf(plainChoices(path, "run"), () => text).map((it) => it.name);
    assert.deepEqual(
      names.filter((it) => all.includes(it)),
      expected,
      text,
    );
  }
});

test("each conclusion of a job has a headline, and only a check that passed is green", () => {
  const header = readFileSync(new URL("../../tools/jobs/conclusion.hpp", import.meta.url), "utf8");
  const names = Object.keys(headlines);
  assert.deepEqual(header.match(/(?<=")\w+(?=")/g), names);
  assert.deepEqual(header.match(/(?<=^ {4})\w+(?=,)/gm), names);
  assert.deepEqual(
    names.filter((it) => headlines[it][0] === "good"),
    ["equivalent", "within_budget", "lowered_and_checked", "ported_and_checked", "solved"],
  );
});

test("an error is shown once, with a line or without", () => {
  const error = (line) => ({ path: "a.cpp", line, message: "wrong" });
  assert.deepEqual(remarksOf({ errors: [error(3), error(0)], notices: ["a.cpp:3: wrong", "other"] }), {
    errors: [error(3), error(0)],
    notices: ["other"],
  });
  for (const notices of [["a.cpp: wrong"], ["a.cpp: wrong; add -l"]])
    assert.deepEqual(remarksOf({ errors: [error(0)], notices }), { errors: [], notices });
});

test("a lesson's commands are told from what they print", () => {
  assert.deepEqual(exchangesIn("$ cd a\n$ tracecmp A \\\n  --summary\n  costs $ 3\n\nend\n$ ls\nb\n"), [
    { typed: "$ cd a", printed: "" },
    { typed: "$ tracecmp A \\\n  --summary", printed: "  costs $ 3\n\nend" },
    { typed: "$ ls", printed: "b" },
  ]);
  assert.deepEqual(exchangesIn("tracecmp A\n"), []);
});

test("a job gets its operands and what they include, and nothing else", () => {
  const folder = folderWith({
    "app/main.cpp": '#include "task.hpp"\n  # include "../top.h"\n#include <lib.hpp>\n#include <vector>',
    "app/task.hpp": '#include "task.hpp"\n#include "deep/more.hpp"',
    "app/deep/more.hpp": "",
    "top.h": "",
    "vendor/lib.hpp": "",
    "unused.hpp": "",
    "other.cpp": "",
    "Old.cs": "",
    "New.cs": "",
  });
  const paths = (line) => Object.keys(filesFor(wordsOf(line), folder)).join(" ");
  assert.equal(paths("lower app/main.cpp"), "app/deep/more.hpp app/main.cpp app/task.hpp top.h");
  assert.equal(
    paths("app/main.cpp -I vendor"),
    "app/deep/more.hpp app/main.cpp app/task.hpp top.h vendor/lib.hpp",
  );
  assert.equal(paths("Old.cs --vs=New.cs"), "New.cs Old.cs");
  assert.equal(paths("Fade"), "");
});

test("files that are brought in replace none, and their command follows them", () => {
  const folder = folderWith({ "a.cpp": "mine", "shared/a.cpp": "edited" });
  assert.equal(addFile(folder, "a.cpp", "theirs"), "a2.cpp");
  assert.equal(addFile(folder, "a.cpp", "theirs"), "a2.cpp");
  const moves = addFolder(folder, "shared", { "x/a.cpp": "new", "x/inc/b.hpp": "" });
  assert.deepEqual(
    [folder.text("a.cpp"), folder.text("shared/a.cpp"), folder.text("shared2/a.cpp")],
    ["mine", "edited", "new"],
  );
  assert.equal(
    afterMoves(wordsOf("lower x/a.cpp -I x/inc -Ix --coroutine x"), moves).join(" "),
    "lower shared2/a.cpp -I shared2/inc -Ishared2 --coroutine x",
  );
});
