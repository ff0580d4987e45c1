// The link that attendees open.
import { openDialog } from "../common/dialogs.js";
import { button, copyButton, fill, html, setText } from "../common/dom.js";
import { linkWith } from "../common/server.js";

/** @import { Session } from "../session/entrance.js" */

/** @param {string} address */
const isLoopback = (address) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(address).hostname);

export class ClassLink {
  #text = html("code", { id: "class-link" });
  #picker = html("select", { "aria-label": "The server's address", hidden: true });
  #remark = html(
    "small",
    { hidden: true },
    "Only this machine can open it. For a room, start the server with --listen.",
  );
  element = html(
    "section",
    { class: "class-link", "aria-label": "The link for attendees" },
    html("div", {}, this.#text, this.#remark),
    this.#picker,
    copyButton(() => this.#link()),
    button("Show large", () => this.#project(), { class: "primary" }),
  );
  #addresses = "";
  #session;

  /** It keeps the session's address up to date. @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#picker.addEventListener("change", () => this.#update());
    this.setAddresses([]);
  }

  /**
   * The address of this page comes first if others can use it too, as with a proxy.
   * @param {string[]} known Those that the server knows of.
   */
  setAddresses(known) {
    const all = [location.origin + location.pathname, ...known].map((it) => new URL(it).href);
    const shared = [...new Set(all.filter((it) => !isLoopback(it)))];
    const addresses = shared.length > 0 ? shared : all.slice(0, 1);
    if (addresses.join() === this.#addresses) return;
    this.#addresses = addresses.join();
    fill(
      this.#picker,
      addresses.map((value) => html("option", { value }, new URL(value).host)),
    );
    this.#picker.hidden = addresses.length < 2;
    this.#update();
  }

  #link() {
    return linkWith({ key: this.#session.info.class_key }, this.#session.address);
  }

  #update() {
    this.#session.address = this.#picker.value;
    setText(this.#text, this.#link());
    this.#remark.hidden = !isLoopback(this.#session.address);
  }

  #project() {
    // A key is easier to copy by hand in groups.
    const groups = (this.#session.info.class_key.match(/.{1,4}/g) ?? []).map((group) => html("b", {}, group));
    const link = html(
      "code",
      {},
      html("div", {}, `${this.#session.address}#key=`),
      html("div", {}, ...groups),
    );
    openDialog("Open this link, and give your name", [link], "poster");
  }
}
