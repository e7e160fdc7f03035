/** Moves onto the shelf what release 0.1 kept in `localStorage`: version 1 of the browser's storage. */

import { _, N_ } from "../../common/words.js";
import { decompress } from "./compression.js";
import { digest, randomId } from "./ids.js";
import { newDraft, openedItem, ownItem, sharedItem } from "./items.js";
import { AS_PUBLISHED, pack } from "./packing.js";
import { readLink } from "./sharelink.js";

/** @import { Contents, Shelf } from "./shelf.js" */

const MOST_IMAGE_BYTES = 1_000_000;
const SLOT = /^(own$|shared:|opened:)/;
const UNREADABLE = N_(
  "This browser holds a saved disk that this player cannot read. It is left as it is.",
);

/**
 * Rejects if a record cannot be read, once the others have moved.
 * @param {Shelf} shelf @param {{sitePath: string, disk: string}} published
 * @param {() => Storage} storage
 */
export async function moveReleased(shelf, { sitePath, disk }, storage) {
  const prefix = `diskpack:${sitePath}:${disk}:`;
  const moves = recordsUnder(prefix, storage).map(async ([key, text]) => {
    const { item, contents } = await read(disk, key.slice(prefix.length), text);
    const copy = { ...item, id: randomId(), isConflictCopy: true };
    // The mark stops a second move, by another tab or after a reload that came before the removal.
    const mark = `moved/${digest(key + text)}`;
    await shelf.addOnce(mark, item.id, (isTaken) => (isTaken ? copy : item), contents);
    if (!shelf.trouble && storage().getItem(key) === text) storage().removeItem(key);
  });
  const failure = (await Promise.allSettled(moves)).find((move) => move.status === "rejected");
  if (failure) throw new Error(_(UNREADABLE), { cause: failure.reason });
}

/** @param {string} prefix @param {() => Storage} storage @returns {[key: string, text: string][]} */
function recordsUnder(prefix, storage) {
  try {
    return Object.entries(storage()).filter(
      ([key]) => key.startsWith(prefix) && SLOT.test(key.slice(prefix.length)),
    );
  } catch {
    return []; // refused storage holds nothing
  }
}

/** @param {string} disk @param {string} slot "own", "shared:PAGE" or "opened:PAGE". @param {string} text */
async function read(disk, slot, text) {
  const { version, base, image, sources, edited, program } = JSON.parse(text);
  if (version !== 1) throw new TypeError(`version ${version}`);
  let item = { ...ownItem(disk), program };
  if (slot.startsWith("shared:"))
    item = { ...sharedItem(disk, base, await readLink(base)), program };
  if (slot.startsWith("opened:")) {
    item = { ...openedItem(disk, base), program, page: slot.slice("opened:".length) };
  }
  /** @type {Contents} */
  let contents = new Map();
  if (image !== undefined) {
    const loaded = await pack(AS_PUBLISHED, {
      image: await decompress(image, MOST_IMAGE_BYTES),
      cause: "moved",
      names: [...edited],
      base: slot === "own" ? base : undefined,
      unmigrated: true,
    });
    item.versions.push(loaded.version);
    contents = new Map(loaded.contents);
  }
  // Which of these texts have been run is found when the disk is first used.
  for (const [name, source] of Object.entries(sources)) {
    const draft = newDraft(name);
    item.drafts.push(draft);
    contents.set(draft.id, source);
  }
  return { item, contents };
}
