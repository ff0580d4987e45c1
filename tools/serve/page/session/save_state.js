// Says at all times whether the work is safe.
import { html, setText } from "../common/dom.js";

/** @import { Server } from "../common/server.js" */
/** @import { Work } from "../work/work.js" */

/** @param {Server} server @param {Work} work @returns {string} Empty if all is well. */
function troubleOf(server, work) {
  const edits = work.isOnlyInMemory()
    ? "This browser cannot keep your edits, so leave this tab open."
    : "Your edits are kept in this browser, and will be saved then.";
  if (server.connection === "dropped")
    return `The connection to the server has dropped. Keep working: the page tries until it is back. ${edits}`;
  if (server.connection === "refused")
    return `Your link no longer works. Ask the instructor for a new one, and open it in this browser. ${edits}`;
  return work.refusals().join(" ");
}

/**
 * A word for the page's header, and a banner for when something is wrong.
 * @param {Server} server
 * @param {Work} work
 */
export function saveState(server, work) {
  const word = html("span", { id: "save-state" });
  const banner = html("p", { id: "banner", role: "alert" });
  const update = () => {
    const trouble = troubleOf(server, work);
    const unsaved = trouble ? "Not saved" : "Saving…";
    word.dataset.state = work.isSaved() ? "Saved" : unsaved;
    setText(word, word.dataset.state);
    setText(banner, trouble);
  };
  server.onConnection.listen(update);
  work.onSaveState.listen(update);
  update();
  addEventListener("beforeunload", (event) => {
    if (work.isOnlyInMemory()) event.preventDefault();
  });
  return { word, banner };
}
