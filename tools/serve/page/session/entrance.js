// From the link that was opened to the person whose folder the page writes.
import { button, fill, html } from "../common/dom.js";
import { warn } from "../common/messages.js";
import { pause, sentenceOf, Server, statusOf } from "../common/server.js";
import { attendeesOf, whoArrives } from "./arrival.js";
import { identityOf, isSamePerson, knownIdentities, ownIdentity, remember, storeOf } from "./identities.js";

/** @import { Child } from "../common/dom.js" */
/** @import { ClassInfo } from "../common/protocol.js" */
/** @import { Store } from "../common/store.js" */
/** @import { Identity } from "./identities.js" */

/**
 * @typedef {object} Session
 * @property {Server} server
 * @property {ClassInfo} info
 * @property {Identity} identity
 * @property {Store} store
 * @property {string} address Where others reach the server, for links.
 */

const card = html("main", { id: "entrance" });

/** @param {string} title @param {Child[]} children */
function show(title, ...children) {
  fill(card, [html("p", { class: "brand" }, "tracecmp"), html("h1", {}, title), ...children]);
  document.body.prepend(card);
  /** @type {HTMLElement | null} */ (card.querySelector("input, button"))?.focus();
}

/**
 * Repeats a request until the server takes it, or refuses the key.
 * @template Result
 * @param {() => Promise<Result>} request
 * @returns {Promise<Result>}
 */
export async function untilAnswered(request) {
  for (; ; await pause(2000)) {
    try {
      const result = await request();
      card.remove();
      return result;
    } catch (error) {
      if (statusOf(error) === 401) throw error;
      show(
        "Waiting for the server",
        html("p", { role: "status" }, `${sentenceOf(error)} This page keeps trying.`),
      );
    }
  }
}

/** @param {string} key @returns {Promise<Session | null>} Null if the key is refused. */
async function tryKey(key) {
  const server = new Server(key);
  const info = await untilAnswered(() => server.get("class")).catch(() => null);
  if (!info) return null;
  const identity = identityOf(key, info);
  return { server, info, identity, store: storeOf(identity), address: location.origin + location.pathname };
}

/** @param {ClassInfo} info @param {string} [remark] @returns {Promise<Session | null>} */
function join(info, remark) {
  const name = html("input", {
    id: "name",
    required: true,
    maxlength: info.limits.name_length,
    autocomplete: "off",
  });
  const fault = html("p", { class: "fault", role: "alert" });
  const submit = html("button", { class: "primary" }, "Join the class");
  const form = html("form", {}, html("label", { class: "field" }, "Your name", name), fault, submit);
  const about = "There is no account. Your work is saved under this name, and the instructor can see it.";
  show(info.title, remark && html("p", { class: "remark" }, remark), form, html("small", {}, about));
  return new Promise((resolve) => {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      submit.disabled = true;
      try {
        const { key } = await new Server(info.class_key).post("join", { name: name.value.trim() });
        resolve(tryKey(key));
      } catch (error) {
        fault.textContent = sentenceOf(error);
        submit.disabled = false;
        name.focus();
      }
    });
  });
}

/** @param {Identity} identity */
const lostLink = ({ name }) =>
  `The link that this browser had for ${name} no longer works. ` +
  `Ask the instructor for a new one, and you will find your work as you left it.`;

/** @param {ClassInfo} info @param {Identity | undefined} chosen With none, it asks for a name. */
async function goOnAs(info, chosen) {
  return chosen ? ((await tryKey(chosen.key)) ?? join(info, lostLink(chosen))) : join(info);
}

/**
 * @param {Identity[]} offered
 * @returns {Promise<Identity | undefined>} Nobody if the user is someone else, or nobody is offered.
 */
async function askWhoIsThere(offered) {
  if (offered.length === 0) return undefined;
  const names = offered.map((it) => it.name).join(", ");
  return new Promise((resolve) => {
    const choices = offered.map((it, index) =>
      button(`Go on as ${it.name}`, () => resolve(it), { class: index === 0 && "primary" }),
    );
    show(
      `Go on as ${names}, or someone else?`,
      html(
        "p",
        {},
        "This browser has been here before. What you type is saved under the name that you choose.",
      ),
      html(
        "footer",
        {},
        ...choices,
        button("I am someone else", () => resolve(undefined)),
      ),
    );
  });
}

/**
 * A personal link may be someone else's, so the page asks before it writes to that folder.
 * @param {Session} linked
 * @param {Identity | undefined} known
 * @returns {Promise<Session | null>}
 */
async function enterByPersonalLink(linked, known) {
  if (linked.info.role === "instructor" || (known && isSamePerson(known, linked.identity))) return linked;
  const { name } = linked.identity;
  return new Promise((resolve) => {
    const accept = button(`I am ${name}`, () => resolve(linked), { class: known ? "" : "primary" });
    const decline = button(
      known ? `Stay ${known.name}` : "I am someone else",
      () => resolve(goOnAs(linked.info, known)),
      {
        class: known ? "primary" : "",
      },
    );
    show(
      `This is the personal link of ${name}`,
      html(
        "p",
        {},
        "If you go on with it, what you type is saved in their folder.",
        known && ` So far, this browser has worked as ${known.name}.`,
      ),
      html("footer", {}, ...(known ? [decline, accept] : [accept, decline])),
    );
  });
}

/**
 * @param {string} title
 * @param {string} text
 * @param {string} [tried]
 */
function askForKey(title, text, tried) {
  const key = html("input", {
    id: "key",
    value: tried,
    required: true,
    spellcheck: "false",
    autocomplete: "off",
  });
  const form = html(
    "form",
    {},
    html("label", { class: "field" }, "Key or link", key),
    html("button", { class: "primary" }, "Go on"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    location.hash = `key=${key.value.replace(/^.*key=/, "")}`;
  });
  show(title, html("p", {}, text), form);
}

const clearAddress = () => history.replaceState(null, "", location.pathname);

/** @param {ClassInfo} info @param {boolean} hasSnippet */
async function enterByClassLink(info, hasSnippet) {
  const link = { classId: info.class_id, hasSnippet };
  const { resumed, offered } = whoArrives(link, ownIdentity(), knownIdentities());
  return goOnAs(info, resumed ?? (await askWhoIsThere(offered)));
}

async function enterWithoutLink() {
  const { resumed, offered } = whoArrives(null, ownIdentity(), knownIdentities());
  const chosen = resumed ?? (await askWhoIsThere(offered));
  const session = chosen && (await tryKey(chosen.key));
  if (session) return session;
  if (chosen) askForKey("You need a new link", lostLink(chosen));
  else
    askForKey(
      "You need the class's key",
      "It is the row of letters after #key= in the link that the instructor shows.",
    );
  return null;
}

/** An attendee's tab goes on as it was. Any other asks for the key again. @param {string} key */
async function enterByBrokenLink(key) {
  const own = ownIdentity();
  const session = own?.role === "attendee" ? await tryKey(own.key) : null;
  if (session) warn(`That link does not work, so you are still ${session.identity.name}.`);
  else
    askForKey(
      "This link does not work",
      "It may be mistyped, or replaced by a newer one. Compare the key with the instructor's.",
      key,
    );
  return session;
}

/** @param {string} key @param {boolean} hasSnippet */
async function enterByLink(key, hasSnippet) {
  const linked = await tryKey(key);
  // The class's key stays until a name is given, so that a reload still finds it.
  if (linked?.info.role === "guest") return enterByClassLink(linked.info, hasSnippet);
  clearAddress();
  if (!linked) return enterByBrokenLink(key);
  return enterByPersonalLink(linked, attendeesOf(knownIdentities(), linked.info.class_id)[0]);
}

/**
 * @param {string | null} key The link's.
 * @param {boolean} hasSnippet Whether the link brings one.
 * @returns {Promise<Session | null>} Null if the page has said why nobody can enter.
 */
export async function enter(key, hasSnippet) {
  // A key is often copied by hand from a projector, so its spaces and its case do not count.
  const session = await (key
    ? enterByLink(key.replace(/\s/g, "").toLowerCase(), hasSnippet)
    : enterWithoutLink());
  if (!session) return null;
  remember(session.identity);
  clearAddress();
  card.remove();
  return session;
}
