/**
 * Share links: `#iskra=1.` and the compressed JSON of a `Shared`. A browser sends no fragment to the
 * server. The number is the format's version; a link, once made, must open in every later release.
 */

import { _, N_ } from "../../common/words.js";
import { compress, decompress } from "./compression.js";

/** @typedef {{name: string, source: string, seed: string}} Shared */

const PREFIX = "#iskra=";
const VERSION = "1";
const MOST_LINK_CHARACTERS = 64_000;
const MOST_BYTES = 1_000_000;
const TOO_LONG = N_(
  "This program is too long for a share link. The limits are 64,000 characters for the link and 1 MB for the program. Share the disk instead.",
);

/** The fragment of a link. @param {Shared} shared */
export async function makeLink(shared) {
  const json = new TextEncoder().encode(JSON.stringify(shared));
  const fragment = `${PREFIX}${VERSION}.${await compress(json)}`;
  if (json.length > MOST_BYTES || fragment.length > MOST_LINK_CHARACTERS)
    throw new Error(_(TOO_LONG));
  return fragment;
}

/** @param {string} fragment */
export function isLink(fragment) {
  return fragment.startsWith(PREFIX);
}

/** @param {string} fragment @returns {Promise<Shared>} */
export async function readLink(fragment) {
  if (fragment.length > MOST_LINK_CHARACTERS) throw new Error(_(TOO_LONG));
  const [version, compressed] = fragment.slice(PREFIX.length).split(".");
  if (/^\d+$/.test(version) && version !== VERSION) {
    throw new Error(_("This share link needs a newer version of the player than this site has."));
  }
  try {
    const json = new TextDecoder().decode(await decompress(compressed, MOST_BYTES));
    const { name, source, seed } = JSON.parse(json);
    if ([name, source, seed].some((field) => typeof field !== "string") || !isSeed(seed)) {
      throw new TypeError("a field is missing");
    }
    return { name, source, seed };
  } catch (cause) {
    const damaged = _("This share link is damaged, or was cut short. Ask for the whole link.");
    throw new Error(cause instanceof RangeError ? _(TOO_LONG) : damaged, { cause });
  }
}

/** @param {string} text */
export function isSeed(text) {
  return /^-?\d{1,40}$/.test(text);
}
