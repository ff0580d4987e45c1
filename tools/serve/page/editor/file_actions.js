// Making, renaming and deleting files, and opening them from the disk.
import { askForName, confirm } from "../common/dialogs.js";
import { button, fill, html } from "../common/dom.js";
import { tell, warn } from "../common/messages.js";
import { sentenceOf } from "../common/server.js";
import { keysOf } from "../common/shortcuts.js";
import { placeFor } from "../work/copies.js";
import { download, readSource } from "../work/disk.js";
import { firstSuitable, nameOf, normalPath, twinOf } from "../work/paths.js";
import { startingText } from "./new_files.js";

/** @import { Workbench } from "../workbench.js" */

export class FileActions {
  /** The line under the editor, with what can be done to the open file. */
  element = html("div", { id: "file-line" });
  #picker = html("input", {
    id: "picker",
    type: "file",
    multiple: true,
    hidden: true,
    accept: ".cs,.cpp,.cc,.cxx,.h,.hpp,.json",
  });
  #bench;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
    bench.tabs.onChange.listen(() => this.#update());
    this.#picker.addEventListener("change", () => {
      this.#openFromDisk([...(this.#picker.files ?? [])]);
      this.#picker.value = "";
    });
    document.body.append(this.#picker);
    addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    addEventListener("drop", (event) => this.#dropped(event), true);
  }

  async create() {
    const { work, tabs } = this.#bench;
    const suggestion = firstSuitable(
      tabs.current.endsWith("pp") ? "scratch.cpp" : "Scratch.cs",
      (it) => !twinOf(it, work.paths()),
    );
    const made = await askForName(
      "New file (.cs for C#, .cpp for C++)",
      "Create",
      suggestion,
      async (name) => {
        const path = this.#newPath(name);
        await work.create(path, startingText(path));
        return path;
      },
    );
    if (made) this.#bench.open(made);
  }

  pick() {
    this.#picker.click();
  }

  /** @param {DragEvent} event */
  #dropped(event) {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    this.#openFromDisk([...event.dataTransfer.files]);
  }

  /** @param {File[]} files */
  async #openFromDisk(files) {
    const { work, session } = this.#bench;
    for (const file of files) {
      try {
        const { path, text } = await readSource(file, session.info.limits.file_bytes);
        const added = placeFor(work, path, text);
        if (!work.has(added)) await work.create(added, text);
        if (added !== path) tell(`You already have another ${path}, so this one is ${added}.`);
        this.#bench.open(added);
      } catch (error) {
        warn(sentenceOf(error));
      }
    }
  }

  /**
   * Checks only what the page itself needs: an ending, which tells the language, and that no file is
   * in the way. The server judges the rest.
   * @param {string} typed
   */
  #newPath(typed) {
    const path = normalPath(typed);
    if (!/.\.\w+$/.test(nameOf(path))) throw new Error("Give a name with an ending, such as .cs or .cpp.");
    const twin = twinOf(path, this.#bench.work.paths());
    if (twin) throw new Error(`You already have ${twin}.`);
    return path;
  }

  /** @param {string} path */
  async #rename(path) {
    const { work, commands } = this.#bench;
    const renamed = await askForName(`Rename ${path}`, "Rename", path, async (name) => {
      if (name === path) return path;
      const to = this.#newPath(name);
      await work.rename(path, to);
      commands.rename(path, to);
      return to;
    });
    if (renamed) this.#bench.open(renamed);
  }

  /** The server can back up only what it has. Any other text goes to the user's disk. @param {string} path */
  async #remove(path) {
    const { work, session, editor } = this.#bench;
    if (session.server.connection === "connected") await work.save().catch(() => {});
    const unsaved = work.unsavedPaths().includes(path) ? work.text(path) : undefined;
    const [text, verb] =
      unsaved === undefined
        ? ["A copy goes to the folder backups, which Download gives you.", "Delete"]
        : [
            "The server does not have this text, and so cannot back it up. Your browser will download it first.",
            "Download and delete",
          ];
    if (!(await confirm(`Delete ${path}?`, [html("p", {}, text)], verb))) return;
    if (unsaved !== undefined) download(nameOf(path), unsaved);
    await work.remove(path, unsaved);
    editor.focus();
  }

  #update() {
    const { tabs, session } = this.#bench;
    const path = tabs.current;
    if (tabs.effectOf(path)) {
      const copy = button("Edit a copy", () => this.#bench.openFromCatalog(path, tabs.sourceOf(path).path));
      fill(this.element, [html("span", {}, "The catalog's own effect is read-only."), copy]);
      return;
    }
    const isOwn = !session.info.exercises.some((it) => it.file === path);
    fill(this.element, [
      html(
        "span",
        {},
        html("kbd", {}, keysOf("again")),
        " runs. ",
        html("kbd", {}, "Esc"),
        " ",
        html("kbd", {}, "Tab"),
        " leaves the editor.",
      ),
      isOwn && button("Rename", () => this.#rename(path), { "data-id": "rename" }),
      isOwn && button("Delete", () => this.#remove(path), { "data-id": "delete" }),
    ]);
  }
}
