/** Tells its listeners that something has changed. @template [Detail=void] */
export class Signal {
  /** @type {((detail: Detail) => unknown)[]} */
  #listeners = [];

  /** @param {(detail: Detail) => unknown} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Detail} detail */
  send(detail) {
    for (const listener of this.#listeners) listener(detail);
  }
}
