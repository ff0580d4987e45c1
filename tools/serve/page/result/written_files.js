// What a job has written, such as the C++ of a port, becomes the user's own files.
import { tell } from "../common/messages.js";
import { addFile, addFolder } from "../work/copies.js";
import { folderOf } from "../work/paths.js";

/** @import { Job, Texts } from "../common/protocol.js" */
/** @import { Workbench } from "../workbench.js" */

/**
 * A port's files stay together, in a folder that has no other version of them.
 * @param {Workbench} bench
 * @param {Job} job
 * @param {Texts} files
 */
function openPort({ work, tabs, commands }, job, files) {
  const script = job.args[1];
  const before = work.paths();
  const moves = addFolder(work, "ported", files);
  const paths = [...moves.values()];
  for (const path of paths) commands.suggest(path, { action: "compare", compared: [script, path] });
  // The editor stays where it is if the user has typed or moved on, or has seen these files before.
  const isWaiting = tabs.current === script && work.text(script) === job.files[script];
  if (isWaiting && !paths.every((it) => before.includes(it))) tabs.open(...paths);
  else tabs.add(...paths);
  tell(`The C++ files are in your folder ${folderOf(paths[0])}`);
  return moves;
}

/**
 * @param {Workbench} bench
 * @param {Job} job
 * @param {Texts} files
 * @returns {Map<string, string>} Where each went.
 */
export function openWrittenFiles(bench, job, files) {
  if (Object.keys(files).length === 0) return new Map();
  if (job.args[0] === "port") return openPort(bench, job, files);
  const moves = new Map(Object.entries(files).map(([path, text]) => [path, addFile(bench.work, path, text)]));
  bench.tabs.add(...moves.values());
  tell(`You now have ${[...moves.values()].join(", ")}.`);
  return moves;
}
