// Between a list of words and a line for a POSIX shell.

/** @param {string[]} words */
export function quoted(words) {
  return words
    .map((word) => (/^[\w@%+,./:-][\w@%+=,./:-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/** @param {string[]} args */
export const commandLine = (args) => quoted(["tracecmp", ...args]);

/**
 * Quotes and backslashes count as in a shell, and nothing is expanded. It throws if a quote is left
 * open.
 * @param {string} line
 */
export function wordsOf(line) {
  const piece = /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])|([^\s'"\\])/g;
  const word = new RegExp(`(?:${piece.source})+`, "g");
  const rest = line.replace(word, "").trim();
  if (rest)
    throw new Error(
      rest[0] === "\\" ? "The flags end in a backslash." : `A ${rest[0]} in the flags is never closed.`,
    );
  return (line.match(word) ?? []).map((text) =>
    text.replace(
      piece,
      (_, single, double, escaped, plain) =>
        single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? plain,
    ),
  );
}
