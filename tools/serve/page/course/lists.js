// The lists from which something is opened: the exercises, the catalog, and the files.
import { button, fill, html } from "../common/dom.js";
import { standingBadge } from "./standings.js";

/** @import { Effect } from "../common/protocol.js" */
/** @import { Workbench } from "../workbench.js" */

/**
 * Calls `make` again whenever what it shows has changed.
 * @template Shown
 * @param {Workbench} bench
 * @param {() => Shown} shown
 * @param {(shown: Shown) => Node[]} make
 */
function liveList({ work, progress, tabs }, shown, make) {
  const element = html("div", { class: "list" });
  let shape = "";
  const update = () => {
    const now = shown();
    if (JSON.stringify([now, tabs.current]) !== shape) fill(element, make(now));
    shape = JSON.stringify([now, tabs.current]);
  };
  for (const signal of [work.onPaths, progress.onChange, tabs.onChange]) signal.listen(update);
  return element;
}

/** @param {Workbench} bench @param {string} name */
const rowOf = (bench, name) => ({
  class: "row",
  "data-id": name,
  "aria-current": name === bench.tabs.current && "true",
});

/** @param {Workbench} bench */
export function exerciseList(bench) {
  const { exercises } = bench.session.info;
  return liveList(
    bench,
    () => exercises.map((it) => bench.progress.of(it).state),
    (states) =>
      exercises.map((exercise, index) => {
        const state = states[index];
        const words = html(
          "span",
          {},
          exercise.task,
          html("small", {}, `${exercise.file} `, state !== "not started" && standingBadge(state)),
        );
        return button(
          [html("span", { class: "number" }, `${index + 1}`), words],
          () => bench.openExercise(exercise),
          rowOf(bench, exercise.file),
        );
      }),
  );
}

/** @param {Workbench} bench */
export function fileList(bench) {
  const { exercises, examples } = bench.session.info;
  const isOwn = (/** @type {string} */ path) =>
    !Object.hasOwn(examples, path) && !exercises.some((it) => it.file === path);
  const tools = html(
    "div",
    { class: "buttons" },
    button("New file", () => bench.files.create()),
    button("Open from disk", () => bench.files.pick()),
  );
  const rows = liveList(
    bench,
    () => bench.work.paths().filter(isOwn),
    (own) => [
      html("h3", {}, "Your files"),
      ...own.map((path) => button(path, () => bench.open(path), rowOf(bench, path))),
      ...(own.length === 0 ? [html("small", {}, "None yet")] : []),
      ...(Object.keys(examples).length > 0 ? [html("h3", {}, "The lessons' examples")] : []),
      ...Object.keys(examples).map((path) =>
        button(path.replace(/^examples\//, ""), () => bench.openExample(path), rowOf(bench, path)),
      ),
    ],
  );
  return html("div", { class: "files" }, tools, rows);
}

/** @param {Workbench} bench @param {Effect} effect */
function effectEntry(bench, { name, summary, files }) {
  const run = () => {
    bench.open(name);
    return bench.start("run");
  };
  const compare = () => {
    const { subject } = bench.commands;
    bench.open(subject);
    bench.commands.choose({ compared: [...new Set([name, subject])] });
    return bench.start("compare");
  };
  return html(
    "details",
    { name: "effect", "data-effect": name },
    html("summary", { class: "row" }, html("span", {}, name, html("small", {}, summary))),
    html(
      "div",
      { class: "buttons" },
      button("Run", run),
      button("Compare with my file", compare, { title: "Run it beside the file that is open" }),
    ),
    html("small", {}, "Edit your own copy:"),
    ...Object.keys(files).map((path) =>
      button(path, () => bench.openFromCatalog(name, path), { class: "row" }),
    ),
  );
}

/** @param {Workbench} bench */
export function catalogList(bench) {
  return html(
    "div",
    { class: "list" },
    ...bench.session.info.catalog.map((effect) => effectEntry(bench, effect)),
  );
}
