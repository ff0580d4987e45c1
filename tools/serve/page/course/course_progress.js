// How far the user is with each exercise. The server says so with each fetch of the folder, and what
// it says holds only for the texts that it had then.
import { filesFor } from "../command/job_files.js";
import { Signal } from "../common/signal.js";

/** @import { Exercise, Progress, SavedWork } from "../common/protocol.js" */
/** @import { Work } from "../work/work.js" */

export class CourseProgress {
  onChange = new Signal();
  /** @type {SavedWork} */
  #fetched = { files: {}, progress: {} };
  #work;

  /** @param {Work} work It must not be loaded yet. */
  constructor(work) {
    this.#work = work;
    work.onFetched.listen((fetched) => {
      this.#fetched = fetched;
      this.onChange.send();
    });
    work.onText.listen(() => this.onChange.send());
  }

  /** @param {Exercise} exercise @returns {Progress} */
  of({ name, file }) {
    const progress = this.#fetched.progress[name] ?? { state: "not started", error: "", hints: [] };
    const withHeaders = Object.entries(filesFor([file], this.#work));
    const isEdited = withHeaders.some(([path, text]) => text !== this.#fetched.files[path]?.text);
    return isEdited ? { ...progress, state: "edited" } : progress;
  }
}
