// Making, renaming and deleting files, and opening them from the disk.
import { askForName, confirm } from "../common/dialogs.js";
import { button, fill, html } from "../common/dom.js";
import { tell, warn } from "../common/messages.js";
import { sentenceOf } from "../common/server.js";
import { keysOf } from "../common/shortcuts.js";
import { addFile } from "../work/copies.js";
import { readSource } from "../work/disk.js";
import { faultOfPath, firstSuitable, twinOf } from "../work/paths.js";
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
      (it) => !this.#faultOf(it),
    );
    const path = await askForName("New file (.cs for C#, .cpp for C++)", "Create", suggestion, (it) =>
      this.#faultOf(it),
    );
    if (path) this.#bench.open(addFile(work, path, startingText(path)));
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
        const added = addFile(work, path, text);
        if (added !== path) tell(`You already have another ${path}, so this one is ${added}.`);
        this.#bench.open(added);
      } catch (error) {
        warn(sentenceOf(error));
      }
    }
  }

  /** @param {string} path */
  #faultOf(path) {
    const twin = twinOf(path, this.#bench.work.paths());
    return twin ? `You already have ${twin}.` : faultOfPath(path);
  }

  /** @param {string} path */
  async #rename(path) {
    const { work, commands } = this.#bench;
    const renamed = await askForName(`Rename ${path}`, "Rename", path, (it) =>
      it === path ? "" : this.#faultOf(it),
    );
    if (!renamed || renamed === path) return;
    await work.saveFiles([path]);
    work.write(renamed, work.text(path) ?? "");
    commands.rename(path, renamed);
    this.#bench.open(renamed);
    await work.saveFiles([renamed]);
    await work.remove(path);
  }

  /** @param {string} path */
  async #remove(path) {
    const text = "A copy goes to the folder backups, which Download gives you.";
    if (!(await confirm(`Delete ${path}?`, [html("p", {}, text)], "Delete"))) return;
    await this.#bench.work.remove(path);
    this.#bench.editor.focus();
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
