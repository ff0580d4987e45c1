// To and from the user's own disk.
import { zipSync } from "fflate";
import { html } from "../common/dom.js";

/** @import { Texts } from "../common/protocol.js" */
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

/** Downloads the workshop folder as a zip file. @param {Server} server @param {Work} work */
export async function downloadFolder(server, work) {
  await work.save();
  /** @type {{name: string, files: Texts}} */
  const { name, files } = await server.get("folder");
  /** @type {Record<string, Uint8Array>} */
  const entries = {};
  for (const [path, base64] of Object.entries(files))
    entries[`${name}/${path}`] = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  // A file that the server has refused to save is still the user's work.
  if (!work.isSaved()) {
    for (const path of work.paths()) entries[`${name}/${path}`] = new TextEncoder().encode(work.text(path));
  }
  const zip = /** @type {Uint8Array<ArrayBuffer>} */ (zipSync(entries));
  const href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
  html("a", { href, download: `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
