// The instructor's page: the link for attendees, the queue, and how far everyone is.
import { confirm, openDialog, secretLink } from "../common/dialogs.js";
import { html, setText } from "../common/dom.js";
import { linkWith, pause } from "../common/server.js";
import { signs, standingBadge } from "../course/standings.js";
import { showAttendeeCode } from "./attendee_code.js";
import { ClassLink } from "./class_link.js";
import { ClassTable } from "./class_table.js";

/** @import { Attendee, ClassOverview, Standing, Texts } from "../common/protocol.js" */
/** @import { Session } from "../session/entrance.js" */

const refreshMs = 1500;

export class ClassView {
  #summary = html("span", { id: "room" });
  #nobody = html(
    "p",
    { class: "invitation", hidden: true },
    "Nobody has joined yet. Each attendee appears here on giving their name.",
  );
  /** @type {Attendee[]} */
  #attendees = [];
  #session;
  #link;
  #table;

  /** @param {Session} session @param {(owner: Attendee, files: Texts, path: string) => void} openCopy */
  constructor(session, openCopy) {
    this.#session = session;
    this.#link = new ClassLink(session);
    this.#table = new ClassTable(session.info.exercises, {
      showCode: (attendee, exercise) => {
        const now = () => this.#attendees.find((it) => it.id === attendee.id) ?? attendee;
        return showAttendeeCode(session, now, exercise, (files, path) => openCopy(attendee, files, path));
      },
      newLink: (attendee) => this.#newLink(attendee),
    });
    const standings = /** @type {Standing[]} */ (Object.keys(signs)).filter((it) => it !== "missing");
    const legend = html(
      "span",
      { class: "legend" },
      ...standings.map(standingBadge),
      html("span", {}, "A small number counts hints. A click shows the code."),
    );
    this.element = html(
      "main",
      { id: "class" },
      this.#link.element,
      html("div", { class: "sheet" }, this.#table.element, this.#nobody),
      html("footer", {}, this.#summary, legend),
    );
    this.#follow();
  }

  async #follow() {
    for (; ; await pause(refreshMs)) {
      if (this.element.hidden && this.#summary.textContent) continue;
      /** The page's banner says if the connection has dropped. @type {ClassOverview | null} */
      const overview = await this.#session.server.get("attendees").catch(() => null);
      if (!overview) continue;
      const { attendees, queue, links } = overview;
      this.#attendees = attendees;
      this.#link.setAddresses(links);
      this.#table.update(attendees);
      this.#nobody.hidden = attendees.length > 0;
      const count = `${attendees.length} ${attendees.length === 1 ? "attendee" : "attendees"}`;
      setText(this.#summary, `${count}. Queue: ${queue.running} running, ${queue.waiting} waiting`);
    }
  }

  /** @param {Attendee} attendee */
  async #newLink({ id, name }) {
    const text =
      "Their old link stops working at once, also in a browser that has it open. Their work stays.";
    if (!(await confirm(`Make a new link for ${name}?`, [html("p", {}, text)], "Make a new link"))) return;
    const { key } = await this.#session.server.post(`attendees/${encodeURIComponent(id)}/link`);
    openDialog(`The new link for ${name}`, [
      html(
        "p",
        {},
        "Whoever has it can change their work, so it is hidden in case this screen is on the projector.",
      ),
      secretLink(linkWith({ key }, this.#session.address)),
    ]);
  }
}
