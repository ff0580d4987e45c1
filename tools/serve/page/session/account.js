// The dialog behind the user's name.
import { confirm, openDialog, secretLink } from "../common/dialogs.js";
import { button, html } from "../common/dom.js";
import { linkWith } from "../common/server.js";
import { forget } from "./identities.js";

/** @import { Work } from "../work/work.js" */
/** @import { Session } from "./entrance.js" */

/** @param {Session} session @param {Work} work */
export function showAccount({ identity, info, address }, work) {
  const leave = async () => {
    dialog.close();
    const text = "Your work stays on the server. To come back to it, you need your personal link.";
    if (!(await confirm(`Forget ${identity.name} on this browser?`, [html("p", {}, text)], "Forget"))) return;
    await work.save();
    forget(identity);
    location.hash = `key=${info.class_key}`;
  };
  const dialog = openDialog(identity.name, [
    html(
      "p",
      {},
      "Open your personal link on another machine to go on there. " +
        "Keep it to yourself: whoever has it can change your work.",
    ),
    secretLink(linkWith({ key: identity.key }, address)),
    html("footer", {}, button("Forget me on this browser…", leave)),
  ]);
}
