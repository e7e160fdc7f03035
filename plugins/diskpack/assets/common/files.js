/** Files from the site, and files for the reader. */

import { make } from "./parts.js";

/** Call it as a block mounts: instant navigation changes what an address is relative to. */
export function absolute(url = "") {
  return url && new URL(url, location.href).href;
}

/** @param {string} url */
export async function fetchBytes(url) {
  // A republished file keeps its address, so the browser's copy has to be checked.
  const response = await fetch(url, { cache: "no-cache" });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {string} name @param {Uint8Array | Blob | string} contents */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (contents)]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
