// The shapes of the server's answers. docs/reference/server.md describes them.

/** @typedef {Record<string, string>} Texts Files' texts, by path. */
/** @typedef {{name: string, task: string, file: string, hints: number}} Exercise */
/** @typedef {{name: string, summary: string, files: Texts}} Effect */

/**
 * @typedef {object} ClassInfo
 * @property {string} title
 * @property {"guest" | "attendee" | "instructor"} role
 * @property {string} [name]
 * @property {string} class_key
 * @property {string} class_id
 * @property {{file_bytes: number, job_files: number, work_files: number, name_length: number}} limits
 * @property {{file: string, title: string}[]} lessons
 * @property {Exercise[]} exercises
 * @property {Effect[]} catalog
 * @property {Texts} examples
 */

/** @typedef {{html: string, commands: {block: number, text: string, args: string[]}[]}} Lesson */
/** @typedef {"not started" | "edited" | "not yet" | "solved" | "missing"} Standing */
/** @typedef {{state: Standing, error: string, hints: string[]}} Progress */
/** @typedef {{text: string, revision: string}} SavedFile */
/** @typedef {{files: Record<string, SavedFile>, progress: Record<string, Progress>}} SavedWork */
/** @typedef {{files: Texts, args: string[]}} Job A snippet has this shape too. */
/**
 * @typedef {{path: string, line: number, column: number, severity: "error" | "warning", message: string}}
 *   Problem
 */

/**
 * @typedef {object} Answer
 * @property {number} status
 * @property {string | null} cap
 * @property {string} text
 * @property {string[]} notices
 * @property {Problem[]} errors
 * @property {string | null} player
 * @property {Texts} files
 * @property {Progress} [progress] For a check.
 */

/**
 * @typedef {object} Attendee
 * @property {string} id
 * @property {string} name
 * @property {number | null} seen Seconds ago.
 * @property {{what: string, error: string, at: {path: string, line: number} | null} | null} last
 * @property {Record<string, {state: Standing, error: string, hints: number}>} progress
 */

/** @typedef {{attendees: Attendee[], queue: {running: number, waiting: number}, links: string[]}} Room */

export {};
