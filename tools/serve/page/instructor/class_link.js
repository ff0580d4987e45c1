// The link that attendees open.
import { openDialog } from "../common/dialogs.js";
import { button, copyButton, fill, html, setText } from "../common/dom.js";
import { linkWith } from "../common/server.js";

/** @param {string} address */
const isLoopback = (address) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(address).hostname);

export class ClassLink {
  #text = html("code", { id: "class-link" });
  #picker = html("select", { "aria-label": "The server's address", hidden: true });
  #remark = html("small", { hidden: true }, "Only this machine can open it. For a room, start the server with --listen.");
  element = html("section", { class: "class-link", "aria-label": "The link for attendees" },
    html("div", {}, this.#text, this.#remark), this.#picker, copyButton(() => this.#link()),
    button("Show large", () => this.#project(), { class: "primary" }));
  #addresses = "";
  #key;

  /** @param {string} key The class's. */
  constructor(key) {
    this.#key = key;
    this.#picker.addEventListener("change", () => this.#update());
    this.setAddresses([]);
  }

  /** The address at which attendees reach the server. */
  get address() {
    return this.#picker.value;
  }

  /** The address of this page comes first if others can use it too, as with a proxy.
   * @param {string[]} known Those that the server knows of. */
  setAddresses(known) {
    const all = [location.origin + location.pathname, ...known].map((it) => new URL(it).href);
    const shared = [...new Set(all.filter((it) => !isLoopback(it)))];
    const addresses = shared.length > 0 ? shared : all.slice(0, 1);
    if (addresses.join() === this.#addresses) return;
    this.#addresses = addresses.join();
    fill(this.#picker, addresses.map((value) => html("option", { value }, new URL(value).host)));
    this.#picker.hidden = addresses.length < 2;
    this.#update();
  }

  #link() {
    return linkWith({ key: this.#key }, this.address);
  }

  #update() {
    setText(this.#text, this.#link());
    this.#remark.hidden = !isLoopback(this.address);
  }

  #project() {
    const [address, key] = this.#link().split(/(?=#)/);
    openDialog("Open this link, and give your name", [html("code", {}, html("span", {}, address), html("span", {}, key))], "poster");
  }
}
