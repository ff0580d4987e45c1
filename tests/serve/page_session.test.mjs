// Whose folder the page writes, and what the projector lights. None of it needs a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { faultyLine, latestFile } from "../../tools/serve/page/instructor/last_run.js";
import { whoArrives } from "../../tools/serve/page/session/arrival.js";

const person = (name, role = "attendee", classId = "today") => ({ key: name, classId, role, name });
const [instructor, ada, earlier] = [
  person("Instructor", "instructor"),
  person("Ada"),
  person("Al", "attendee", "old"),
];
const known = [instructor, ada, earlier];
const classLink = { classId: "today", hasSnippet: false };
const snippetLink = { classId: "today", hasSnippet: true };

test("the class's link asks about its attendees, and never leads to the instructor", () => {
  for (const own of [undefined, ...known])
    assert.deepEqual(whoArrives(classLink, own, known), { offered: [ada] });
  for (const link of [classLink, snippetLink])
    assert.deepEqual(whoArrives(link, instructor, [instructor]), { offered: [] });
});

test("a snippet's link asks nothing only in a tab that is an attendee's already", () => {
  assert.equal(whoArrives(snippetLink, ada, known).resumed, ada);
  for (const own of [undefined, instructor, earlier])
    assert.deepEqual(whoArrives(snippetLink, own, known), { offered: [ada] });
});

test("a reload keeps each tab's own person, and a new tab asks", () => {
  for (const own of known) assert.equal(whoArrives(null, own, known).resumed, own);
  assert.deepEqual(whoArrives(null, undefined, known), { offered: [instructor, ada] });
  assert.deepEqual(whoArrives(null, undefined, []), { offered: [] });
});

test("the projector opens the file that was run, and lights a line only in that revision", () => {
  const workAt = (revision) => ({
    files: { "a.cs": { revision }, "my file.cs": { revision } },
    progress: {},
  });
  const last = { files: ["my file.cs"], at: { path: "my file.cs", line: 7, revision: "1" } };
  assert.equal(latestFile({ ...last, at: null }, workAt("1"), []), "my file.cs");
  assert.equal(faultyLine(last, workAt("1"), "my file.cs"), 7);
  assert.equal(faultyLine(last, workAt("2"), "my file.cs"), 0);
  assert.equal(faultyLine(last, workAt("1"), "a.cs"), 0);
});
