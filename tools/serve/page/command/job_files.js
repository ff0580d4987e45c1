// Which files a job gets: those that its command names, and what they include. With no others, two
// attendees who run the same example send the same job, and the server answers from its cache.
import { commonFolder, folderOf, isHeader, normalPath } from "../work/paths.js";

/** @import { Texts } from "../common/protocol.js" */
/** @typedef {{paths(): string[], text(path: string): string | undefined}} Folder */

/** The folders that -I names. @param {string[]} args */
function includeFolders(args) {
  return args.flatMap((word, index) =>
    word.startsWith("-I") ? normalPath(word.slice(2) || args[index + 1] || ".") : [],
  );
}

/** @param {string[]} args @param {Folder} folder @returns {Texts} */
export function filesFor(args, folder) {
  const searched = includeFolders(args);
  /** @type {Map<string, string>} */
  const files = new Map();
  /** @param {string} path */
  const add = (path) => {
    const text = folder.text(path);
    if (text === undefined || files.has(path)) return;
    files.set(path, text);
    for (const [, name] of text.matchAll(/^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm))
      for (const place of [folderOf(path), "", ...searched]) add(normalPath(`${place}/${name}`));
  };
  for (const word of args) add(word.replace(/^--[a-z-]+=|^\.\//, ""));
  // -I must name a folder that exists, even if nothing is included from it.
  for (const path of folder.paths())
    if (isHeader(path) && searched.some((it) => path.startsWith(`${it}/`))) add(path);
  return Object.fromEntries([...files].sort(([one], [other]) => (one < other ? -1 : 1)));
}

/** The same command for files that have moved. @param {string[]} args @param {Map<string, string>} moves */
export function afterMoves(args, moves) {
  const [from, to] = [commonFolder([...moves.keys()]), commonFolder([...moves.values()])];
  /** @param {string} folder */
  const movedFolder = (folder) => {
    const path = `${normalPath(folder)}/`.replace(/^\//, "");
    const isMoved = path.startsWith(from) && [...moves.keys()].some((it) => folderOf(it).startsWith(path));
    return isMoved ? (to + path.slice(from.length)).slice(0, -1) : folder;
  };
  return args.map((word, index) => {
    if (args[index - 1] === "-I") return movedFolder(word);
    if (/^-I./.test(word)) return `-I${movedFolder(word.slice(2))}`;
    return word.replace(/^(--[a-z-]+=)?(.*)$/, (_, flag = "", path) => flag + (moves.get(path) ?? path));
  });
}
