// Starts `tracecmp serve` on a free port of loopback, and talks to it. $TRACECMP_PROGRAM names the
// program, so the same tests serve for a build and for an installed package.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const program = process.env.TRACECMP_PROGRAM;
if (!program) throw new Error("set TRACECMP_PROGRAM to the path of tracecmp");

/** A new folder, which goes when this process ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tracecmp test-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Resolves once it has printed its links, and rejects with its stderr if it ends before that.
 * To restart one, give the `folder` and the `port` that it had.
 */
export async function startServer({ folder = join(scratchFolder(), "class"), port = 0, flags = [], env = {} } = {}) {
  const child = spawn(program, ["serve", "--class", folder, "--port", String(port), ...flags], {
    env: { ...process.env, TRACECMP_WARM_UP: "at-need", ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const killOnExit = () => child.kill("SIGKILL");
  process.on("exit", killOnExit);
  const ended = once(child, "close").finally(() => process.off("exit", killOnExit));
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));

  const links = {};
  for await (const line of createInterface({ input: child.stdout })) {
    const [, role, link] = /^(Attendees|Instructor): (\S+)$/.exec(line) ?? [];
    if (role) links[role] = link;
    if (links.Instructor) break;
  }
  if (!links.Instructor) {
    const [status] = await ended;
    throw Object.assign(new Error(stderr), { status });
  }
  child.stdout.resume();

  const url = new URL(".", links.Attendees);
  const keyOf = (link) => new URLSearchParams(new URL(link).hash.slice(1)).get("key");
  const server = {
    folder,
    url: url.href,
    port: Number(url.port),
    pid: child.pid,
    attendeesLink: links.Attendees,
    instructorLink: links.Instructor,
    classKey: keyOf(links.Attendees),
    instructorKey: keyOf(links.Instructor),
    stderr: () => stderr,

    /** Gives {status, body}. A `body` that is no string is sent as JSON. */
    async call(key, method, path, body, headers = {}) {
      const response = await fetch(new URL(path, url), {
        method,
        headers: { ...(key && { Authorization: `Bearer ${key}` }), ...headers },
        body: typeof body === "object" ? JSON.stringify(body) : body,
      });
      return { status: response.status, body: await response.json() };
    },

    /** Gives the body, and throws unless the status is 200. */
    async ask(key, method, path, body) {
      const reply = await server.call(key, method, path, body);
      if (reply.status !== 200) throw new Error(`${method} ${path}: ${reply.status} ${reply.body.error}`);
      return reply.body;
    },

    /** Gives the new attendee's key. */
    join: async (name) => (await server.ask(server.classKey, "POST", "api/join", { name })).key,

    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await ended;
    },
  };
  return server;
}
