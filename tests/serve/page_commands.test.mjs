// The parts of the page that need no browser: from its controls to a job, and back.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { argsOf, choicesOf, plainChoices } from "../../tools/serve/page/command/choices.js";
import { kindOf } from "../../tools/serve/page/command/flags.js";
import { afterMoves, filesFor } from "../../tools/serve/page/command/job_files.js";
import { quoted, wordsOf } from "../../tools/serve/page/command/shell.js";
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
  "main.cpp": "int main() {}",
  "fade.cpp": "TRACECMP_EFFECT(fade)",
});
const kindOfOperand = (word) =>
  word === "Fade" || sources.has(word) ? kindOf(word, sources.text(word) ?? "") : null;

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
  ]) {
    const args = wordsOf(line);
    assert.deepEqual(argsOf(choicesOf(args, kindOfOperand).choices, kindOfOperand, "ported"), args);
  }
  assert.equal(choicesOf(["list"], kindOfOperand), null);
});

test("a control that does not fit the action or the language stays out of the command", () => {
  const values = { "--compiler": "clang", "--runtime": "dotnet", "--csharp-debug": "on", "--dt": "1/50" };
  const line = (subject, action) =>
    argsOf({ ...plainChoices(subject, action), values }, kindOfOperand, "out").join(" ");
  assert.equal(line("main.cpp", "run"), "main.cpp --compiler clang");
  assert.equal(line("Door.cs", "run"), "Door.cs --runtime dotnet --dt 1/50 --csharp-debug");
  assert.equal(line("Door.cs", "lower"), "lower Door.cs --runtime dotnet --csharp-debug");
  assert.equal(line("Door.cs", "port"), "port Door.cs -o out --compiler clang --dt 1/50");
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
