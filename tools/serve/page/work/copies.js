// Bringing files into the user's folder. None of these functions overwrites a file.
import { commonFolder, firstSuitable, twinOf } from "./paths.js";

/** @import { Texts } from "../common/protocol.js" */
/** @import { Work } from "./work.js" */

/** @param {Work} work @param {string} path @param {string} text */
const isFreeFor = (work, path, text) => work.text(path) === text || !twinOf(path, work.paths());

/**
 * That path, or one with a number if another file is in the way.
 * @param {Work} work @param {string} path @param {string} text
 */
export const placeFor = (work, path, text) => firstSuitable(path, (it) => isFreeFor(work, it, text));

/**
 * For a file that has come from the server, whose name is therefore fit.
 * @param {Work} work @param {string} path @param {string} text
 * @returns {string} Where it went.
 */
export function addFile(work, path, text) {
  const free = placeFor(work, path, text);
  if (!work.has(free)) work.write(free, text);
  return free;
}

/**
 * Puts the files into `folder`, or folder2 and so on, where they lie to each other as before.
 * @param {Work} work @param {string} folder @param {Texts} files
 * @returns {Map<string, string>} Where each went.
 */
export function addFolder(work, folder, files) {
  const paths = Object.keys(files);
  const common = commonFolder(paths);
  const inside = (/** @type {string} */ it, /** @type {string} */ path) =>
    `${it}/${path.slice(common.length)}`;
  const free = firstSuitable(folder, (it) =>
    paths.every((path) => isFreeFor(work, inside(it, path), files[path])),
  );
  return new Map(paths.map((path) => [path, addFile(work, inside(free, path), files[path])]));
}
