// A job's first error is both among its errors and among its notices. The result shows it once.

/** @import { Answer, Problem } from "../common/protocol.js" */

/** @param {Problem} problem */
export const placeOf = ({ path, line }) => (line > 0 ? `${path}:${line}` : path);

/**
 * An error at a line is listed, since it leads there. Any other is left to its notice, which may
 * add advice.
 * @param {Pick<Answer, "errors" | "notices">} answer
 */
export function remarksOf(answer) {
  const textOf = (/** @type {Problem} */ it) => `${placeOf(it)}: ${it.message}`;
  const errors = answer.errors.filter(
    (it) => it.line > 0 || !answer.notices.some((notice) => notice.startsWith(textOf(it))),
  );
  const listed = errors.map(textOf);
  return { errors, notices: answer.notices.filter((notice) => !listed.includes(notice)) };
}
