// What an attendee's last run says about their files as they are now.

/** @import { Exercise, LastRun, SavedWork } from "../common/protocol.js" */

/** @param {LastRun | null} last @param {string} path */
export const wasInRun = (last, path) => last?.at?.path === path || last?.files.includes(path);

/**
 * @param {LastRun | null} last
 * @param {SavedWork} work
 * @param {string} path
 * @returns {number} 0 if the run found no error in that file, or the file has changed since.
 */
export function faultyLine(last, { files }, path) {
  const at = last?.at;
  return at?.path === path && at.revision === files[path]?.revision ? at.line : 0;
}

/**
 * The file that the attendee ran last, or else one that they have begun.
 * @param {LastRun | null} last
 * @param {SavedWork} work
 * @param {Exercise[]} exercises
 */
export function latestFile(last, { files, progress }, exercises) {
  const begun = exercises.filter((it) => ["edited", "not yet"].includes(progress[it.name]?.state));
  const candidates = [
    last?.at?.path ?? "",
    ...(last?.files ?? []),
    ...[...begun, ...exercises].map((it) => it.file),
  ];
  return candidates.find((path) => Object.hasOwn(files, path)) ?? Object.keys(files)[0] ?? "";
}
