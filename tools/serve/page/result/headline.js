// The headline over a job's result. It says what the job has concluded, and is green only for a
// check that has passed.

/** @import { Answer } from "../common/protocol.js" */
/** @typedef {["plain" | "good" | "bad", string]} Headline A tone, and the words. */

/**
 * By the words of tools/jobs/conclusion.hpp.
 * @satisfies {Record<string, Headline>}
 */
export const headlines = {
  printed: ["plain", "Output"],
  ran: ["plain", "Ran"],
  lowered: ["plain", "Lowered, not fully checked"],
  not_compared: ["plain", "Ran, but compared nothing"],
  equivalent: ["good", "Equivalent"],
  within_budget: ["good", "Within budget"],
  lowered_and_checked: ["good", "Lowered and checked"],
  ported_and_checked: ["good", "Ported and checked"],
  solved: ["good", "Solved"],
  mistake: ["bad", "Ran, with a mistake"],
  threw: ["bad", "Threw an exception"],
  abandoned: ["bad", "Ran, but can never resume"],
  bad_exit_status: ["bad", "Exited with an error"],
  crashed: ["bad", "Crashed"],
  timed_out: ["bad", "Timed out"],
  cut_short: ["bad", "Cut short"],
  diverged: ["bad", "Diverged"],
  not_all_compared: ["bad", "Not all was compared"],
  over_budget: ["bad", "Over budget"],
  budget_not_checked: ["bad", "Budget not checked"],
  lowering_disagrees: ["bad", "Disagrees with the compiler"],
  not_yet: ["bad", "Not yet"],
  does_not_compile: ["bad", "Does not compile"],
  not_run: ["bad", "Not run"],
  partly_lowered: ["bad", "Partly lowered"],
  not_lowered: ["bad", "Not lowered"],
  not_ported: ["bad", "Not ported"],
  failed: ["bad", "Failed"],
};

/** @param {Answer} answer @returns {Headline} */
export const headlineOf = ({ cap, conclusion }) =>
  cap ? ["bad", `Stopped at the limit on ${cap}`] : headlines[conclusion];
