/**
 * JSON values in the browser's storage, under a prefix. Storage may be denied or full, and then
 * nothing is kept.
 */
export class Store {
  /** @param {string} prefix @param {"localStorage" | "sessionStorage"} [area] */
  constructor(prefix, area = "localStorage") {
    this.prefix = `${prefix}/`;
    this.area = area;
  }

  /** @param {string} name */
  within(name) {
    return new Store(this.prefix + encodeURIComponent(name), this.area);
  }

  /** @template Value @param {string} name @param {Value} otherwise @returns {Value} */
  get(name, otherwise) {
    return this.#use((it) => JSON.parse(it.getItem(this.prefix + name) ?? "null")) ?? otherwise;
  }

  /** @param {string} name @param {unknown} value @returns {boolean} Whether it was kept. */
  set(name, value) {
    return this.#use((it) => it.setItem(this.prefix + name, JSON.stringify(value))) !== null;
  }

  /** @param {string} name */
  remove(name) {
    this.#use((it) => it.removeItem(this.prefix + name));
  }

  names() {
    const keys = this.#use(Object.keys) ?? [];
    return keys.filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  /** @template Result @param {(storage: Storage) => Result} action @returns {Result | null} */
  #use(action) {
    try {
      return action(window[this.area]);
    } catch {
      return null;
    }
  }
}
