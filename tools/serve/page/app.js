// The page of `tracecmp serve`. It finds out who is there, and shows them the workbench. The
// instructor gets the class as well.
import { openSnippet } from "./command/snippets.js";
import { button, html, signButton } from "./common/dom.js";
import { messages, tell, warn, warnOfFailures } from "./common/messages.js";
import { applyPreferences, preferenceButtons } from "./common/preferences.js";
import { onShortcut, showKeys } from "./common/shortcuts.js";
import { CourseProgress } from "./course/course_progress.js";
import { ClassView } from "./instructor/class_view.js";
import { showAccount } from "./session/account.js";
import { enter, untilAnswered } from "./session/entrance.js";
import { saveState } from "./session/save_state.js";
import { addFolder } from "./work/copies.js";
import { downloadFolder } from "./work/disk.js";
import { Work } from "./work/work.js";
import { Workbench } from "./workbench.js";

/** @import { Session } from "./session/entrance.js" */

const linkParts = () => new URLSearchParams(location.hash.slice(1));

/** @param {Session} session @param {Workbench} bench */
function showPage(session, { work, side, element }) {
  const { word, banner } = saveState(session.server, work);
  const download = button("Download", () => downloadFolder(session.server, work), {
    id: "download",
    title: "Save all your work as a zip file of a workshop folder",
  });
  const account = button(html("bdi", {}, session.identity.name), () => showAccount(session, work), {
    id: "account",
    title: "Your personal link, for another machine",
  });
  const header = html(
    "header",
    { id: "top" },
    html("span", { class: "brand" }, "tracecmp"),
    side.buttons,
    html("h1", {}, html("span", {}, session.info.title)),
    word,
    download,
    preferenceButtons(),
    signButton("?", "Keys (F1)", showKeys),
    account,
  );
  document.title = `${session.info.title} · tracecmp`;
  document.body.prepend(header, banner, element);
  onShortcut("help", showKeys, document.body);
}

/**
 * Adds the class, with buttons that switch between it and the workbench.
 * @param {Session} session
 * @param {Workbench} bench
 * @param {boolean} startsInEditor
 */
function addClassView(session, bench, startsInEditor) {
  const view = new ClassView(session, (owner, files, path) => {
    const copy = addFolder(bench.work, `from_${owner.id.replace(/\W/g, "_")}`, files).get(path);
    if (!copy) return;
    showClass(false);
    bench.open(copy);
    tell(`This is your own copy, ${copy}. The attendee's file stays as it is.`);
  });
  const toClass = button("Class", () => showClass(true), { id: "to-class" });
  const toEditor = button("My editor", () => showClass(false), { id: "to-editor" });
  /** @param {boolean} isClass */
  const showClass = (isClass) => {
    view.element.hidden = !isClass;
    bench.element.hidden = bench.side.buttons.hidden = isClass;
    toClass.ariaPressed = `${isClass}`;
    toEditor.ariaPressed = `${!isClass}`;
    session.store.set("shows-class", isClass);
  };
  bench.side.buttons.before(html("nav", { class: "switch", "aria-label": "View" }, toClass, toEditor));
  bench.element.after(view.element);
  showClass(!startsInEditor && session.store.get("shows-class", true));
}

async function main() {
  applyPreferences();
  warnOfFailures();
  document.body.append(messages);
  // A browser loads nothing when a link differs from the page's address only after the #.
  addEventListener("hashchange", () => linkParts().has("key") && location.reload());

  const snippet = linkParts().get("snippet");
  const session = await enter(linkParts().get("key"), snippet !== null);
  if (!session) return;
  const work = new Work(session);
  work.onClash.listen(warn);
  const progress = new CourseProgress(work);
  await untilAnswered(() => work.load());

  const bench = new Workbench(session, work, progress);
  showPage(session, bench);
  const hasBeenHere = bench.resume();
  bench.editor.focus();
  const isInstructor = session.info.role === "instructor";
  if (isInstructor) addClassView(session, bench, snippet !== null);
  if (snippet) await openSnippet(bench, snippet);
  else if (!hasBeenHere && !isInstructor) await bench.start();
}

main();
