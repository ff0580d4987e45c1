// Puts the report's page into a frame wherever a lesson has a player. A frame is a document of its
// own, so a key reaches only the player that has the focus. The page is in the file once, and a
// frame is made only when the reader comes near it.
"use strict";

/** @typedef {Window & {drawSheets?: typeof drawSheets}} PlayerWindow */

class Handout {
  /** Before and after the place of its data. @type {string[]} */
  page = JSON.parse(Handout.textOf("player-page")).split("\0");
  figures = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("figure.player"))];
  /** It is never seen, and draws the sheets of the players that the reader has not come to. */
  printer = this.newFrame(this.figures[0]);

  constructor() {
    const corner = Object.assign(document.createElement("div"), {id: "printer", inert: true});
    corner.append(this.printer);
    document.body.append(corner);

    const approaches = new IntersectionObserver((entries) => {
      for (const {target, isIntersecting} of entries) {
        if (isIntersecting) this.frameOf(/** @type {HTMLElement} */ (target));
      }
    }, {rootMargin: "60% 0px"});
    for (const figure of this.figures) {
      this.addControls(figure);
      approaches.observe(figure);
    }

    // As in page/print.js.
    addEventListener("beforeprint", () => this.addSheets());
    addEventListener("afterprint", Handout.removeSheets);
    matchMedia("print").addEventListener("change", ({matches}) => {
      if (matches && !document.querySelector(".sheets")) this.addSheets();
    });
  }

  /** @param {string} id @returns {string} */
  static textOf(id) {
    return document.getElementById(id)?.textContent ?? "";
  }

  /** As JSON that is safe in a script element. @param {HTMLElement} figure @returns {string} */
  static dataOf(figure) {
    return Handout.textOf(`run-${figure.dataset.run}`);
  }

  /** @param {HTMLElement} figure @returns {HTMLIFrameElement} */
  newFrame(figure) {
    const frame = document.createElement("iframe");
    frame.title = `Player of ${figure.querySelector("code")?.textContent}`;
    frame.srcdoc = this.page.join(Handout.dataOf(figure));
    return frame;
  }

  /** It is made if need be. @param {HTMLElement} figure @returns {HTMLIFrameElement} */
  frameOf(figure) {
    const known = figure.querySelector("iframe");
    if (known) return known;
    const frame = this.newFrame(figure);
    frame.addEventListener("load", () => {
      const inner = /** @type {Window} */ (frame.contentWindow);
      // A click on one of the player's buttons moves no focus by itself.
      inner.addEventListener("pointerdown", () => inner.focus());
      inner.addEventListener("focus", () => Handout.showFocus(figure, true));
      inner.addEventListener("blur", () => Handout.showFocus(figure, false));
    });
    figure.querySelector(".screen")?.append(frame);
    return frame;
  }

  /** @param {HTMLElement} figure @param {boolean} hasKeys @returns {void} */
  static showFocus(figure, hasKeys) {
    figure.classList.toggle("has-keys", hasKeys);
    figure.querySelector("figcaption span")?.replaceChildren(
      hasKeys ? "The keys go to this player, and ? lists them." : "Click the player to give it the keys.");
  }

  /** @param {HTMLElement} figure @returns {void} */
  addControls(figure) {
    const button = Object.assign(document.createElement("button"), {textContent: "Full screen"});
    button.hidden = !document.fullscreenEnabled;
    button.addEventListener("click", () => {
      const frame = this.frameOf(figure);
      frame.requestFullscreen().then(() => frame.contentWindow?.focus());
    });
    figure.querySelector("figcaption")?.append(document.createElement("span"), button);
    Handout.showFocus(figure, false);
  }

  /** @param {HTMLElement} figure @returns {HTMLElement[]} */
  sheetsOf(figure) {
    /** @type {PlayerWindow | null | undefined} */
    const own = figure.querySelector("iframe")?.contentWindow;
    /** @type {PlayerWindow | null} */
    const printer = this.printer.contentWindow;
    return own?.drawSheets?.() ?? printer?.drawSheets?.(JSON.parse(Handout.dataOf(figure)).effects) ?? [];
  }

  /**
   * A frame cannot go on from one page to the next, so the sheets take its place. A shadow root keeps
   * their styles and the lessons' apart.
   * @returns {void}
   */
  addSheets() {
    Handout.removeSheets();
    const styles = [...this.printer.contentDocument?.querySelectorAll("style") ?? []];
    for (const figure of this.figures) {
      const host = Object.assign(document.createElement("div"), {className: "sheets"});
      host.attachShadow({mode: "open"})
        .append(...styles.map((style) => style.cloneNode(true)), ...this.sheetsOf(figure));
      figure.append(host);
    }
  }

  /** @returns {void} */
  static removeSheets() {
    for (const host of document.querySelectorAll(".sheets")) host.remove();
  }
}

if (document.querySelector("figure.player")) new Handout();
