// The user's files and progress, and their way to the server. An edit is kept in the browser at
// once, and stays there until the server has acknowledged it.
import { warn } from "../common/messages.js";
import { sentenceOf, statusOf } from "../common/server.js";
import { Signal } from "../common/signal.js";
import { Drafts } from "./drafts.js";
import { firstSuitable } from "./paths.js";

/** @import { Exercise, Progress, SavedFile, SavedWork } from "../common/protocol.js" */
/** @import { Session } from "../session/entrance.js" */
/** @import { Draft } from "./drafts.js" */

/**
 * @typedef {object} WorkFile
 * @property {string} text
 * @property {string | null} saved The text that the server has, as far as this tab knows.
 * @property {string | null} base The revision of that text.
 * @property {string | null} sent A text that went to the server, with no answer so far.
 * @property {string} [refusal] Why the server would not take `text`.
 * @property {boolean} [isOnlyInMemory]
 * @property {boolean} [isNewerThanProgress]
 */

const saveDelayMs = 500;
const retryMs = 2000;
const refreshMs = 15_000;

/** @param {WorkFile} file */
const isUnsaved = (file) => file.text !== file.saved || file.sent !== null;

/** @param {string} path */
const routeOf = (path) => `work/${path.split("/").map(encodeURIComponent).join("/")}`;

export class Work {
  /** @type {Map<string, WorkFile>} */
  #files = new Map();
  /** @type {Record<string, Progress>} */
  #progress = {};
  /**
   * The requests go one at a time, so that an old answer never follows a newer one.
   * @type {Promise<unknown>}
   */
  #turn = Promise.resolve();
  #timer = 0;
  #server;
  #drafts;
  #otherTabs;

  /** With the path of the file whose text has changed. @type {Signal<string>} */
  onText = new Signal();
  onPaths = new Signal();
  onProgress = new Signal();
  onSaveState = new Signal();

  /** @param {Session} session */
  constructor({ server, store }) {
    this.#server = server;
    this.#drafts = new Drafts(store.within("drafts"));
    this.#otherTabs = new BroadcastChannel(store.prefix);
  }

  /** Reads the folder, takes up the edits that were never sent, and keeps in step from then on. */
  async load() {
    this.#merge(await this.#server.get("work"));
    this.#drafts.inherit((draft) => this.#restore(draft));
    const sync = () => this.#syncIn(0);
    this.#otherTabs.addEventListener("message", sync);
    for (const event of ["focus", "online", "visibilitychange"]) addEventListener(event, sync);
    this.#server.onConnection.listen(() =>
      this.#syncIn(this.#server.connection === "connected" ? 0 : retryMs),
    );
    this.#syncIn(this.isSaved() ? refreshMs : 0);
  }

  paths() {
    return [...this.#files.keys()].sort((one, other) => one.localeCompare(other));
  }

  /** @param {string} path */
  has(path) {
    return this.#files.has(path);
  }

  /** @param {string} path */
  text(path) {
    return this.#files.get(path)?.text;
  }

  /** @param {Exercise} exercise @returns {Progress} */
  progressOf({ name, file: path }) {
    const progress = this.#progress[name] ?? { state: "not started", error: "", hints: [] };
    const file = this.#files.get(path);
    return file && (isUnsaved(file) || file.isNewerThanProgress)
      ? { ...progress, state: "edited" }
      : progress;
  }

  isSaved() {
    return ![...this.#files.values()].some(isUnsaved);
  }

  /** Whether closing the tab would lose an edit. */
  isOnlyInMemory() {
    return [...this.#files.values()].some((file) => file.isOnlyInMemory);
  }

  refusals() {
    return [...this.#files].flatMap(([path, { refusal }]) =>
      refusal ? `${path} is not saved. ${refusal}` : [],
    );
  }

  /** Changes a file, or makes it. @param {string} path @param {string} text */
  write(path, text) {
    const old = this.#files.get(path);
    const file = Object.assign(old ?? { saved: null, base: null, sent: null }, { text, refusal: "" });
    this.#files.set(path, file);
    this.#keep(path, file);
    if (!old) this.onPaths.send();
    this.onText.send(path);
    this.onProgress.send();
    this.#syncIn(saveDelayMs, false);
  }

  /** Sends every edit now. It fails if the server cannot be reached. */
  save() {
    return this.#inTurn(() => this.#sendEdits());
  }

  /** The same, and it also fails if the server refuses one of these files. @param {string[]} paths */
  async saveFiles(paths) {
    await this.save();
    const refused = paths.find((path) => this.#files.get(path)?.refusal);
    if (refused) throw new Error(`${refused} is not saved. ${this.#files.get(refused)?.refusal}`);
  }

  /** Takes up what has changed on the server, in the files that have no unsent edits. */
  refresh() {
    return this.#inTurn(async () => this.#merge(await this.#server.get("work")));
  }

  /** The server keeps a backup. @param {string} path */
  remove(path) {
    return this.#inTurn(async () => {
      await this.#sendEdits();
      if (this.#files.get(path)?.base !== null) await this.#server.request("DELETE", routeOf(path));
      this.#files.delete(path);
      this.#drafts.drop(path);
      // The server may now have room for a file that it has refused.
      for (const file of this.#files.values()) file.refusal = "";
      this.#syncIn(0);
      this.#otherTabs.postMessage("saved");
      this.onPaths.send();
      this.onSaveState.send();
    });
  }

  /**
   * Puts the starter back.
   * @param {Exercise} exercise
   * @returns {Promise<string | null>} The backup's path.
   */
  async reset({ name, file }) {
    await this.saveFiles([file]);
    const { backup } = await this.#inTurn(() => this.#server.post(`exercises/${name}/reset`));
    this.#otherTabs.postMessage("saved");
    await this.refresh();
    return backup;
  }

  /** @template Result @param {() => Promise<Result>} task @returns {Promise<Result>} */
  #inTurn(task) {
    const result = this.#turn.then(task);
    this.#turn = result.catch(() => {});
    return result;
  }

  /**
   * @param {number} delayMs
   * @param {boolean} [looksFirst] Whether to ask what has changed, before sending.
   */
  #syncIn(delayMs, looksFirst = true) {
    clearTimeout(this.#timer);
    const timer = (this.#timer = window.setTimeout(async () => {
      let nextMs = refreshMs;
      try {
        if (looksFirst) await this.refresh();
        await this.save();
      } catch {
        nextMs = retryMs; // save_state.js says what is wrong.
      }
      if (timer === this.#timer) this.#syncIn(nextMs);
    }, delayMs));
  }

  async #sendEdits() {
    const edited = [...this.#files].filter(([, file]) => isUnsaved(file) && !file.refusal);
    if (edited.length === 0) return;
    if (edited.some(([, file]) => file.sent !== null)) this.#merge(await this.#server.get("work"));
    for (const [path, file] of edited) if (isUnsaved(file)) await this.#send(path, file);
    this.#otherTabs.postMessage("saved");
  }

  /** @param {string} path @param {WorkFile} file */
  async #send(path, file) {
    const text = (file.sent = file.text);
    this.#keep(path, file);
    try {
      const { revision, replaced } = await this.#server.request("PUT", routeOf(path), {
        text,
        base: file.base,
      });
      Object.assign(file, {
        saved: text,
        base: revision,
        sent: null,
        isNewerThanProgress: true,
      });
      if (replaced !== null) {
        const place = this.#writeBeside(path, replaced);
        warn(
          `${path} was also changed in another tab or on another machine. That version is kept as ${place}.`,
        );
      }
    } catch (error) {
      if ([0, 401, 503].includes(statusOf(error) ?? 0)) throw error;
      file.sent = null;
      if (file.text === text) file.refusal = sentenceOf(error);
      // A fault of the server's own, such as a full disk, may pass.
      if ((statusOf(error) ?? 0) >= 500) setTimeout(() => this.#tryAgain(file), refreshMs);
    }
    this.#keep(path, file);
  }

  /** @param {string} path @param {string} text @returns {string} The new file's path. */
  #writeBeside(path, text) {
    const copy = firstSuitable(path, (it) => !this.has(it));
    this.write(copy, text);
    return copy;
  }

  /** @param {WorkFile} file */
  #tryAgain(file) {
    file.refusal = "";
    this.#syncIn(0);
  }

  /** @param {string} path @param {WorkFile} file */
  #keep(path, file) {
    const { text, base, sent } = file;
    if (!isUnsaved(file)) this.#drafts.drop(path);
    file.isOnlyInMemory = isUnsaved(file) && !this.#drafts.keep({ path, text, base, sent });
    this.onSaveState.send();
  }

  /** @param {SavedWork} work */
  #merge({ files, progress }) {
    const before = this.paths().join();
    for (const [path, file] of this.#files) {
      file.isNewerThanProgress = false;
      if (!Object.hasOwn(files, path) && !isUnsaved(file)) this.#files.delete(path);
    }
    for (const [path, saved] of Object.entries(files)) this.#mergeFile(path, saved);
    this.#progress = progress;
    if (this.paths().join() !== before) this.onPaths.send();
    this.onProgress.send();
  }

  /** @param {string} path @param {SavedFile} saved */
  #mergeFile(path, { text, revision }) {
    const file = this.#files.get(path);
    if (!file) {
      this.#files.set(path, { text, saved: text, base: revision, sent: null });
    } else if (!isUnsaved(file)) {
      const isNew = file.text !== text;
      Object.assign(file, { text, saved: text, base: revision });
      if (isNew) this.onText.send(path);
    } else if (text === file.text || text === file.sent) {
      // The save arrived, and only its answer was lost.
      Object.assign(file, { saved: text, base: revision, sent: null });
      this.#keep(path, file);
    }
  }

  /** @param {Draft} draft */
  #restore({ path, text, base, sent }) {
    const file = this.#files.get(path);
    if (file?.text === text) return;
    if (file && isUnsaved(file)) {
      warn(
        `Two tabs had unsent edits of ${path}. The older ones are now in ${this.#writeBeside(path, text)}.`,
      );
      return;
    }
    if (file && file.saved !== sent) file.base = base;
    this.write(path, text);
  }
}
