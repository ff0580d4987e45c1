// The pane at the left, and the buttons in the page's header that choose what it shows.
import { button, html, setText, signButton } from "../common/dom.js";
import { Lessons } from "./lessons.js";
import { catalogList, exerciseList, fileList } from "./lists.js";

/** @import { Workbench } from "../workbench.js" */
/** @typedef {"Lessons" | "Exercises" | "Catalog" | "Files"} Section */

/** In a narrower window, a list closes once it has been used, and leaves its room to the result. */
const roomyRem = 115;

export class SidePane {
  #title = html("h2");
  element = html(
    "aside",
    { id: "side", hidden: true },
    html(
      "header",
      {},
      this.#title,
      signButton("×", "Close this pane", () => this.#close()),
    ),
  );
  buttons = html("nav", { id: "sections", "aria-label": "Course and files" });
  /** @type {Section | ""} */
  #shown = "";
  /** @type {Map<Section, {opener: HTMLElement, content: HTMLElement}>} */
  #sections = new Map();
  #lessons;
  #store;

  /** @param {Workbench} bench */
  constructor(bench) {
    const { info, store } = bench.session;
    this.#store = store;
    this.#lessons = new Lessons(bench);
    const score = html("small");
    if (info.lessons.length > 0) this.#add("Lessons", this.#lessons.element);
    if (info.exercises.length > 0) this.#add("Exercises", exerciseList(bench)).append(score);
    this.#add("Catalog", catalogList(bench));
    this.#add("Files", fileList(bench));

    const count = () => {
      const solved = info.exercises.filter((it) => bench.progress.of(it).state === "solved");
      setText(score, ` ${solved.length}/${info.exercises.length}`);
    };
    bench.progress.onChange.listen(count);
    count();
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.#close());
  }

  restore() {
    const section = this.#store.get("side", this.#shown);
    this.#show(section && this.#sections.has(section) ? section : "");
  }

  /** Shows it, and moves the focus there. @param {Section} section */
  open(section) {
    this.#show(section);
    const content = this.#sections.get(section)?.content;
    const first =
      content?.querySelector("[aria-current], article") ?? content?.querySelector("summary, button");
    if (first instanceof HTMLElement) first.focus();
  }

  /** Something has been opened in the editor. */
  makeRoom() {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    if (this.#shown !== "Lessons" && innerWidth < roomyRem * rem) this.#show("");
  }

  #close() {
    if (this.#shown) this.#sections.get(this.#shown)?.opener.focus();
    this.#show("");
  }

  /** @param {Section} section @param {HTMLElement} content */
  #add(section, content) {
    const toggle = () => (section === this.#shown ? this.#close() : this.open(section));
    const opener = button(section, toggle, {
      "data-section": section,
      "aria-controls": "side",
      "aria-expanded": "false",
    });
    this.#sections.set(section, { opener, content });
    this.buttons.append(opener);
    this.element.append(content);
    return opener;
  }

  /** @param {Section | ""} section */
  #show(section) {
    this.#shown = this.element.dataset.section = this.element.ariaLabel = this.#title.textContent = section;
    this.#store.set("side", section);
    this.element.hidden = section === "";
    for (const [name, { opener, content }] of this.#sections) {
      opener.ariaExpanded = `${name === section}`;
      content.hidden = name !== section;
    }
    if (section === "Lessons") this.#lessons.resume();
  }
}
