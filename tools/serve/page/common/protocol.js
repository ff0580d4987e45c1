// The shapes of the server's answers to its page. This file is their reference. The routes that
// give them are in ../../server/*_routes.cpp.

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
 * @property {{file_bytes: number, name_length: number}} limits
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

/**
 * @typedef {object} Saved The answer to a save.
 * @property {string} revision
 * @property {string | null} replaced What the file held, if that was not the revision that was edited.
 * @property {string | null} backup The path at which the server keeps `replaced`.
 */

/** @typedef {{files: Texts, args: string[]}} Job A snippet has this shape too. */
/**
 * @typedef {{path: string, line: number, column: number, severity: "error" | "warning", message: string}}
 *   Problem
 */

/**
 * @typedef {object} Answer How a run or a check has ended.
 * @property {number} status The command's exit status.
 * @property {keyof typeof import("../result/headline.js").headlines} conclusion What came of it.
 * @property {string | null} cap The limit that stopped it, such as "time".
 * @property {string} text What it printed, where the player does not say it all.
 * @property {boolean} text_first Whether the text says more than the player.
 * @property {string[]} notices What it would have told on stderr.
 * @property {Problem[]} errors The compiler's errors and warnings. Line 0 is no line.
 * @property {string | null} player The player's data, as a JSON text.
 * @property {Texts} files What it has written.
 * @property {Texts} [judged] For a check: the exercise's file and its headers, as they were judged.
 * @property {Progress} [progress] For a check.
 */

/**
 * @typedef {object} LastRun
 * @property {string} exercise Its name, if the run was a check. Otherwise empty.
 * @property {string[]} args The command line of any other run.
 * @property {string[]} files Those that the command names, or the exercise's.
 * @property {string} error Empty if nothing went wrong.
 * @property {{path: string, line: number, revision: string} | null} at The compiler's first error.
 *   The line means nothing in any other revision of the file.
 */

/**
 * @typedef {object} Attendee
 * @property {string} id
 * @property {string} name
 * @property {number | null} seen Seconds ago.
 * @property {LastRun | null} last
 * @property {Record<string, {state: Standing, error: string, hints: number}>} progress
 */

/**
 * @typedef {object} ClassOverview What the instructor's table shows.
 * @property {Attendee[]} attendees
 * @property {{running: number, waiting: number}} queue
 * @property {string[]} links The addresses at which attendees reach the server, without a key.
 */

export {};
