// The result beside the editor: how the job ended, what it said, and the player.
import { commandLine } from "../command/shell.js";
import { button, fill, html, setText } from "../common/dom.js";
import { sentenceOf, statusOf } from "../common/server.js";
import { keysOf } from "../common/shortcuts.js";
import { headlineOf } from "./headline.js";
import { PlayerFrame } from "./player_frame.js";
import { placeOf, remarksOf } from "./remarks.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Answer, Job, Problem, Texts } from "../common/protocol.js" */
/** @import { Workbench } from "../workbench.js" */
/** @typedef {"idle" | "pending" | "plain" | "good" | "bad"} Tone */

const mostProblems = 20;
const mostLinesOverPlayer = 4;

/** @param {unknown} error @returns {[string, string]} A headline and a sentence. */
function failureOf(error) {
  switch (statusOf(error)) {
    case 409:
      return ["Replaced", "You started a newer run in another tab or on another machine."];
    case 503:
      return ["The server is busy", sentenceOf(error)];
    default:
      return ["Not run", sentenceOf(error)];
  }
}

export class ResultPane {
  player = new PlayerFrame();
  #status = html("strong", { id: "status", role: "status" });
  #command = html("code", {});
  #stale = html("p", { id: "stale", role: "status" });
  #words = html("div", { id: "words", tabindex: 0, role: "group", "aria-label": "What the job said" });
  #toText = button("Text", () => this.#showOnly("text"));
  #toPlayer = button("Player", () => this.#showOnly("player"));
  #switch = html(
    "span",
    { class: "switch", role: "group", "aria-label": "Part of the result" },
    this.#toText,
    this.#toPlayer,
  );
  header = html("header", {}, this.#status, this.#command, this.#switch);
  element = html(
    "section",
    { id: "result", "aria-label": "Result" },
    this.header,
    this.#stale,
    html("div", { class: "parts" }, this.#words, this.player.element),
  );

  /** As they were for the result that is shown. @type {Texts} */
  #files = {};
  #bench;

  /** @param {Workbench} bench */
  constructor(bench) {
    this.#bench = bench;
    bench.work.onText.listen(() => this.#markIfStale());
    bench.work.onPaths.listen(() => this.#markIfStale());
    this.clear();
  }

  focus() {
    if (this.element.dataset.only === "text" || !this.player.focus()) this.#words.focus();
  }

  clear() {
    const advice = html(
      "p",
      {},
      "Press the blue button above the editor, or ",
      html("kbd", {}, keysOf("again")),
      ".",
    );
    this.showOther(
      "Result",
      html("div", { class: "invitation" }, html("p", {}, "The result will appear here."), advice),
    );
  }

  /**
   * Offers a command that is not to run by itself.
   * @param {string} text
   * @param {string} command
   * @param {() => unknown} run
   */
  invite(text, command, run) {
    const offer = button("Run this", run, { class: "primary" });
    this.showOther(
      "Result",
      html("div", { class: "invitation" }, html("p", {}, text), html("pre", {}, command), offer),
    );
  }

  /** Something that is no job's result. @param {string} title @param {Node} content */
  showOther(title, content) {
    this.#setCommand([]);
    this.#show("idle", title, [content]);
  }

  /** The old result stays, dimmed, until the new one comes. @param {string[]} args */
  showStarted(args) {
    this.#setCommand(args);
    if (this.element.dataset.tone === "idle") fill(this.#words, []);
  }

  /** @param {string} progress */
  showProgress(progress) {
    this.element.dataset.tone = "pending";
    setText(this.#status, progress);
  }

  /** @param {unknown} error @param {() => unknown} retry */
  showFailure(error, retry) {
    const [headline, sentence] = failureOf(error);
    const mayPass = [409, 503].includes(statusOf(error) ?? -1);
    this.#show("bad", headline, [
      html("div", { class: "invitation" }, html("p", {}, sentence), mayPass && button("Try again", retry)),
    ]);
  }

  /** @param {Job} job @param {Answer} answer */
  showAnswer(job, answer) {
    const [tone, headline] = headlineOf(answer);
    const { text, player } = answer;
    const { errors, notices } = remarksOf(answer);
    const said = [
      text && html("pre", { class: answer.progress && "feedback" }, text.trimEnd()),
      ...notices.map((notice) => html("pre", { class: "notice" }, notice)),
    ];
    const problems =
      errors.length > 0 &&
      html("ul", { class: "problems" }, ...errors.slice(0, mostProblems).map((it) => this.#problem(it)));
    // A small laptop has no room for both a long text and the player.
    const isCrowded =
      player !== null &&
      [text, ...notices].join("\n").trim().split("\n").length + errors.length > mostLinesOverPlayer;
    const step =
      isCrowded &&
      button("Step through it in the player", () => this.#showOnly("player", true), { class: "step" });
    this.#show(tone, headline, [problems, ...said, step], player, job.files);
    if (isCrowded) this.#showOnly(answer.text_first || answer.status === 2 ? "text" : "player");
  }

  /** @param {"text" | "player" | ""} part Empty for both. @param {boolean} [takesFocus] */
  #showOnly(part, takesFocus = false) {
    this.element.dataset.only = part;
    this.#switch.hidden = part === "";
    this.#toText.ariaPressed = `${part === "text"}`;
    this.#toPlayer.ariaPressed = `${part === "player"}`;
    if (takesFocus) this.focus();
  }

  /** @param {Problem} problem */
  #problem(problem) {
    const { path, line, severity, message } = problem;
    const label = [
      html("b", {}, placeOf(problem)),
      html("span", { class: severity }, ` ${severity}: `),
      message,
    ];
    const goTo = () => {
      this.#bench.open(path);
      if (line > 0) this.#bench.editor.goTo(problem);
    };
    return html("li", {}, button(label, goTo, { disabled: !this.#bench.work.has(path) }));
  }

  /** @param {string[]} args */
  #setCommand(args) {
    this.#command.textContent = this.#command.title = args.length > 0 ? commandLine(args) : "";
  }

  /**
   * @param {Tone} tone
   * @param {string} status
   * @param {Child[]} words
   * @param {string | null} [player]
   * @param {Texts} [files]
   */
  #show(tone, status, words, player = null, files = {}) {
    const hadFocus =
      this.#words.contains(document.activeElement) || this.player.element.contains(document.activeElement);
    this.element.dataset.tone = tone;
    setText(this.#status, status);
    fill(this.#words, words);
    this.#words.scrollTo(0, 0);
    this.player.show(player);
    this.#showOnly("");
    this.#files = files;
    this.#markIfStale();
    if (hadFocus) this.focus();
  }

  #markIfStale() {
    const changed = Object.keys(this.#files).filter(
      (path) => this.#bench.work.text(path) !== this.#files[path],
    );
    setText(
      this.#stale,
      changed.length > 0 ? `Out of date: ${changed.join(", ")} changed since this result.` : "",
    );
  }
}
