// A class at work, as the page drives it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { program, scratchFolder, startServer } from "./server.mjs";

const tracecmp = (words, cwd) => spawnSync(program, words, { encoding: "utf8", cwd });

let server = await startServer();
after(() => server.stop());
const ada = await server.join("Ada");

async function edit(key, path, text) {
  const base = (await server.ask(key, "GET", "api/work")).files[path]?.revision;
  return server.ask(key, "PUT", `api/work/${path}`, { text, base });
}
const rowOf = async (id) =>
  (await server.ask(server.instructorKey, "GET", "api/attendees")).attendees.find((it) => it.id === id);

test("a run gives what the command line gives, and the second time from the cache", async () => {
  for (const args of [["TimeWarp", "--format", "json"], ["TimeWarp", "--variants", "lowered,functor"], ["NoSuchEffect"]]) {
    const { status, stdout, stderr } = tracecmp(args);
    const expected = { status, stdout, stderr, cap: null };
    assert.deepEqual(await server.ask(server.classKey, "POST", "api/run", { files: {}, args }), { ...expected, cached: false });
    assert.deepEqual(await server.ask(ada, "POST", "api/run", { files: {}, args }), { ...expected, cached: status < 2 });
  }
});

test("the catalog's files run as one's own, and do what the catalog does", async () => {
  const { catalog } = await server.ask(ada, "GET", "api/class");
  const { files } = catalog.find((it) => it.name === "Typewriter");
  const args = ["typewriter_lowered.cpp", "typewriter_awaitable.cpp", "--summary"];
  const { stdout, stderr } = await server.ask(ada, "POST", "api/run", { files, args });
  const verdict = (text) => /^EQUIVALENT: .*/m.exec(text)?.[0];
  assert.ok(verdict(stdout), stderr);
  assert.equal(verdict(stdout), verdict(tracecmp(["Typewriter"]).stdout));
});

test("a verdict holds only for the text that was checked", async () => {
  const check = async () => (await server.ask(ada, "POST", "api/exercises/lower_fade/check")).progress;
  const state = async () => (await rowOf("ada")).progress.lower_fade.state;
  const solution = `#include "mine.hpp"\n${(await server.ask(ada, "GET", "api/exercises/lower_fade/solution")).text}`;
  assert.equal(await state(), "not started");

  await edit(ada, "lower_fade.cpp", "oops;");
  assert.equal(await state(), "edited");
  assert.equal((await check()).state, "not yet");
  assert.match((await rowOf("ada")).last.error, /lower_fade\.cpp:1: .*oops/);

  await edit(ada, "mine.hpp", "// A check gets the attendee's headers.");
  await edit(ada, "lower_fade.cpp", solution);
  assert.deepEqual(await check(), { state: "solved", error: "", hints: [] });
  await edit(ada, "lower_fade.cpp", `${solution}x`);
  assert.equal(await state(), "edited");
  await edit(ada, "lower_fade.cpp", solution);
  assert.equal(await state(), "solved");
});

test("a new link opens the same work, and the old one stops", async () => {
  const old = await server.join("Grace");
  await edit(old, "mine.cs", "// hers");
  const { key } = await server.ask(server.instructorKey, "POST", "api/attendees/grace/link");
  assert.equal((await server.call(old, "GET", "api/work")).status, 401);
  assert.equal((await server.ask(key, "GET", "api/work")).files["mine.cs"].text, "// hers");
  assert.equal((await server.ask(server.instructorKey, "GET", "api/attendees/grace/work")).files["mine.cs"].text, "// hers");
});

test("after kill -9 during saves, the links work and every acknowledged save is there", async () => {
  const snippet = { files: { "a.cpp": "int main() {}" }, args: ["a.cpp", "--opt", "0"] };
  const { id } = await server.ask(ada, "POST", "api/snippets", snippet);
  const { hints } = await server.ask(ada, "POST", "api/exercises/lower_fade/hint");

  const textOf = (number) => `// ${number}\n${"x".repeat(50_000)}`;
  const acknowledged = [0, 0, 0];
  let killed;
  await Promise.all(acknowledged.map(async (_, writer) => {
    for (let base = null; ;) {
      const text = textOf(acknowledged[writer] + 1);
      const reply = await server.call(ada, "PUT", `api/work/w${writer}.cpp`, { text, base }).catch(() => null);
      if (!reply) return;
      assert.equal(reply.status, 200);
      base = reply.body.revision;
      ++acknowledged[writer];
      if (Math.min(...acknowledged) >= 5) killed ??= server.stop("SIGKILL");
    }
  }));
  await killed;

  const before = server;
  server = await startServer({ folder: before.folder });
  assert.deepEqual([server.classKey, server.instructorKey], [before.classKey, before.instructorKey]);
  const { files, progress } = await server.ask(ada, "GET", "api/work");
  // The save that was under way may be there too, but only whole.
  acknowledged.forEach((last, writer) => assert.ok([textOf(last), textOf(last + 1)].includes(files[`w${writer}.cpp`].text)));
  assert.deepEqual(progress.lower_fade, { state: "solved", error: "", hints });
  assert.deepEqual(await server.ask(server.classKey, "GET", `api/snippets/${id}`), snippet);
});

test("`workshop status` reads the class folder", () => {
  assert.deepEqual(readdirSync(server.folder), [".class", "ada", "grace"]);
  const { folders } = JSON.parse(tracecmp(["workshop", "status", server.folder, "--format", "json"]).stdout);
  const solved = (folder) => folder.exercises.filter((it) => it.state === "solved").map((it) => it.name);
  assert.deepEqual(folders.map(solved), [["lower_fade"], []]);
});

test("200 runs at once are each answered or refused clearly", async () => {
  const replies = await Promise.all(Array.from({ length: 200 }, (_, seed) =>
    server.call(server.classKey, "POST", "api/run", { args: ["Shake", "--seed", String(seed), "--summary"] })));
  for (const { status, body } of replies) {
    if (status === 200) assert.match(body.stdout, /EQUIVALENT/);
    else assert.deepEqual([status, /^the queue is full/.test(body.error)], [503, true]);
  }
  assert.ok(replies.filter((it) => it.status === 200).length >= 64);
});

test("a class keeps its course, and takes over the instructor's changes when it is named again", async () => {
  const top = scratchFolder();
  assert.equal(tracecmp(["workshop", "new", "mine", "walk"], top).status, 0);
  const flags = ["--course", join(top, "mine")];
  const folder = join(top, "class");
  const walk = async (own, key) => (await own.ask(key, "GET", "api/work")).progress.walk.state;

  let own = await startServer({ folder, flags });
  const key = await own.join("Ada");
  await own.ask(key, "PUT", "api/work/walk.cpp", { text: readFileSync(join(top, "mine/solutions/walk.cpp"), "utf8") });
  assert.equal((await own.ask(key, "POST", "api/exercises/walk/check")).status, 0);
  await own.stop();

  appendFileSync(join(top, "mine/hints/walk.txt"), "\nOne more hint.\n");
  own = await startServer({ folder, flags });
  assert.equal(await walk(own, key), "solved");
  await own.stop();

  appendFileSync(join(top, "mine/exercises/walk.yaml"), "\n# changed\n");
  own = await startServer({ folder });
  assert.equal(await walk(own, key), "solved");
  await own.stop();
  own = await startServer({ folder, flags });
  assert.equal(await walk(own, key), "edited");
  await own.stop();
  await assert.rejects(startServer({ folder, flags: ["--course", "builtin"] }), /has the course '.*', so .* needs a new folder/);
});
