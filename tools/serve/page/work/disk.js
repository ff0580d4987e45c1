// To and from the user's own disk.
import { zipSync } from "fflate";
import { html } from "../common/dom.js";
import { warn } from "../common/messages.js";
import { folderToTakeHome } from "./take_home.js";

/** @import { Server } from "../common/server.js" */
/** @import { Work } from "./work.js" */

/**
 * The text of a source file, with \n for each line end. Visual Studio saves UTF-16 with a byte
 * order mark, UTF-8 with or without one, or the code page of Windows.
 * @param {Uint8Array} bytes @returns {string | null} Null if it is not text.
 */
export function decodeSource(bytes) {
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
  let text;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  return text.includes("\0") ? null : text.replace(/\r\n?/g, "\n");
}

/** @param {File} file @param {number} mostBytes @returns {Promise<{path: string, text: string}>} */
export async function readSource(file, mostBytes) {
  const tooLarge = new Error(
    `${file.name} is too large: a file can have ${Math.floor(mostBytes / 1024)} KiB.`,
  );
  if (file.size > 2 * mostBytes + 2) throw tooLarge; // Even as UTF-16.
  const text = decodeSource(new Uint8Array(await file.arrayBuffer()));
  if (text === null) throw new Error(`${file.name} is not a text file.`);
  if (new Blob([text]).size > mostBytes) throw tooLarge;
  return { path: file.name.replace(/\.\w+$/, (extension) => extension.toLowerCase()), text };
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Downloads the user's work as a zip file. @param {Server} server @param {Work} work */
export async function downloadFolder(server, work) {
  const { name, files, isWhole } = await folderToTakeHome(server, work);
  const entries = Object.fromEntries([...files].map(([path, bytes]) => [`${name}/${path}`, bytes]));
  download(`${name}.zip`, /** @type {Uint8Array<ArrayBuffer>} */ (zipSync(entries)));
  if (isWhole) return;
  warn(
    `The server did not give your workshop folder, so ${name}.zip has only what this page holds: ` +
      "all your files, with your latest edits. It lacks the course, your hints and the backups.",
  );
}
