// The page's files against a real server, with no browser. No timer fires, so a test says when to save.
import assert from "node:assert/strict";
import { after, beforeEach, test } from "node:test";
import { Server } from "../../tools/serve/page/common/server.js";
import { Store } from "../../tools/serve/page/common/store.js";
import { CourseProgress } from "../../tools/serve/page/course/course_progress.js";
import { folderToTakeHome } from "../../tools/serve/page/work/take_home.js";
import { Work } from "../../tools/serve/page/work/work.js";
import { startServer } from "./server.mjs";

const server = await startServer();
after(() => server.stop());

/** What happens to the page's requests: "up", "down", or "loses answers". */
let network;
const realFetch = globalThis.fetch;
Object.assign(globalThis, {
  window: { setTimeout: () => 0 },
  addEventListener() {},
  BroadcastChannel: class extends EventTarget {
    postMessage() {}
  },
  async fetch(url, options) {
    if (typeof url !== "string") return realFetch(url, options); // The test's own.
    const response = network !== "down" && (await realFetch(server.url + url, options));
    if (network !== "up") throw new TypeError("no answer");
    return response;
  },
});

let attendees = 0;
let key, link, work, progress, clashes;

beforeEach(async () => {
  network = "up";
  key = await server.join(`Attendee ${++attendees}`);
  link = new Server(key);
  work = new Work({ server: link, store: new Store("test") });
  progress = new CourseProgress(work);
  clashes = [];
  work.onClash.listen((sentence) => clashes.push(sentence));
  await work.load();
});

const onServer = async (path) => (await server.ask(key, "GET", "api/work")).files[path];
const tooLarge = "// x\n".repeat(100_000);

test("the server judges a new name before the file exists, also in a rename", async () => {
  await work.create("a.hpp", "mine");
  for (const name of ["aux.hpp", "notes.txt", "backups/a.cs", "a.cpp/b.cpp"]) {
    await assert.rejects(work.create(name, ""), (error) => error.message.includes(name));
    await assert.rejects(work.rename("a.hpp", name), (error) => error.message.includes(name));
    assert.equal(work.has(name), false);
  }
  assert.equal((await onServer("a.hpp")).text, "mine");
});

test("a file that was made offline can be renamed, before and after the server refuses it", async () => {
  network = "down";
  await work.create("con.hpp", "");
  work.write("con.hpp", "typed");
  await work.rename("con.hpp", "aux.hpp");
  network = "up";
  await work.save();
  assert.match(work.refusals().join(), /^aux.hpp is not saved/);
  await work.rename("aux.hpp", "fit.hpp");
  assert.equal((await onServer("fit.hpp")).text, "typed");
  assert.deepEqual([work.has("con.hpp"), work.has("aux.hpp"), work.isSaved()], [false, false, true]);
});

test("a text that the server lacks is deleted only once it has been copied", async () => {
  await work.create("big.cpp", "small");
  work.write("big.cpp", tooLarge);
  work.write("aux.hpp", "typed");
  for (const path of ["big.cpp", "aux.hpp"]) {
    const text = work.text(path);
    await assert.rejects(work.remove(path), /saved nowhere else/);
    await assert.rejects(work.remove(path, "an older text"), /saved nowhere else/);
    assert.equal(work.text(path), text);
    await work.remove(path, text);
    assert.deepEqual([work.has(path), await onServer(path)], [false, undefined]);
  }
});

test("a lost answer makes no clash with the user's own text", async () => {
  await work.create("a.cpp", "A");
  work.write("a.cpp", "AB");
  network = "loses answers";
  await assert.rejects(work.save());
  work.write("a.cpp", "ABC");
  network = "up";
  await work.save();
  assert.deepEqual([(await onServer("a.cpp")).text, clashes], ["ABC", []]);
});

test("a clash keeps the text that was really replaced", async () => {
  const editElsewhere = async (text) =>
    server.ask(key, "PUT", "api/work/a.cpp", { text, base: (await onServer("a.cpp")).revision });
  await work.create("a.cpp", "A");
  work.write("a.cpp", "here");
  await editElsewhere("seen");
  await work.refresh();
  await editElsewhere("never seen");
  await work.save();
  assert.deepEqual([work.text("a.cpp"), work.text("a2.cpp")], ["here", "never seen"]);
  assert.match(clashes.join(), /kept as a2.cpp/);
});

test("a download has the latest edits, whether they are refused or the server is down", async () => {
  work.write("aux.hpp", "refused");
  const textIn = ({ files }, path) => new TextDecoder().decode(files.get(path));
  const whole = await folderToTakeHome(link, work);
  assert.deepEqual([whole.isWhole, textIn(whole, "aux.hpp")], [true, "refused"]);

  network = "down";
  work.write("lower_counter.cpp", "offline");
  const partial = await folderToTakeHome(link, work);
  assert.deepEqual([partial.isWhole, textIn(partial, "lower_counter.cpp")], [false, "offline"]);
  assert.deepEqual([...partial.files.keys()], work.paths());
});

test("an exercise's standing holds only for the texts that it came with, headers included", () => {
  const exercise = { name: "one", file: "one.cpp" };
  const files = { "one.cpp": { text: '#include "one.hpp"' }, "one.hpp": { text: "right" } };
  for (const [path, { text }] of Object.entries(files)) work.write(path, text);
  work.onFetched.send({ files, progress: { one: { state: "solved" } } });
  const stateWith = (header) => {
    work.write("one.hpp", header);
    return progress.of(exercise).state;
  };
  assert.deepEqual([stateWith("wrong"), stateWith("right")], ["edited", "solved"]);
});
