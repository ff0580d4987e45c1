// The report's player, in a frame that can reach neither the server nor this page's storage. Its
// data comes from a job, so its messages are checked before they are believed.
import { html } from "../common/dom.js";
import { onPreferences, theme } from "../common/preferences.js";
import { Signal } from "../common/signal.js";

/** @typedef {{path: string, line: number}} Place Line 0 is nowhere. */

export class PlayerFrame {
  element = html("div", { id: "player", hidden: true });
  /** A generated line is pointed at, and this is its source. @type {Signal<Place>} */
  onPoint = new Signal();
  /** The source line of the current step. @type {Signal<Place>} */
  onStep = new Signal();
  onLeave = new Signal();

  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  #data = "";

  constructor() {
    addEventListener("message", ({ source, data }) => {
      if (source && source === this.#frame?.contentWindow) this.#received(data ?? {});
    });
    // No selector matches a frame that has the focus.
    const markFocus = () => this.element.classList.toggle("focused", document.activeElement === this.#frame);
    for (const event of ["blur", "focus", "focusin"]) addEventListener(event, () => setTimeout(markFocus));
    onPreferences.listen(() => this.#post({ type: "theme", theme: theme() }));
  }

  /** @param {string | null} data */
  show(data) {
    this.#data = data ?? "";
    this.#frame?.remove();
    this.#frame = data
      ? html("iframe", {
          src: "player.html",
          sandbox: "allow-scripts allow-downloads",
          title: "The player. Escape leaves it.",
        })
      : null;
    this.element.hidden = !this.#frame;
    if (this.#frame) this.element.append(this.#frame);
  }

  /** @returns {boolean} Whether there is a player. */
  focus() {
    // Firefox does not let the focus into a frame while a key is being handled.
    setTimeout(() => this.#frame?.focus());
    return this.#frame !== null;
  }

  /** Lights the lines that were generated from that one. @param {Place} place */
  point(place) {
    this.#post({ type: "point", ...place });
  }

  /** A sandboxed frame has no origin that could be named. @param {object} message */
  #post(message) {
    this.#frame?.contentWindow?.postMessage(message, "*");
  }

  /** @param {Record<string, unknown>} message */
  #received({ type, path, line }) {
    const place = {
      path: typeof path === "string" ? path : "",
      line: Number.isInteger(line) ? Number(line) : 0,
    };
    if (type === "ready") this.#post({ type: "data", player: this.#data, theme: theme() });
    else if (type === "point") this.onPoint.send(place);
    else if (type === "at") this.onStep.send(place);
    else if (type === "leave") this.onLeave.send();
  }
}
