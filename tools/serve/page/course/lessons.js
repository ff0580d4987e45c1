// The list of lessons, and the one that is being read.
import { button, fill, html } from "../common/dom.js";
import { colourCode } from "../editor/code_view.js";
import { addFile } from "../work/copies.js";
import { exchangesIn } from "./transcript.js";

/** @import { Lesson } from "../common/protocol.js" */
/** @import { Workbench } from "../workbench.js" */

/** A lesson asks for a prediction, so the answer must not be in sight. @param {Element | null} block */
function foldOutput(block) {
  const exchanges = exchangesIn(block?.textContent ?? "");
  if (exchanges.every((it) => !it.printed)) return;
  const pre = (/** @type {string} */ text) => html("pre", {}, html("code", {}, text));
  const parts = exchanges.flatMap(({ typed, printed }) => [
    pre(typed),
    printed && html("details", {}, html("summary", {}, "What it prints"), pre(printed)),
  ]);
  block?.replaceWith(html("div", { class: "transcript" }, ...parts));
}

export class Lessons {
  #article = html("article", { id: "lesson", tabindex: 0, "aria-label": "Lesson" });
  #picker = html("select", { "aria-label": "Lesson" });
  element = html("div", { class: "reader" }, this.#picker, this.#article);
  /** The lesson that was asked for last. */
  #file = "";
  #scrollTop = 0;
  #bench;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
    fill(
      this.#picker,
      bench.session.info.lessons.map(({ file, title }) => html("option", { value: file }, title)),
    );
    this.#picker.addEventListener("change", () => this.#read(this.#picker.value));
    this.#article.addEventListener("click", (event) => this.#followLink(event));
    this.#article.addEventListener("scroll", () => {
      if (!this.#article.offsetParent) return;
      this.#scrollTop = this.#article.scrollTop;
      bench.session.store.set("lesson", { file: this.#file, scrollTop: this.#scrollTop });
    });
  }

  /** Goes on where the reader was. */
  async resume() {
    if (this.#article.hasChildNodes()) return this.#article.scrollTo(0, this.#scrollTop);
    const { info, store } = this.#bench.session;
    const { file, scrollTop } = store.get("lesson", { file: "", scrollTop: 0 });
    const isKnown = info.lessons.some((it) => it.file === file);
    await this.#read(isKnown ? file : info.lessons[0].file);
    if (isKnown) this.#article.scrollTo(0, scrollTop);
  }

  /** @param {string} file @param {string | null} [heading] */
  async #read(file, heading) {
    const { server, store } = this.#bench.session;
    this.#file = this.#picker.value = file;
    /** @type {Lesson} */
    const lesson = await server.get(`lessons/${encodeURIComponent(file)}`);
    if (file !== this.#file) return;
    // This is the page's only markup from outside. The server has rendered it, with no raw HTML.
    this.#article.innerHTML = lesson.html;
    for (const { block, text, args } of lesson.commands) {
      const run = button([html("b", {}, "Run"), html("code", {}, text)], () => this.#run(args), {
        class: "lesson-command",
      });
      this.#article.querySelector(`[data-block="${block}"]`)?.append(run);
    }
    for (const buttons of this.#article.querySelectorAll("pre + [data-block]:not(:empty)"))
      foldOutput(buttons.previousElementSibling);
    for (const language of /** @type {const} */ (["cpp", "csharp"])) {
      for (const code of this.#article.querySelectorAll(`code.language-${language}`))
        colourCode(code, language);
    }
    for (const code of this.#article.querySelectorAll(":not(pre, a, button) > code")) this.#linkIfFile(code);
    for (const link of this.#article.querySelectorAll("a[href]:not([href^='#'])"))
      Object.assign(link, { target: "_blank", rel: "noreferrer" });
    this.#article.scrollTo(0, 0);
    store.set("lesson", { file, scrollTop: 0 });
    if (heading) this.#article.querySelector(`#${CSS.escape(`lesson-${heading}`)}`)?.scrollIntoView();
  }

  /** The name of an exercise or of an example opens it. @param {Element} code */
  #linkIfFile(code) {
    const name = code.textContent ?? "";
    const { exercises, examples } = this.#bench.session.info;
    const exercise = exercises.find((it) => it.name === name || it.file === name);
    if (!exercise && !Object.hasOwn(examples, name)) return;
    const open = () => (exercise ? this.#bench.openExercise(exercise) : this.#bench.openExample(name));
    code.replaceWith(
      button(html("code", {}, name), open, { class: "file-link", title: "Open it in the editor" }),
    );
  }

  /** @param {MouseEvent} event */
  #followLink(event) {
    const href = event.target instanceof Element && event.target.closest("a")?.getAttribute("href");
    if (!href || !href.startsWith("#")) return;
    event.preventDefault();
    const target = new URLSearchParams(href.slice(1));
    this.#read(target.get("lesson") ?? this.#file, target.get("heading"));
    this.#article.focus();
  }

  /** @param {string[]} args */
  #run(args) {
    const { work, session, commands } = this.#bench;
    for (const word of args) {
      if (Object.hasOwn(session.info.examples, word) && !work.has(word))
        addFile(work, word, session.info.examples[word]);
    }
    commands.adopt(args);
    return this.#bench.run(args);
  }
}
