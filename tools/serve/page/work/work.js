// The user's files, and their way to the server. An edit is kept in the browser at once (drafts.js),
// and stays there until the server has acknowledged it. A file is always in one of four states:
//
//   saved     The server has the text that the editor shows.
//   edited    It has not, and the text will be sent soon.
//   in doubt  A text was sent, and no answer has come. The server may have it, or may not.
//   refused   The server has said no, as it does to a file that is too large. The text stays here,
//             and is sent again after the next edit.
//
// Each save names the revision that was edited, its base. If the server has another revision, the
// file was also changed elsewhere. That is a clash: the server takes the save and hands back the text
// that it replaced, which becomes a second file here.
//
// The hard case is a lost answer. Say the server has "A" as revision 1:
//
//                                           text   saved   base   sent   the server has
//   The user types.                         "AB"   "A"     1      -      "A", revision 1
//   The save arrives. Its answer is lost.   "AB"   "A"     1      "AB"   "AB", revision 2
//   The user types on.                      "ABC"  "A"     1      "AB"   "AB", revision 2
//
// To send "ABC" with base 1 now would make a clash with the user's own text. So a file that is in
// doubt is fetched first. The server's text equals `sent`, which shows that the save did arrive:
//
//   The file is fetched.                    "ABC"  "AB"    2      -      "AB", revision 2
//   The next save is answered.              "ABC"  "ABC"   3      -      "ABC", revision 3
import { sentenceOf, statusOf } from "../common/server.js";
import { Signal } from "../common/signal.js";
import { Drafts } from "./drafts.js";
import { firstSuitable } from "./paths.js";

/** @import { Exercise, Saved, SavedFile, SavedWork } from "../common/protocol.js" */
/** @import { Session } from "../session/entrance.js" */
/** @import { Draft } from "./drafts.js" */

/**
 * @typedef {object} WorkFile
 * @property {string} text What the editor shows.
 * @property {string | null} saved The text that the server has, as far as this tab knows. Null if the
 *   file is new.
 * @property {string | null} base The revision that `text` was edited from. Null if the file is new.
 * @property {string | null} sent The text that is in doubt, if one is.
 * @property {string} [refusal] Why the server would not take `text`, if it would not.
 * @property {boolean} [isOnlyInMemory] It is unsaved, and the browser's storage is full or denied.
 */

const saveDelayMs = 500;
const retryMs = 2000;
const refreshMs = 15_000;

/** @param {string} text @returns {WorkFile} */
const newFile = (text) => ({ text, saved: null, base: null, sent: null });

/** @param {WorkFile} file */
const isUnsaved = (file) => file.text !== file.saved || file.sent !== null;

/** No answer, a dead key or a busy server says nothing about the file. @param {unknown} error */
const isRefusal = (error) => ![0, 401, 503].includes(statusOf(error) ?? 0);

/** A fault of the server's own, such as a full disk, may pass. @param {unknown} error */
const mayPass = (error) => (statusOf(error) ?? 0) >= 500;

/** @param {string} path */
const routeOf = (path) => `work/${path.split("/").map(encodeURIComponent).join("/")}`;

export class Work {
  /** @type {Map<string, WorkFile>} */
  #files = new Map();
  /** The last request in line. See #inTurn(). @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** The one timer, which starts the next exchange with the server. */
  #timer = 0;
  #server;
  #drafts;
  /** A message on it tells this user's other tabs to fetch what has changed. */
  #otherTabs;

  /** A file's text has changed. With its path. @type {Signal<string>} */
  onText = new Signal();
  /** A file has come or gone. */
  onPaths = new Signal();
  /** A file may have gone from one of the four states to another. */
  onSaveState = new Signal();
  /** The folder was fetched. With all that the server said. @type {Signal<SavedWork>} */
  onFetched = new Signal();
  /** Two versions of a file have met. With a sentence that says where each is. @type {Signal<string>} */
  onClash = new Signal();

  /** @param {Pick<Session, "server" | "store">} session */
  constructor({ server, store }) {
    this.#server = server;
    this.#drafts = new Drafts(store.within("drafts"));
    this.#otherTabs = new BroadcastChannel(store.prefix);
  }

  /** Reads the folder, takes up the edits that were never sent, and keeps in step from then on. */
  async load() {
    await this.#fetch();
    this.#drafts.inherit((draft) => this.#restore(draft));
    const sync = () => this.#syncIn(0);
    this.#otherTabs.addEventListener("message", sync);
    for (const event of ["focus", "online", "visibilitychange"]) addEventListener(event, sync);
    this.#server.onConnection.listen(() => this.#syncIn(this.#isConnected() ? 0 : retryMs));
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

  /** The files whose text the server is not known to have. */
  unsavedPaths() {
    return [...this.#files].flatMap(([path, file]) => (isUnsaved(file) ? path : []));
  }

  isSaved() {
    return this.unsavedPaths().length === 0;
  }

  /** Whether closing the tab would lose an edit. */
  isOnlyInMemory() {
    return [...this.#files.values()].some((file) => file.isOnlyInMemory);
  }

  /** A sentence for each of these files that is refused. @param {string[]} [paths] */
  refusals(paths = this.paths()) {
    return paths.flatMap((path) => {
      const refusal = this.#files.get(path)?.refusal;
      return refusal ? `${path} is not saved. ${refusal}` : [];
    });
  }

  /** Changes a file, or makes it without asking the server. @param {string} path @param {string} text */
  write(path, text) {
    const old = this.#files.get(path);
    const file = Object.assign(old ?? newFile(text), { text, refusal: "" });
    this.#files.set(path, file);
    this.#keepDraft(path, file);
    if (!old) this.onPaths.send();
    this.onText.send(path);
    this.#syncIn(saveDelayMs, false);
  }

  /**
   * Makes a file under a name that the user has chosen. Only the server knows which names are fit, so
   * it gets the file first, and if it refuses, this fails and makes nothing. Without a connection the
   * file is made all the same. It may then be refused later, and can be renamed.
   * @param {string} path
   * @param {string} text
   */
  create(path, text) {
    return this.#inTurn(async () => {
      if (this.has(path)) throw new Error(`You already have ${path}.`);
      const file = newFile(text);
      try {
        if (this.#isConnected()) await this.#put(path, file);
      } catch (error) {
        if (isRefusal(error) && !mayPass(error)) throw error;
      }
      this.#files.set(path, file);
      this.#keepDraft(path, file);
      this.onPaths.send();
      this.onText.send(path);
      this.#otherTabs.postMessage("saved");
      this.#syncIn(saveDelayMs, false);
    });
  }

  /** It needs a connection only if the server has the file. @param {string} from @param {string} to */
  async rename(from, to) {
    if (this.#files.get(from)?.base) await this.refresh();
    const text = this.text(from);
    if (text === undefined) throw new Error(`${from} has been deleted elsewhere.`);
    await this.create(to, text);
    await this.remove(from, text);
  }

  /**
   * The server keeps a backup of the text that it has. An unsaved text would be lost, so this fails
   * for one, unless the caller has made a copy of it.
   * @param {string} path
   * @param {string} [copied] The text of that copy.
   */
  remove(path, copied) {
    return this.#inTurn(async () => {
      if (this.#isConnected()) await this.#sendEdits();
      const file = this.#files.get(path);
      if (!file) return;
      if (isUnsaved(file) && file.text !== copied)
        throw new Error(`${path} is not deleted, because its latest text is saved nowhere else.`);
      try {
        if (file.base !== null) await this.#server.request("DELETE", routeOf(path));
      } catch (error) {
        if (statusOf(error) !== 404) throw error;
      }
      this.#files.delete(path);
      this.#drafts.drop(path);
      // The server may now have room for a file that it has refused.
      for (const other of this.#files.values()) other.refusal = "";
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

  /** Sends every edit now. It fails if the server cannot be reached. */
  save() {
    return this.#inTurn(() => this.#sendEdits());
  }

  /** The same, and it also fails if the server refuses one of these files. @param {string[]} paths */
  async saveFiles(paths) {
    await this.save();
    const [refusal] = this.refusals(paths);
    if (refusal) throw new Error(refusal);
  }

  /** Takes up what has changed on the server, in the files that are saved. */
  refresh() {
    return this.#inTurn(() => this.#fetch());
  }

  #isConnected() {
    return this.#server.connection === "connected";
  }

  /**
   * Runs the task once all earlier ones have ended, so that an old answer never follows a newer one.
   * @template Result
   * @param {() => Promise<Result>} task
   * @returns {Promise<Result>}
   */
  #inTurn(task) {
    const result = this.#turn.then(task);
    this.#turn = result.catch(() => {});
    return result;
  }

  /**
   * Sets the time of the next exchange with the server. Each exchange sets that of the one after it.
   * @param {number} delayMs
   * @param {boolean} [fetchesFirst] Whether to ask what has changed, before sending.
   */
  #syncIn(delayMs, fetchesFirst = true) {
    clearTimeout(this.#timer);
    const timer = (this.#timer = window.setTimeout(async () => {
      let nextMs = refreshMs;
      try {
        if (fetchesFirst) await this.refresh();
        await this.save();
      } catch {
        nextMs = retryMs; // save_state.js says what is wrong.
      }
      if (timer === this.#timer) this.#syncIn(nextMs);
    }, delayMs));
  }

  async #sendEdits() {
    const unsent = [...this.#files].filter(([, file]) => isUnsaved(file) && !file.refusal);
    if (unsent.length === 0) return;
    const isAnyInDoubt = unsent.some(([, file]) => file.sent !== null);
    if (isAnyInDoubt) await this.#fetch();
    for (const [path, file] of unsent) if (isUnsaved(file)) await this.#send(path, file);
    this.#otherTabs.postMessage("saved");
  }

  /** If it fails, the file is left in doubt. @param {string} path @param {WorkFile} file */
  async #send(path, file) {
    const { text } = file;
    // The draft says so first, since the tab may be closed before the answer comes.
    file.sent = text;
    this.#keepDraft(path, file);
    try {
      await this.#put(path, file);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      file.sent = null;
      if (file.text === text) file.refusal = sentenceOf(error);
      if (mayPass(error)) window.setTimeout(() => this.#tryAgain(file), refreshMs);
    }
    this.#keepDraft(path, file);
  }

  /** One save. The user may type while it is under way. @param {string} path @param {WorkFile} file */
  async #put(path, file) {
    const { text, base } = file;
    file.sent = text;
    /** @type {Saved} */
    const { revision, replaced } = await this.#server.request("PUT", routeOf(path), { text, base });
    Object.assign(file, { saved: text, base: revision, sent: null });
    if (replaced === null) return;
    const copy = this.#writeBeside(path, replaced);
    this.onClash.send(
      `${path} was also changed in another tab or on another machine. That version is kept as ${copy}.`,
    );
  }

  /** @param {string} path @param {string} text @returns {string} The new file's path. */
  #writeBeside(path, text) {
    const copy = firstSuitable(path, (it) => it !== path && !this.has(it));
    this.write(copy, text);
    return copy;
  }

  /** @param {WorkFile} file */
  #tryAgain(file) {
    file.refusal = "";
    this.#syncIn(0);
  }

  /** Keeps a draft of an unsaved file, and drops that of a saved one. @param {string} path @param {WorkFile} file */
  #keepDraft(path, file) {
    const { text, base, sent } = file;
    if (!isUnsaved(file)) this.#drafts.drop(path);
    file.isOnlyInMemory = isUnsaved(file) && !this.#drafts.keep({ path, text, base, sent });
    this.onSaveState.send();
  }

  async #fetch() {
    /** @type {SavedWork} */
    const fetched = await this.#server.get("work");
    const before = this.paths().join();
    for (const [path, file] of this.#files) {
      if (!Object.hasOwn(fetched.files, path) && !isUnsaved(file)) this.#files.delete(path);
    }
    for (const [path, saved] of Object.entries(fetched.files)) this.#merge(path, saved);
    if (this.paths().join() !== before) this.onPaths.send();
    this.onFetched.send(fetched);
  }

  /**
   * Takes up the server's text, unless that would undo an edit. An edited file keeps its old base, so
   * that its next save finds the clash.
   * @param {string} path
   * @param {SavedFile} saved
   */
  #merge(path, { text, revision }) {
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
      this.#keepDraft(path, file);
    }
  }

  /** Takes up an edit that a closed tab has left. The newest comes first. @param {Draft} draft */
  #restore({ path, text, base, sent }) {
    const file = this.#files.get(path);
    if (file?.text === text) return;
    if (file && isUnsaved(file)) {
      const copy = this.#writeBeside(path, text);
      this.onClash.send(`Two tabs had unsent edits of ${path}. The older ones are now in ${copy}.`);
      return;
    }
    // If the text that was in doubt did arrive, the server's revision is the right base.
    if (file && file.saved !== sent) file.base = base;
    this.write(path, text);
  }
}
