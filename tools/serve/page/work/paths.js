// The paths of a workshop folder. The server has the last word on which of them it takes.

const reservedFolders = ["material", "hints", "backups"];

/** @param {string} path */
export const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);

/** With its slash, or empty. @param {string} path */
export const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

/** @param {string} path */
export const isHeader = (path) => /\.(h|hh|hpp)$/.test(path);

/** @param {string} path @returns {string} Empty if a file may have that path. */
export function faultOfPath(path) {
  const parts = path.split("/");
  if (parts.some((part) => /^$|^[-.@ ]|[. ]$|[<>:"\\|?*]/.test(part)))
    return 'A name cannot begin with one of . - @, or have any of < > : " \\ | ? * in it.';
  if (!/\.(cpp|cc|cxx|hpp|hh|h|cs|json)$/.test(path))
    return "The name must end in .cs, .cpp, .hpp, .h or .json.";
  if (reservedFolders.includes(parts[0].toLowerCase()))
    return `The folder ${parts[0]} belongs to the course.`;
  return "";
}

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
