// An attendee's code, large and read-only, for the projector. It follows what they save.
import { EditorView } from "@codemirror/view";
import { filesFor } from "../command/job_files.js";
import { openDialog } from "../common/dialogs.js";
import { button, fill, html, setText } from "../common/dom.js";
import { preferenceButtons } from "../common/preferences.js";
import { pause } from "../common/server.js";
import { standingBadge } from "../course/standings.js";
import { openingComment } from "../course/task_text.js";
import { changeTo, readOnlyState } from "../editor/code_view.js";
import { litLines, setLight } from "../editor/lit_lines.js";
import { positionOf } from "../editor/problems.js";
import { faultyLine, latestFile, wasInRun } from "./last_run.js";

/** @import { Attendee, Exercise, SavedWork, Texts } from "../common/protocol.js" */
/** @import { Session } from "../session/entrance.js" */

const refreshMs = 2000;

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
  let path = exercise?.file ?? latestFile(attendee().last, work, info.exercises);
  const folder = {
    paths: () => Object.keys(work.files),
    text: (/** @type {string} */ it) => work.files[it]?.text,
  };

  const picker = html("select", { "aria-label": "File" });
  const standing = html("span");
  const error = html("p", { class: "their-error", role: "status" });
  const view = new EditorView();

  const update = () => {
    const paths = [...new Set([...folder.paths(), path])].sort();
    if (paths.join("") !== picker.textContent)
      fill(
        picker,
        paths.map((it) => html("option", { value: it, selected: it === path }, it)),
      );
    const changes = changeTo(view.state, folder.text(path) ?? "");
    if (changes) view.dispatch({ changes });
    const progress = work.progress[info.exercises.find((it) => it.file === path)?.name ?? ""];
    const { last } = attendee();
    fill(standing, [progress && standingBadge(progress.state)]);
    setText(error, (wasInRun(last, path) && last?.error) || progress?.error || "");
    view.dispatch({ effects: setLight.of({ light: "faulty", line: faultyLine(last, work, path) }) });
  };
  /** It opens at the error, or else after the comment that sets the task. @param {string} chosen */
  const show = (chosen) => {
    path = chosen;
    const text = folder.text(path) ?? "";
    view.setState(readOnlyState(path, text, litLines));
    update();
    const line = faultyLine(attendee().last, work, path);
    const anchor = line ? positionOf(view.state, { line, column: 0 }) : openingComment(text).length;
    view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: line ? "center" : "start" }),
    });
  };
  picker.addEventListener("change", () => show(picker.value));
  const copy = button(
    "Open a copy in my editor",
    () => {
      dialog.close();
      openCopy(filesFor([path], folder), path);
    },
    { class: "primary" },
  );

  const dialog = openDialog(attendee().name, [error, view.dom], "their-code");
  dialog.querySelector("h2")?.after(picker, standing, copy, preferenceButtons());
  show(path);
  view.focus();
  for (await pause(refreshMs); dialog.open; await pause(refreshMs)) {
    work = await server.get(route).catch(() => work);
    update();
  }
  view.destroy();
}
