// Who may do what, and what is refused before anything runs.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { program, scratchFolder, startServer } from "./server.mjs";

const server = await startServer();
after(() => server.stop());
const ada = await server.join("Ada");
const bob = await server.join("Bob");

const forGuests = ["GET api/class", "GET api/lessons/x", "POST api/join", "POST api/run", "POST api/play",
  "GET api/place", "GET api/snippets/x"];
const forAttendees = ["GET api/work", "PUT api/work/a.cpp", "DELETE api/work/a.cpp", "GET api/folder",
  "POST api/snippets", "POST api/exercises/x/check", "POST api/exercises/x/hint", "POST api/exercises/x/reset",
  "GET api/exercises/x/solution"];
const forInstructor = ["GET api/attendees", "GET api/attendees/x/work", "POST api/attendees/x/link"];

async function statusOf(key, route) {
  const [method, path] = route.split(" ");
  return (await server.call(key, method, path, /^P/.test(method) ? "" : undefined)).status;
}

/** For what fetch() will not send. It gives the whole reply. */
async function rawRequest(text) {
  const socket = connect(server.port, "127.0.0.1");
  let reply = "";
  socket.on("data", (bytes) => (reply += bytes));
  socket.write(text);
  await once(socket, "close");
  return reply;
}

test("it listens on loopback alone, and its keys are long, distinct and private", async () => {
  assert.match(server.attendeesLink, /^http:\/\/127\.0\.0\.1:\d+\/#key=[a-z2-9]{26}$/);
  assert.equal(new Set([server.classKey, server.instructorKey, ada, bob]).size, 4);
  assert.equal(statSync(join(server.folder, ".class")).mode & 0o077, 0);
  // A server that listened on every address would answer at this one too.
  await assert.rejects(once(connect(server.port, "127.0.0.2"), "connect"), { code: "ECONNREFUSED" });
});

test("every route needs a key, and each key opens only its own", async () => {
  const almost = server.instructorKey.slice(0, -1);
  for (const route of [...forGuests, ...forAttendees, ...forInstructor, "GET api/unknown"]) {
    for (const key of [null, "wrong", almost, `${almost}0`]) assert.equal(await statusOf(key, route), 401, route);
  }
  const reaches = async (key, route) => ![401, 403].includes(await statusOf(key, route));
  for (const [key, allowed] of [
    [server.classKey, forGuests],
    [ada, [...forGuests, ...forAttendees]],
    [server.instructorKey, [...forGuests, ...forAttendees, ...forInstructor]],
  ]) {
    for (const route of [...forGuests, ...forAttendees, ...forInstructor])
      assert.equal(await reaches(key, route), allowed.includes(route), route);
  }
  assert.equal(await statusOf(null, `GET api/class?key=${ada}`), 401);
});

test("the page's own files need no key, and hold none", async () => {
  for (const name of ["", "app.js", "app.css", "player.html", "licences.txt"]) {
    const response = await fetch(server.url + name);
    const text = await response.text();
    assert.equal(response.status, 200, name);
    assert.ok(!text.includes(server.classKey) && !text.includes(server.instructorKey));
    assert.equal(response.headers.get("x-content-type-options"), "nosniff");
    assert.match(response.headers.get("content-security-policy"),
      name === "player.html" ? /^sandbox allow-scripts allow-downloads;/ : /script-src 'self';.*frame-ancestors 'none'/);
  }
  for (const path of ["/../.class/keys.json", "/%2e%2e/server", "/ada/README.md"])
    assert.match(await rawRequest(`GET ${path} HTTP/1.1\r\nHost: x\r\n\r\n`), /^HTTP\/1.1 401/);
});

test("another site is refused, even with a key", async () => {
  const save = (Origin) => server.call(ada, "PUT", "api/work/site.cpp", { text: "" }, { Origin });
  for (const origin of ["http://example.test", "null", `http://127.0.0.1:${server.port + 1}`])
    assert.equal((await save(origin)).status, 403, origin);
  assert.ok(!existsSync(join(server.folder, "ada/site.cpp")));
  assert.equal((await save(new URL(server.url).origin)).status, 200);

  const preflight = await fetch(`${server.url}api/run`, { method: "OPTIONS", headers: { Origin: "http://example.test" } });
  assert.equal(preflight.headers.get("access-control-allow-origin"), null);
});

test("an attendee cannot read or change another's work", async () => {
  await server.ask(bob, "PUT", "api/work/secret.cpp", { text: "bob's marker" });
  for (const path of ["../bob/secret.cpp", "%2e%2e%2fbob%2fsecret.cpp", encodeURIComponent(`${server.folder}/bob/secret.cpp`)]) {
    for (const method of ["PUT", "DELETE"]) {
      const reply = await rawRequest(
        `${method} /api/work/${path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer ${ada}\r\nContent-Length: 11\r\n\r\n{"text":""}`);
      assert.match(reply, /^HTTP\/1.1 400/, path);
    }
  }
  for (const path of ["api/work", "api/class"])
    assert.doesNotMatch(JSON.stringify(await server.ask(ada, "GET", path)), new RegExp(`marker"|${bob}|${server.instructorKey}`));
  assert.equal((await server.call(server.classKey, "POST", "api/join", { name: " BOB" })).status, 409);
  assert.equal((await server.ask(bob, "GET", "api/work")).files["secret.cpp"].text, "bob's marker");
});

test("bad requests get their cause, and the server goes on", async () => {
  const run = (body) => server.call(ada, "POST", "api/run", body);
  const deep = "[".repeat(400_000) + "]".repeat(400_000);
  for (const [body, status, cause] of [
    ["{", 400, /must be JSON/],
    [`{"args": ${deep}}`, 400, /must be JSON/],
    [{ args: "TimeWarp" }, 400, /of the form/],
    [{ files: { "../a.cpp": "" }, args: ["a.cpp"] }, 400, /no name for a file/],
    [{ args: ["TimeWarp", "--watch"] }, 400, /does not take the flag '--watch'/],
    [{ files: { "a.cpp": "x".repeat(300_000) }, args: ["a.cpp"] }, 413, /at most 256 KiB/],
    [{ args: ["x".repeat(1_100_000)] }, 413, /at most 1 MiB/],
  ]) {
    const reply = await run(body);
    assert.equal(reply.status, status, String(cause));
    assert.match(reply.body.error, cause);
  }
  assert.match(await rawRequest(`GET /${"a".repeat(8000)} HTTP/1.1\r\nHost: x\r\n\r\n`), /^HTTP\/1.1 401/);
  assert.equal((await run({ args: ["list"] })).body.status, 0);
});

test("the door has decided about every command and flag that the help shows", async () => {
  const help = (...words) => spawnSync(program, [...words, "--help"], { encoding: "utf8" }).stdout;
  const refused = async (args) => (await server.call(ada, "POST", "api/snippets", { args })).body.error ?? "";

  const commands = [.../^Commands[^]*?\n\n/m.exec(help())[0].matchAll(/^ {2}([a-z]+) /gm)].map((it) => it[1]);
  const served = [];
  for (const command of commands) if (!(await refused([command]))) served.push(command);
  assert.deepEqual(served.sort(), ["check", "list", "lower", "port", "show"]);

  const flags = new Set([[], ...served.map((it) => [it])].flatMap((words) =>
    [...help(...words).matchAll(/^ {2}(?:-\w,)?(--?[\w-]+)( [A-Z])?/gm)].map((it) => it[1] + (it[2] ? " a.cs" : ""))));
  const shut = [];
  for (const flag of flags) if (await refused(flag.split(" "))) shut.push(flag.split(" ")[0]);
  assert.deepEqual(shut.sort(), ["--compile-commands", "--from", "--link", "--package", "--project", "--watch"]);
});

test("a server that cannot start says why, and leaves nothing behind", async () => {
  const top = scratchFolder();
  const fails = (settings, message) =>
    assert.rejects(startServer({ folder: join(top, "new"), ...settings }), { status: 2, message });
  await fails({ port: server.port }, /that port is in use/);
  await fails({ flags: ["--listen", "192.0.2.1"] }, /no address of this machine/);
  await fails({ flags: ["--course", join(top, "nothing")] }, /nothing/);
  await fails({ folder: server.folder }, /another `tracecmp serve` has the class/);
  await fails({ folder: join(server.folder, "ada") }, /is a learner's workshop/);
  assert.deepEqual(readdirSync(top), []);

  mkdirSync(join(top, "new/.class"), { recursive: true });
  writeFileSync(join(top, "new/.class/version"), "2\n");
  await fails({}, /says 2, and this tracecmp opens classes up to version 1/);
});
