// The text of a lesson's console block: commands, and what each of them prints.

/**
 * A command begins with "$ ", and goes on after a backslash. Whatever stands before the first one
 * is kept with it.
 * @param {string} text
 * @returns {{typed: string, printed: string}[]}
 */
export function exchangesIn(text) {
  const exchange = /([^]*?^\$ (?:.*\\\n)*.*)((?:\n(?!\$ ).*)*)\n?/gm;
  return [...text.trimEnd().matchAll(exchange)].map(([, typed, printed]) => ({
    typed,
    printed: printed.slice(1).trimEnd(),
  }));
}
