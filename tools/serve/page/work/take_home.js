// What goes into a download. It is needed most when the server is gone, so it never fails.

/** @import { Texts } from "../common/protocol.js" */
/** @import { Server } from "../common/server.js" */
/** @import { Work } from "./work.js" */

/** @param {Server} server @param {Work} work @returns {Promise<{name: string, files: Texts} | null>} */
async function folderOnServer(server, work) {
  if (server.connection !== "connected") return null;
  try {
    await work.save();
    return await server.get("folder");
  } catch {
    return null;
  }
}

/**
 * The whole workshop folder, or else, if the server does not give it, the files that the page holds.
 * @param {Server} server
 * @param {Work} work
 * @returns {Promise<{name: string, files: Map<string, Uint8Array>, isWhole: boolean}>}
 */
export async function folderToTakeHome(server, work) {
  const folder = await folderOnServer(server, work);
  const files = new Map();
  for (const [path, base64] of Object.entries(folder?.files ?? {}))
    files.set(
      path,
      Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
    );
  // A text that the server has refused to save is still the user's work.
  for (const path of folder ? work.unsavedPaths() : work.paths())
    files.set(path, new TextEncoder().encode(work.text(path)));
  return { name: folder?.name ?? "my-files", files, isWhole: folder !== null };
}
