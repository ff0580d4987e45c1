// An attendee's code, large and read-only, for the projector. It follows what they save.
import { EditorView } from "@codemirror/view";
import { filesFor } from "../command/job_files.js";
import { openDialog } from "../common/dialogs.js";
import { button, fill, html, setText } from "../common/dom.js";
import { preferenceButtons } from "../common/preferences.js";
import { pause } from "../common/server.js";
import { standingBadge } from "../course/standings.js";
import { changeTo, readOnlyState } from "../editor/code_view.js";

/** @import { Attendee, Exercise, SavedWork, Texts } from "../common/protocol.js" */
/** @import { Session } from "../session/entrance.js" */

const refreshMs = 2000;

/** The file that the attendee ran last, or else one that they have begun.
 * @param {Attendee} attendee @param {SavedWork} work @param {Exercise[]} exercises */
function latestFile({ last }, { files, progress }, exercises) {
  const begun = exercises.filter((it) => ["edited", "not yet"].includes(progress[it.name]?.state));
  const candidates = [
    ...exercises.filter((it) => it.name === last?.what).map((it) => it.file),
    ...(last?.what.split(" ") ?? []),
    ...[...begun, ...exercises].map((it) => it.file),
  ];
  return candidates.find((path) => Object.hasOwn(files, path)) ?? Object.keys(files)[0] ?? "";
}

/**
 * @param {Session} session
 * @param {() => Attendee} attendee As the table has them now.
 * @param {Exercise | undefined} exercise The one to show first.
 * @param {(files: Texts, path: string) => void} openCopy
 */
export async function showAttendeeCode({ server, info }, attendee, exercise, openCopy) {
  const route = `attendees/${encodeURIComponent(attendee().id)}/work`;
  /** @type {SavedWork} */
  let work = await server.get(route);
  let path = exercise?.file ?? latestFile(attendee(), work, info.exercises);
  const folder = { paths: () => Object.keys(work.files), text: (/** @type {string} */ it) => work.files[it]?.text };

  const picker = html("select", { "aria-label": "File" });
  const standing = html("span");
  const error = html("p", { class: "their-error", role: "status" });
  const view = new EditorView({ state: readOnlyState(path, "") });

  const update = () => {
    const paths = [...new Set([...folder.paths(), path])].sort();
    if (paths.join("") !== picker.textContent) fill(picker, paths.map((it) => html("option", { selected: it === path }, it)));
    const changes = changeTo(view.state, folder.text(path) ?? "");
    if (changes) view.dispatch({ changes });
    const progress = work.progress[info.exercises.find((it) => it.file === path)?.name ?? ""];
    const { last } = attendee();
    fill(standing, [progress && standingBadge(progress.state)]);
    setText(error, (last?.what.split(" ").includes(path) && last.error) || progress?.error || "");
  };
  picker.addEventListener("change", () => {
    path = picker.value;
    view.setState(readOnlyState(path, ""));
    update();
  });
  const copy = button("Open a copy in my editor", () => {
    dialog.close();
    openCopy(filesFor([path], folder), path);
  }, { class: "primary" });

  update();
  const dialog = openDialog(attendee().name, [error, view.dom], "their-code");
  dialog.querySelector("h2")?.after(picker, standing, copy, preferenceButtons());
  view.focus();
  for (await pause(refreshMs); dialog.open; await pause(refreshMs)) {
    work = await server.get(route).catch(() => work);
    update();
  }
  view.destroy();
}
