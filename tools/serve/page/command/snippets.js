// A snippet is some files with a command line, which the server keeps behind a link.
import { openDialog } from "../common/dialogs.js";
import { copyButton, html } from "../common/dom.js";
import { tell } from "../common/messages.js";
import { linkWith } from "../common/server.js";
import { addFolder } from "../work/copies.js";
import { afterMoves, filesFor } from "./job_files.js";
import { commandLine } from "./shell.js";

/** @import { Job } from "../common/protocol.js" */
/** @import { Workbench } from "../workbench.js" */

/** @param {Workbench} bench */
export async function shareSnippet({ commands, work, session }) {
  const hindrance = commands.hindrance("run");
  if (hindrance) return tell(hindrance);
  // The copy of an exercise is an ordinary file, which cannot be checked.
  const { choices } = commands;
  const args = commands.args(choices.action === "check" ? { ...choices, action: "run" } : choices);
  const files = filesFor(args, work);
  const { id } = await session.server.post("snippets", { files, args });
  const link = linkWith({ key: session.info.class_key, snippet: id }, session.address);
  const copy = copyButton(() => link);
  const what =
    Object.keys(files).length > 0 ? `a copy of ${Object.keys(files).join(", ")} as of now, and ` : "";
  openDialog("Share", [
    html("p", {}, `Whoever opens this link joins the class, and gets ${what}this command:`),
    html("pre", {}, commandLine(args)),
    html("p", { class: "link" }, html("code", {}, link), copy),
  ]);
  copy.focus();
}

/** Its files become new files of the user's. Nothing runs. @param {Workbench} bench @param {string} id */
export async function openSnippet(bench, id) {
  /** @type {Job} */
  const { files, args } = await bench.session.server.get(`snippets/${encodeURIComponent(id)}`);
  const moves = addFolder(bench.work, "shared", files);
  const paths = [...moves.values()];
  const moved = afterMoves(args, moves);
  if (paths.length > 0) bench.tabs.open(...paths);
  const isAdopted = bench.commands.adopt(moved);
  bench.editor.focus();
  const where =
    paths.length > 0
      ? `The snippet is now yours, as ${paths.join(", ")}.`
      : "The snippet is a command for the catalog.";
  bench.result.invite(`${where} Nothing has been run yet.`, commandLine(moved), () =>
    isAdopted ? bench.start() : bench.run(moved),
  );
}
