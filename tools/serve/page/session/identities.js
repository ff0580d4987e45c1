// The personal keys that this browser has been given. A tab remembers which of them it uses, so
// that a reload never moves it to another folder.
import { Store } from "../common/store.js";

/** @import { ClassInfo } from "../common/protocol.js" */
/** @typedef {{key: string, classId: string, role: string, name: string}} Identity */

const browser = new Store("tracecmp");
const tab = new Store("tracecmp", "sessionStorage");

/** @param {string} key @param {ClassInfo} info @returns {Identity} */
export function identityOf(key, info) {
  const name = info.role === "instructor" ? "Instructor" : (info.name ?? "");
  return { key, classId: info.class_id, role: info.role, name };
}

/**
 * Their keys may differ, since the instructor can give someone a new one.
 * @param {Identity} one
 * @param {Identity} other
 */
export function isSamePerson(one, other) {
  return one.classId === other.classId && one.role === other.role && one.name === other.name;
}

const stored = () => browser.get("identities", /** @type {Identity[]} */ ([]));

/** The one that this tab has worked as, with the newest key that any tab has been given for them. */
export function ownIdentity() {
  const own = tab.get("identity", /** @type {Identity | undefined} */ (undefined));
  return own && (stored().find((it) => isSamePerson(it, own)) ?? own);
}

/** This tab's comes first, and then the latest. */
export function knownIdentities() {
  const own = ownIdentity();
  return own ? [own, ...stored().filter((it) => !isSamePerson(it, own))] : stored();
}

/** @param {Identity} identity */
export function remember(identity) {
  browser.set("identities", [identity, ...stored().filter((it) => !isSamePerson(it, identity))]);
  tab.set("identity", identity);
}

/** @param {Identity} identity */
export function forget(identity) {
  browser.set(
    "identities",
    stored().filter((it) => !isSamePerson(it, identity)),
  );
  tab.remove("identity");
}

/**
 * Where that person's unsent edits and choices are kept. A new key finds the same place.
 * @param {Identity} identity
 */
export function storeOf({ classId, role, name }) {
  return browser.within(classId).within(role).within(name);
}
