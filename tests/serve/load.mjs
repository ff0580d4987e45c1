// Measures the server under load, on loopback, and prints each figure beside its target. It is no
// test: the targets are for a quiet machine with two cores. The status is 1 if one is missed.
//
//   TRACECMP_PROGRAM=PATH node tests/serve/load.mjs [--rows 1,2,3,4] [--minutes 10]
//
// --minutes is the length of row 2.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";

import { program, scratchFolder, startServer } from "./server.mjs";

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */
/** @typedef {{name: string, file: string, starter: string, solution: string}} Exercise */

const { values: options } = parseArgs({
  options: { rows: { type: "string", default: "1,2,3,4" }, minutes: { type: "string", default: "10" } },
});

/** @type {(what: string, figure: string, target?: string, isMet?: boolean) => void} */
function report(what, figure, target, isMet) {
  const verdict = target ? `${isMet ? "met   " : "MISSED"}  ${target}` : "";
  console.log(`  ${what.padEnd(44)}${figure.padEnd(26)}${verdict}`.trimEnd());
  if (target && !isMet) process.exitCode = 1;
}

/** @param {number} time */
const seconds = (time) => `${time.toFixed(2)} s`;

/** The least of the numbers that so large a share of them does not exceed.
 * @type {(numbers: number[], share: number) => number} */
const quantile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.ceil(share * numbers.length) - 1];

/** @type {<T>(work: () => T | Promise<T>) => Promise<{time: number, value: T}>} */
async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { time: (performance.now() - start) / 1000, value };
}

/** In MiB. @param {Server} server */
const memoryOf = (server) => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))?.[1]) / 1024;

/** Of a process and the children that it has waited for, in seconds. @param {number | undefined} pid */
function cpuTimeOf(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;
}

let changes = Date.now();

/** It adds code, since a comment alone would leave a C++ file's object as it was.
 * @type {(file: string, text: string) => string} */
function changed(file, text) {
  changes += 1;
  return text + (file.endsWith(".cs") ? `\nstatic class Change${changes} { }\n` : `\nlong change = ${changes};\n`);
}

async function warmServer() {
  const server = await startServer({ flags: ["--jobs", "2"], env: { TRACECMP_WARM_UP: "" } });
  while (!server.stderr().includes("warmed up")) await sleep(100);
  return server;
}

/** @type {(server: Server) => Promise<Exercise[]>} */
async function exercisesOf(server) {
  /** @param {string} path */
  const get = (path) => server.ask(server.instructorKey, "GET", path);
  const { files } = await get("api/work");
  const exercises = [];
  for (const { name, file } of (await get("api/class")).exercises) {
    const { text: solution } = await get(`api/exercises/${name}/solution`);
    exercises.push({ name, file, starter: files[file].text, solution });
  }
  return exercises;
}

class Attendee {
  /** @type {(server: Server, count: number) => Promise<Attendee[]>} */
  static async join(server, count) {
    const all = [];
    while (all.length < count) {
      const key = await server.join(`attendee ${all.length}`);
      all.push(new Attendee(server, key, (await server.ask(key, "GET", "api/work")).files));
    }
    return all;
  }

  /**
   * @param {Server} server
   * @param {string} key
   * @param {Record<string, {revision: string}>} files
   */
  constructor(server, key, files) {
    this.server = server;
    this.key = key;
    this.files = files;
  }

  /** @type {(file: string, text: string) => Promise<void>} */
  async save(file, text) {
    const base = this.files[file]?.revision ?? null;
    this.files[file] = await this.server.ask(this.key, "PUT", `api/work/${file}`, { text, base });
  }

  /** Changes the solution or the starter, saves it and checks it. Says whether the right verdict came.
   * @type {(exercise: Exercise, solves: boolean) => Promise<boolean>} */
  async attempt({ name, file, starter, solution }, solves) {
    await this.save(file, changed(file, solves ? solution : starter));
    const { status, body } = await this.server.call(this.key, "POST", `api/exercises/${name}/check`, {});
    return status === 200 && !body.cached && !body.cap && body.progress.state === (solves ? "solved" : "not yet");
  }
}

/** @param {Server} server */
async function oneRun(server) {
  console.log("1. One run of a changed file: how much longer than on the command line (median of 5)");
  const folder = scratchFolder();
  const exercises = await exercisesOf(server);
  for (const { file, solution } of exercises.filter(({ name }) => ["lower_fade", "promise_type", "zero_garbage"].includes(name))) {
    const onCommandLine = () => {
      writeFileSync(join(folder, file), changed(file, solution));
      return spawnSync(String(program), [file], { cwd: folder });
    };
    /** @param {string} route */
    const onServer = (route) => () =>
      server.ask(server.instructorKey, "POST", route, { files: { [file]: changed(file, solution) }, args: [file] });
    const ways = [onCommandLine, onServer("api/run"), onServer("api/play")];
    /** @type {number[][]} */
    const times = ways.map(() => []);
    // The first round warms the command line's cache, and is not counted.
    for (let round = 0; round <= 5; round++) {
      for (const [index, way] of ways.entries()) {
        const { time, value } = await timed(way);
        if (value.status !== 0) throw new Error(`${file} did not run: ${value.stderr ?? value.notices}`);
        if (round > 0) times[index].push(time);
      }
    }
    const [own, run, play] = times.map((list) => quantile(list, 0.5));
    for (const [route, time] of Object.entries({ "api/run": run, "api/play": play }))
      report(`${file}, ${route}`, `${seconds(time - own)} over ${seconds(own)}`, "at most 0.5 s", time - own <= 0.5);
  }
}

/** @param {Server} server */
async function steadyClass(server) {
  const period = 30_000;
  const rounds = Math.ceil((Number(options.minutes) * 60_000) / period);
  console.log(`2. 20 attendees, who each check a changed exercise every 30 s, ${rounds} times`);
  const exercises = await exercisesOf(server);
  const attendees = await Attendee.join(server, 20);
  const cpuBefore = cpuTimeOf(server.pid);
  /** @type {number[]} */
  const memory = [];
  const sampler = setInterval(() => memory.push(memoryOf(server)), 1000);

  // Each begins at a random moment of the period, as people do, but at the same one in every run.
  let seed = 1;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const answers = await Promise.all(
    attendees.flatMap((attendee, place) => {
      const start = random() * period;
      return Array.from({ length: rounds }, async (_, round) => {
        await sleep(start + round * period);
        const exercise = exercises[(place + round) % exercises.length];
        return timed(() => attendee.attempt(exercise, round % 2 === 1).catch(() => false));
      });
    }),
  );
  clearInterval(sampler);

  const times = answers.map(({ time }) => time);
  const lost = answers.filter(({ value }) => !value).length;
  report("the median answer", seconds(quantile(times, 0.5)));
  report("19 in 20 answers within", seconds(quantile(times, 0.95)), "10 s", quantile(times, 0.95) <= 10);
  report("answers that were lost or wrong", `${lost} of ${answers.length}`, "none", lost === 0);
  report("CPU time for a check, of the 3 s there are", seconds((cpuTimeOf(server.pid) - cpuBefore) / answers.length));
  const quarter = Math.ceil(memory.length / 4);
  const [early, late] = [memory.slice(quarter, 2 * quarter), memory.slice(-quarter)].map((part) => quantile(part, 0.5));
  report("the server's memory, 2nd and 4th quarter", `${early.toFixed(1)} and ${late.toFixed(1)} MiB`, "flat, within a tenth", late <= early * 1.1);
}

/** @param {Server} server */
async function burst(server) {
  console.log("3. 200 runs at once, each of another attendee");
  const [{ file, solution }] = await exercisesOf(server);
  const attendees = await Attendee.join(server, 200);
  let isOver = false;
  const runs = Promise.all(
    attendees.map(({ key }) =>
      timed(() => server.call(key, "POST", "api/play", { files: { [file]: changed(file, solution) }, args: [file] }).catch(() => null)),
    ),
  ).finally(() => (isOver = true));

  const pageTimes = [];
  while (!isOver) {
    const { time } = await timed(async () => {
      await (await fetch(server.url)).text();
      await server.ask(attendees[0].key, "GET", "api/place");
      await attendees[0].save(file, changed(file, solution));
    });
    pageTimes.push(time);
    await sleep(200);
  }

  const all = await runs;
  const answered = all.filter(({ value }) => value?.status === 200 && value.body.status === 0);
  const refused = all.filter(({ value }) => value?.status === 503 && value.body.error);
  /** @param {{time: number}[]} some */
  const slowest = (some) => `${some.length}, within ${seconds(Math.max(0, ...some.map(({ time }) => time)))}`;
  report("answered", slowest(answered));
  report("refused with a reason", slowest(refused));
  const others = all.length - answered.length - refused.length;
  report("neither", String(others), "none", others === 0);
  report("the slowest load of the page, with a save", seconds(Math.max(...pageTimes)), "usable, within 1 s", Math.max(...pageTimes) <= 1);
}

/** @param {Server} server */
async function endlessLoop(server) {
  const exercises = await exercisesOf(server);
  const [looper, other] = await Attendee.join(server, 2);
  const file = "endless.cpp";
  let isOver = false;
  const looping = (async () => {
    while (!isOver) {
      const files = { [file]: changed(file, "int main() { for (volatile bool goes = true; goes;) continue; }") };
      await server.ask(looper.key, "POST", "api/play", { files, args: [file] });
    }
  })();
  const answers = [];
  for (const exercise of exercises.slice(0, 6)) answers.push(await timed(() => other.attempt(exercise, true)));
  isOver = true;
  await looping;
  const slowest = Math.max(...answers.map(({ time }) => time));
  report("another's slowest check", seconds(slowest), "right, within 10 s", slowest <= 10 && answers.every(({ value }) => value));
  return [looper, other];
}

/** Each file holds the number of its save. One that was under way may have got through as well.
 * @type {(server: Server, attendees: Attendee[]) => Promise<void>} */
async function killDuringSaves(server, attendees) {
  let saves = 0;
  let lost = 0;
  for (let kill = 1; kill <= 5; kill++) {
    const saving = attendees.flatMap((attendee) =>
      ["a", "b", "c", "d"].map(async (letter) => {
        const file = `${letter}${kill}.cpp`;
        let acknowledged = 0;
        while (await attendee.save(file, `// ${acknowledged + 1}`).then(() => true, () => false)) acknowledged += 1;
        return { attendee, file, acknowledged };
      }),
    );
    await sleep(300 + 37 * kill);
    await server.stop("SIGKILL");
    const results = await Promise.all(saving);
    server = await startServer({ folder: server.folder });
    for (const { attendee, file, acknowledged } of results) {
      attendee.server = server;
      const { files } = await server.ask(attendee.key, "GET", "api/work");
      saves += acknowledged;
      if (![`// ${acknowledged}`, `// ${acknowledged + 1}`].includes(files[file]?.text ?? "// 0")) lost += 1;
    }
  }
  await server.stop();
  report(`files behind, after 5 kills and ${saves} saves`, String(lost), "none", lost === 0 && saves > 0);
}

/** @param {Server} server */
async function mishaps(server) {
  console.log("4. One attendee's endless loop, and kill -9 during saves");
  await killDuringSaves(server, await endlessLoop(server));
}

const rows = [oneRun, steadyClass, burst, mishaps];
for (const number of options.rows.split(",")) {
  const row = rows[Number(number) - 1];
  if (!row) throw new Error(`--rows takes numbers from 1 to ${rows.length}, not '${number}'`);
  const server = await warmServer();
  await row(server);
  await server.stop();
}
