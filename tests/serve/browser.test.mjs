// A class in real browsers: Ada in Chromium, Bo in Firefox, and the instructor in Chromium with
// storage of its own. The tests share one server, and each goes on where the last one stopped.
/* global document, getComputedStyle, location */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { pinnedPackage, startChromium, startFirefox } from "./browser/browsers.mjs";
import { patience, User } from "./browser/user.mjs";
import { program, scratchFolder, startServer } from "./server.mjs";

const scratch = scratchFolder();
let server, chromium, firefox, ada, bo, instructor;

before(async () => {
  server = await startServer();
  chromium = await startChromium();
  firefox = await startFirefox();
  instructor = await User.at(await chromium.createBrowserContext(), server.instructorLink);
  ada = await User.at(
    await chromium.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath: scratch } }),
    server.attendeesLink,
  );
  // Bo copies the key by hand, as the projector shows it.
  bo = await User.at(firefox, `${server.url}#key=${server.classKey.replace(/.{4}/g, "$& ")}`);
});

after(() => Promise.all([chromium?.close(), firefox?.close(), server?.stop()]));

let hasFailed = false;

/** A test that is skipped after a failure, since it would only wait for what never comes. */
function step(name, steps) {
  test(name, async (context) => {
    if (hasFailed) return context.skip("an earlier step has failed");
    hasFailed = true;
    await steps();
    assert.deepEqual(
      [ada, bo, instructor].flatMap((user) => user.faults),
      [],
    );
    hasFailed = false;
  });
}

/** One after the other, so that Bo's jobs are answered from the server's cache. */
async function forBoth(steps) {
  await steps(ada, "Ada");
  await steps(bo, "Bo");
}

/** An attendee's file, as the class folder has it. */
function saved(name, path) {
  const file = join(server.folder, name.toLowerCase(), path);
  return existsSync(file) ? readFileSync(file, "utf8") : null;
}

/** Waits for what the page does not show. */
async function until(holds) {
  for (const end = Date.now() + patience.timeout; !holds(); await pause(patience.polling))
    assert.ok(Date.now() < end, `never: ${holds}`);
}

/** A selector for their row of the instructor's table. */
async function rowOf(name) {
  await instructor.sees("#class-table tbody th", name);
  return `#class-table tbody tr:nth-child(${(await instructor.texts("tbody th")).indexOf(name) + 1})`;
}

async function instructorSees(name, exercise, standing) {
  await instructor.sees(`${await rowOf(name)} [data-exercise="${exercise}"][data-standing="${standing}"]`);
}

step("an attendee gives a name once, and the page opens on an example that runs", async () => {
  await instructor.sees("#class-link", server.attendeesLink);
  await ada.join("Ada");
  await ada.result();
  await bo.sees("#name:focus");
  await bo.type("ada");
  await bo.press("Enter");
  await bo.sees(".fault", "da");
  await bo.press("Control+a");
  await bo.join("Bo");
  await forBoth(async (user, name) => {
    assert.equal(await user.result(), "Lowered and checked");
    await user.player();
    await user.sees(".cm-line", "IEnumerator Run()");
    assert.equal(await user.page.evaluate(() => location.href), server.url);
    await instructor.sees("#class-table tbody th", name);
  });
});

step("pointing at a source line lights the generated lines, and the reverse", () =>
  forBoth(async (user) => {
    await user.sees("#command", "tracecmp lower TimeWarp.cs");
    const player = await user.player();

    await user.select("Vector3.left");
    await user.sees(".line.pointed", "Vector3.left", player);
    await (await user.sees(".cm-line", "transform.Rotate")).hover();
    await user.sees(".line.pointed", "Rotate", player);

    await (await user.sees(".line[tabindex]", "0.2f", player)).hover();
    await user.sees(".cm-line.pointed", "0.2f");

    await user.press("Alt+Shift+O");
    await user.sees("#player.focused");
    await player.waitForFunction(() => document.hasFocus(), patience);
    await user.press("Escape");
    await user.sees(".cm-content:focus");
    await user.addLine("// moved");
    await user.sees("#stale", "TimeWarp.cs");
    await user.seesNo(".cm-line.pointed");
  }),
);

const exercises = [
  {
    language: "C++",
    name: "lower_counter",
    task: "Lower Counter by hand",
    gap: "// TODO: switch on `state`.",
    typed: "if (state < 2) { count += SLIP; ++state; return true; } state = -1; ++count;",
    wrong: "7",
    right: "state",
  },
  {
    language: "C#",
    name: "move_next_by_hand",
    task: "Write a MoveNext by hand",
    prepare: async (user) => {
      await user.replace("// TODO: the locals", "Vector3 origin; float elapsed; //");
      await user.replace("// TODO: the first call.", "origin = self.transform.position;");
      await user.replace(
        "// TODO: every later call.",
        "case 1: state = -1; elapsed += Time.deltaTime; break;",
      );
    },
    gap: "// TODO: what they have in common.",
    typed:
      "var t = self.transform; t.position = origin; if (elapsed < duration) " +
      "{ t.position += Vector3.right * Random.Range(SLIP, magnitude); state = 1; return true; }",
    wrong: "7",
    right: "-magnitude",
  },
];

for (const { language, name: exercise, task, prepare, gap, typed, wrong, right } of exercises) {
  step(`two attendees solve an exercise in ${language} by keyboard alone, while the instructor watches`, () =>
    forBoth(async (user, name) => {
      await user.press("Alt+Shift+E", "Escape");
      await user.tabTo("#sections button", "Exercises", "Shift+Tab");
      await user.press("Enter");
      await user.tabTo("#side .row", task);
      await user.press("Enter");
      await user.sees("#exercise h2", task);
      await prepare?.(user);
      await user.replace(gap, typed);
      await instructorSees(name, exercise, "edited");

      assert.equal(await user.resultOf("Control+Enter"), "Does not compile");
      assert.match(await user.lineWithMessage(), /SLIP/);
      await instructor.sees(`${await rowOf(name)} .last`, "SLIP");

      await user.press("F8");
      await user.type(wrong);
      assert.equal(await user.resultOf("Control+Enter"), "Not yet");
      await user.sees("#words", "frame");
      await user.seesNo(".line-message.error");
      await instructorSees(name, exercise, "not yet");

      await user.press("Alt+Shift+H");
      await user.sees("#exercise button", "Hint 2 of");
      assert.equal((await user.texts("#hints li")).length, 1);
      await instructor.sees(`${await rowOf(name)} [data-exercise="${exercise}"] sub`, "1");

      await user.press("Backspace");
      await user.type(right);
      assert.equal(await user.resultOf("Alt+Shift+K"), "Solved");
      await user.sees("#exercise .standing", "solved");
      await instructorSees(name, exercise, "solved");
    }),
  );
}

step("the instructor reads an attendee's code as it changes, and takes a copy", async () => {
  const cell = `${await rowOf("Bo")} [data-exercise="move_next_by_hand"]`;
  await instructor.click(cell);
  await instructor.sees("dialog .cm-line", "public class Shake");
  await instructor.press("Control+Home");
  await instructor.type("never written");
  await bo.addLine("// Bo was here");
  await instructor.sees("dialog .cm-line", "Bo was here");
  assert.doesNotMatch((await instructor.texts("dialog .cm-content"))[0], /never written/);

  await instructor.press("Escape");
  await bo.press("Alt+Shift+H");
  await instructor.sees(`${cell} sub`, "2");
  assert.ok(await instructor.hasFocus(cell), "a refresh has taken the focus");

  await instructor.press("Enter");
  await instructor.click("dialog button", "Open a copy");
  await instructor.sees("#command", "from_bo/move_next_by_hand.cs");
  await instructor.click("#to-class");
});

step("the download is a workshop folder, in which the page's command works", async () => {
  await ada.click("#download");
  await until(() => existsSync(join(scratch, "ada.zip")));
  const { unzipSync } = await pinnedPackage("tools/serve/page", "fflate");
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(scratch, "ada.zip"))))) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), bytes);
  }
  const run = (...args) => spawnSync(program, args, { cwd: join(scratch, "ada"), encoding: "utf8" });
  const [{ exercises }] = JSON.parse(run("workshop", "status", ".", "--format", "json").stdout).folders;
  assert.deepEqual(
    exercises.filter((it) => it.state === "solved").map((it) => it.name),
    ["lower_counter", "move_next_by_hand"],
  );
  const [command] = await ada.texts("#command");
  assert.match(run(...command.split(" ").slice(1)).stdout, /SOLVED: move_next_by_hand/);
});

step("a lesson's command runs from its button, and sets the controls", async () => {
  await ada.click("#sections button", "Lessons");
  await ada.sees("#lesson h1");
  await ada.page.select(".reader select", "04-lowering.md");
  await ada.click(".lesson-command", "Counter --variants lowered");
  assert.equal(await ada.result(), "Ran");
  await ada.sees("#lesson .transcript details:not([open]) summary", "What it prints");
  await ada.player();
  assert.equal(await ada.page.$eval('#flags [name="--variants"]', (it) => it.value), "lowered");
  await ada.click("#lesson a", "Where the garbage comes from");
  await ada.sees("#lesson h1", "garbage");
  await ada.press("Escape");
});

step("what to compare with is chosen by keyboard", async () => {
  await bo.click("#sections button", "Catalog");
  await bo.click('[data-effect="Counter"] summary');
  await bo.click('[data-effect="Counter"] button', "Run");
  await forBoth(async (user) => {
    await user.press("Alt+Shift+C");
    await user.sees("#operands select:focus");
    await user.type("Fade");
    await user.sees("#status", "Compare with what?");
    assert.equal(await user.resultOf("Enter"), "Diverged");
    await user.sees("#command", "tracecmp Fade Counter");
  });
});

step("a reset can be undone, and the solution is shown beside the file", async () => {
  const mine = saved("Bo", "move_next_by_hand.cs");
  await bo.click(".tab button", "move_next_by_hand.cs");
  await bo.click("#exercise button", "Solution");
  await bo.press("Enter");
  await bo.sees("#words .cm-line", "The for loop comes apart");
  await bo.click("#exercise button", "Reset");
  await bo.press("Enter");
  await bo.sees("#exercise .standing", "not started");
  await bo.sees("#editing .cm-content:focus");
  await bo.press("Control+z");
  await until(() => saved("Bo", "move_next_by_hand.cs") === mine);
});

// A real queue or cap would take many seconds to reach, and the server's own tests do reach them.
step("the page says what a stand-in for a busy server answers", async () => {
  const jobs = [];
  const json = (body, status = 200) => ({
    status,
    contentType: "application/json",
    body: JSON.stringify(body),
  });
  const standIn = (request) => {
    if (request.url().endsWith("api/play")) jobs.push(request);
    else if (request.url().endsWith("api/place")) request.respond(json({ place: 3, waiting: 5 }));
    else request.continue();
  };
  const answerWith = async (reply) => {
    await until(() => jobs.length > 0);
    await jobs.pop().respond(reply);
    return ada.result();
  };
  const answer = { status: 0, conclusion: "ran", text: "", notices: [], errors: [], player: null, files: {} };
  await ada.page.setRequestInterception(true);
  ada.page.on("request", standIn);

  await ada.click(".tab button", "TimeWarp.cs");
  await ada.press("Alt+Shift+R");
  await ada.sees("#status", "number 3 in the queue");
  assert.deepEqual(Object.keys(JSON.parse(await jobs[0].fetchPostData()).files), ["TimeWarp.cs"]);
  assert.equal(await answerWith(json({ error: "the queue is full" }, 503)), "The server is busy");
  await ada.sees("#words", "The queue is full.");
  await ada.click("#words button", "Try again");
  assert.equal(
    await answerWith(json({ ...answer, status: 2, cap: "time", notices: ["it ran too long"] })),
    "Stopped at the limit on time",
  );

  for (const [folder, text] of [
    ["ported", "// first"],
    ["ported2", "// second"],
  ]) {
    await ada.click(".tab button", "TimeWarp.cs");
    await ada.press("Alt+Shift+P");
    await ada.sees("#command", `tracecmp port TimeWarp.cs -o ${folder}`);
    await answerWith(json({ ...answer, files: { [`${folder}/warp.cpp`]: text } }));
    await ada.sees(".cm-line", text);
  }
  ada.page.off("request", standIn);
  await ada.page.setRequestInterception(false);
  await ada.isSaved();
  assert.deepEqual(
    [saved("Ada", "ported/warp.cpp"), saved("Ada", "ported2/warp.cpp")],
    ["// first", "// second"],
  );
});

step("a file from Visual Studio opens, and can be renamed and deleted", async () => {
  const file = join(scratch, "Tür.cs");
  writeFileSync(file, Buffer.from("\ufeff// Grüße\r\nclass Door {}\r\n", "utf16le"));
  await (await ada.page.$("#picker")).uploadFile(file);
  await ada.sees(".tab.current", "Tür.cs");
  await ada.isSaved();
  assert.equal(saved("Ada", "Tür.cs"), "// Grüße\nclass Door {}\n");

  await ada.click("#file-line button", "Rename");
  await ada.type("Door");
  await ada.press("Enter");
  await ada.seesNo('.tab [data-id="Tür.cs"]');
  assert.equal(saved("Ada", "Tür.cs"), null);
  assert.match(saved("Ada", "Door.cs"), /Grüße/);
  await ada.click("#file-line button", "Delete");
  await ada.press("Enter");
  await until(() => saved("Ada", "Door.cs") === null);
});

step("a snippet brings its flags, overwrites no file, and does not run by itself", async () => {
  await forBoth(async (user, name) => {
    await user.newFile("Mine.cs");
    await user.addLine(`// by ${name}`);
  });
  await ada.click('#flags [name="--frames"]');
  await ada.type("2");
  await ada.click('#flags [name="further"]');
  await ada.type('--set "name=a b"');
  await ada.sees("#command", "tracecmp Mine.cs --frames 2 --set 'name=a b'");
  await ada.click("#share");
  await ada.sees("dialog .link");
  const [link] = await ada.texts("dialog .link code");
  await ada.press("Escape");
  assert.ok(link.startsWith(`${server.attendeesLink}&snippet=`));

  await bo.open(link);
  await bo.sees("#command", "tracecmp shared/Mine.cs --frames 2 --set 'name=a b'");
  await bo.sees('#result[data-tone="idle"]', "Nothing has been run yet");
  await bo.isSaved();
  assert.match(saved("Bo", "Mine.cs"), /by Bo/);
  assert.match(saved("Bo", "shared/Mine.cs"), /by Ada/);
});

step("someone else's personal link asks before it changes whose folder is written", async () => {
  await bo.open(await ada.personalLink());
  await bo.sees("#entrance", "personal link of Ada");
  await bo.press("Enter");
  await bo.sees("#account", "Bo");
});

step("a hostile name, code and output stay text in both pages", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const markup = "<img src=x class=hostile>";
  const eve = await User.at(await chromium.createBrowserContext(), server.attendeesLink);
  await eve.join(name);
  await eve.newFile("Evil.cs");
  await eve.replace(
    "transform.position += Vector3.right;",
    `print("${markup}"); throw new System.Exception("${markup}");`,
  );
  await eve.resultOf("Control+Enter");
  const player = await eve.player();
  await eve.sees("body", markup, player);
  assert.deepEqual(await player.$$("img"), []);

  await eve.addLine(`#error ${markup}`);
  assert.equal(await eve.resultOf("Control+Enter"), "Does not compile");
  await eve.sees(".line-message", markup);
  await eve.sees(".problems", markup);

  await instructor.sees(`${await rowOf(name)} .last`, markup);
  await instructor.click("#class-table tbody th button", name);
  await instructor.sees("dialog h2", name);
  await instructor.sees("dialog .their-error", markup);
  await instructor.sees("dialog .cm-line.faulty", markup);
  // CodeMirror has images of its own, with no source, beside its widgets.
  for (const { page } of [eve, instructor]) assert.deepEqual(await page.$$("img[src], .hostile"), []);
  assert.deepEqual(eve.faults, []);
  await instructor.press("Escape");
  await eve.page.browserContext().close();
});

step("edits survive a dropped connection, a reload, a restart of the server, and a new link", async () => {
  await ada.page.setOfflineMode(true);
  await ada.addLine("// while offline");
  await ada.sees("#banner", "has dropped");
  await ada.sees("#save-state", "Not saved");
  await ada.click("#sections button", "Catalog");
  await ada.click('[data-effect="Counter"] summary');
  await ada.click('[data-effect="Counter"] button', "Run");
  await ada.sees("#status", "No connection");
  await ada.page.setOfflineMode(false);
  assert.equal(await ada.result(), "Ran");
  await ada.click(".tab button", "Mine.cs");
  await ada.isSaved();
  assert.match(saved("Ada", "Mine.cs"), /while offline/);

  await server.stop("SIGKILL");
  await forBoth(async (user) => {
    await user.addLine("// while it was down");
    await user.sees("#save-state", "Not saved");
    await user.page.goto("about:blank");
  });
  server = await startServer({ folder: server.folder, port: server.port });
  await forBoth(async (user) => {
    await user.page.goto(server.url);
    await user.sees(".cm-line", "while it was down");
    await user.isSaved();
  });
  assert.match(saved("Ada", "Mine.cs"), /^\/\/ while it was down\n\/\/ while offline/);
  assert.match(saved("Bo", "shared/Mine.cs"), /while it was down/);

  await instructor.click(`${await rowOf("Bo")} .relink button`);
  await instructor.press("Enter");
  await instructor.sees("dialog .link");
  assert.doesNotMatch((await instructor.texts("dialog"))[0], /key=/);
  await instructor.click("dialog button", "Show");
  const [link] = await instructor.texts("dialog .link code");
  await instructor.press("Escape");
  await bo.addLine("// with a dead link");
  await bo.sees("#banner", "no longer works");
  await bo.open(link);
  await bo.sees(".cm-line", "with a dead link");
  await bo.isSaved();
  assert.match(saved("Bo", "shared/Mine.cs"), /with a dead link/);
});

step("two tabs follow each other, and lose nothing when both have changed a file", async () => {
  const other = await User.at(ada.page.browserContext(), server.attendeesLink);
  await other.click("#entrance button", "Go on as Ada");
  await other.sees(".tab.current", "Mine.cs");
  await other.addLine("// second tab");
  await other.isSaved();
  await ada.page.bringToFront();
  await ada.sees(".cm-line", "second tab");

  await ada.page.setOfflineMode(true);
  await ada.addLine("// only in the first");
  await other.page.bringToFront();
  await other.addLine("// only in the second");
  await other.isSaved();
  await other.page.close();
  await ada.page.setOfflineMode(false);
  await ada.sees("#messages", "kept as Mine2.cs");
  await ada.isSaved();
  assert.match(saved("Ada", "Mine.cs"), /only in the first/);
  assert.match(saved("Ada", "Mine2.cs"), /only in the second/);
});

step("the theme switches, in the player too, and the page fits a small laptop", async () => {
  await bo.click(".tab button", "Counter effect");
  await bo.resultOf("Alt+Shift+R");
  const player = await bo.player();
  const scheme = () => getComputedStyle(document.documentElement).colorScheme;
  const other = (await bo.page.evaluate(scheme)) === "dark" ? "light" : "dark";
  await bo.click("#top button", "◐");
  assert.equal(await bo.page.evaluate(scheme), other);
  await bo.sees(`[data-theme="${other}"]`, "", player);

  for (let count = 4; count <= 20; count++) await server.join(`Attendee ${count}`);
  await instructor.sees("#room", "20 attendees");
  const overflows = (it) => it.scrollHeight > it.clientHeight || it.scrollWidth > it.clientWidth;
  assert.equal(await instructor.page.$eval(".sheet", overflows), false);
  for (const { page } of [ada, bo, instructor]) assert.equal(await page.$eval("html", overflows), false);
});
