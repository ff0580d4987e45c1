// What is open in the editor. A tab is named as an operand is: by a file's path, or by the name of
// an effect of the catalog, whose tab shows its C# original.
import { button, fill, html, signButton } from "../common/dom.js";
import { Signal } from "../common/signal.js";
import { nameOf } from "../work/paths.js";

/** @import { Session } from "../session/entrance.js" */
/** @import { Work } from "../work/work.js" */

export class Tabs {
  element = html("nav", { id: "tabs", "aria-label": "Open files" });
  onChange = new Signal();
  current = "";
  /** @type {string[]} */
  #names = [];
  #session;
  #work;

  /** @param {Session} session @param {Work} work */
  constructor(session, work) {
    this.#session = session;
    this.#work = work;
    work.onPaths.listen(() => this.current && this.#changed());
  }

  /** Opens what was open at the last visit. @returns {boolean} Whether there was such a visit. */
  restore() {
    const { names, current } = this.#session.store.get("tabs", { names: this.#names, current: "" });
    this.#names = names;
    this.current = current;
    if (current) this.#changed();
    return current !== "";
  }

  /** @param {string} name */
  effectOf(name) {
    return this.#session.info.catalog.find((effect) => effect.name === name);
  }

  /** @param {string} name */
  canOpen(name) {
    return this.#work.has(name) || this.effectOf(name) !== undefined;
  }

  /** @param {string} name @returns {{path: string, text: string}} */
  sourceOf(name) {
    const effect = this.effectOf(name);
    const path = effect ? `${name}.cs` : name;
    return { path, text: effect?.files[path] ?? this.#work.text(name) ?? "" };
  }

  /** Gives each a tab, and shows the first. Effects share one tab. @param {string[]} names */
  open(...names) {
    this.current = names[0];
    this.add(...names);
  }

  /** The same, but the editor stays where it is. @param {string[]} names */
  add(...names) {
    const hasEffect = names.some((name) => this.effectOf(name));
    const kept = this.#names.filter((name) => names.includes(name) || !(hasEffect && this.effectOf(name)));
    this.#names = [...new Set([...kept, ...names])];
    this.#changed();
  }

  /** @param {string} name */
  #close(name) {
    const index = this.#names.indexOf(name);
    this.#names.splice(index, 1);
    if (name === this.current) this.current = this.#names[Math.max(index - 1, 0)];
    this.#changed();
    /** @type {HTMLElement} */ (this.element.querySelector("[aria-current]")).focus();
  }

  #changed() {
    this.#names = this.#names.filter((name) => this.canOpen(name));
    if (this.#names.length === 0) this.#names = [this.#session.info.catalog[0].name];
    if (!this.#names.includes(this.current)) this.current = this.#names[this.#names.length - 1];
    this.#session.store.set("tabs", { names: this.#names, current: this.current });
    fill(
      this.element,
      this.#names.map((name) => this.#tab(name)),
    );
    this.element.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.onChange.send();
  }

  /** @param {string} name */
  #tab(name) {
    const isCurrent = name === this.current;
    const isAmbiguous = this.#names.some((other) => other !== name && nameOf(other) === nameOf(name));
    const label = [isAmbiguous ? name : nameOf(name), this.effectOf(name) && html("small", {}, " effect")];
    const close = signButton("×", `Close ${name}`, () => this.#close(name));
    close.tabIndex = isCurrent ? 0 : -1;
    return html(
      "span",
      { class: isCurrent ? "tab current" : "tab" },
      button(label, () => this.open(name), {
        title: name,
        "data-id": name,
        "aria-current": isCurrent && "true",
      }),
      this.#names.length > 1 && close,
    );
  }
}
