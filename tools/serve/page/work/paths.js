// The paths of a workshop folder. Which of them a file may have is for the server to say.

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** With its slash, or empty. @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {string} path */
export const isHeader = (path) => /\.(h|hh|hpp)$/.test(path);

/** Without "." and "..". @param {string} path */
export function normalPath(path) {
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

/**
 * The one of `paths` that would be the same file on Windows or a Mac, where case does not count.
 * @param {string} path
 * @param {string[]} paths
 */
export const twinOf = (path, paths) => paths.find((it) => it.toLowerCase() === path.toLowerCase());

/**
 * The first of name, name2, name3… that suits. The number goes before an extension.
 * @param {string} name
 * @param {(candidate: string) => boolean} suits
 */
export function firstSuitable(name, suits) {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : name.replace(/(\.\w+)?$/, `${number}$1`);
    if (suits(candidate)) return candidate;
  }
}

/** The folder that all the paths are in, with its slash. @param {string[]} paths */
export function commonFolder(paths) {
  let folder = folderOf(paths[0] ?? "");
  while (!paths.every((path) => path.startsWith(folder))) folder = folderOf(folder.slice(0, -1));
  return folder;
}
