// Edits that the server has not yet acknowledged, kept in the browser. Each tab writes under a name
// of its own, so that two tabs never replace each other's.

/** @import { Store } from "../common/store.js" */

/**
 * @typedef {object} Draft
 * @property {string} path
 * @property {string} text
 * @property {string | null} base The revision that was edited.
 * @property {string | null} sent A text that went to the server, with no answer so far.
 * @property {number} time
 */

export class Drafts {
  #tab = Math.random().toString(36).slice(2);

  /** @param {Store} store */
  constructor(store) {
    this.store = store;
  }

  /** @param {Omit<Draft, "time">} draft @returns {boolean} Whether it was kept. */
  keep(draft) {
    return this.store.set(`${this.#tab}/${draft.path}`, { ...draft, time: Date.now() });
  }

  /** @param {string} path */
  drop(path) {
    this.store.remove(`${this.#tab}/${path}`);
  }

  /**
   * Hands over what other tabs and earlier visits have left, the newest first.
   * @param {(draft: Draft) => void} take It must keep the draft as this tab's own.
   */
  inherit(take) {
    const left = this.store.names().flatMap((name) => {
      const draft = this.store.get(name, /** @type {Draft | null} */ (null));
      return draft ? [{ name, draft }] : [];
    });
    for (const { name, draft } of left.sort((one, other) => other.draft.time - one.draft.time)) {
      this.store.remove(name); // First, so that a full storage has room for it again.
      take(draft);
    }
  }
}
