// As whom a tab goes on when no personal link says so. A browser may be shared, as in a lab, and an
// instructor may rehearse with both links. So only a tab's own identity is ever taken unasked.

/** @import { Identity } from "./identities.js" */
/** @typedef {{classId: string, hasSnippet: boolean}} ClassLink What the class's link has brought. */

/** @param {Identity[]} known @param {string} classId */
export const attendeesOf = (known, classId) =>
  known.filter((it) => it.classId === classId && it.role === "attendee");

/**
 * @param {ClassLink | null} link Null for the bare address, which is also what a reload opens.
 * @param {Identity | undefined} own The one that this tab has worked as.
 * @param {Identity[]} known All that the browser knows, the latest first.
 * @returns {{resumed?: Identity, offered: Identity[]}} Whom to go on as, or else whom to ask about.
 */
export function whoArrives(link, own, known) {
  if (!link) {
    return own
      ? { resumed: own, offered: [] }
      : { offered: known.filter((it) => it.classId === known[0].classId) };
  }
  const isOwnSnippet = link.hasSnippet && own && attendeesOf([own], link.classId).length > 0;
  return isOwnSnippet ? { resumed: own, offered: [] } : { offered: attendeesOf(known, link.classId) };
}
