/** Readies an item that release 0.1 stored, the first time that it is used. */

import { _, N_ } from "../../common/words.js";
import { Refusal } from "../engine/connection.js";
import { digest } from "../shelf/ids.js";
import { pack } from "../shelf/packing.js";
import { listingOf } from "./sources.js";

/** @import { Message } from "../../common/words.js" */
/** @import { Drive } from "./drive.js" */

const CONVERTED = N_(
  "An earlier release of the player stored numbers wrongly, so your disk has been checked.",
);

/**
 * Adds a version with true numbers. Some are judged by likelihood, so the old one stays.
 * @param {Drive} drive @returns {Promise<Message[]>} Notices for the reader.
 */
export async function migrate(drive) {
  const { item, loaded, machine } = drive;
  if (!loaded.version.unmigrated) return [];
  try {
    const isOpened = item.kind === "opened";
    const original = isOpened ? undefined : await drive.original.image();
    // The disk made for an opened source holds nothing but what our machine wrote.
    const isAllOurs = isOpened && !/\.dsk$/i.test(item.title);
    const { image, notices } = await machine.ask("migrate", loaded.image, original, isAllOurs);
    const { sources, run } = await draftsThatRan(drive, image);
    const isAdded = await drive.add(
      await pack(loaded, { image, sources, cause: "converted" }),
      (now) => ({ ...now, drafts: now.drafts.filter(({ id }) => !run.includes(id)) }),
    );
    if (!isAdded) return await migrate(drive);
    return notices.length ? [_(CONVERTED), ...notices] : [];
  } catch (cause) {
    const why = /** @type {Error} */ (cause).message;
    throw new Error(
      _(
        "Your disk holds numbers in an older format, and they could not be converted. It is unchanged, and you can download it. %(cause)s",
        { cause: why },
      ),
      { cause },
    );
  }
}

/** That release kept the editor's texts alike, run or not. @param {Drive} drive @param {Uint8Array} image */
async function draftsThatRan(drive, image) {
  const { shelf, machine } = drive;
  /** @type {Record<string, {file: string, text: string}>} */
  const sources = {};
  const run = [];
  for (const { id, name } of drive.item.drafts.filter((draft) => !draft.file)) {
    const text = (await shelf.draftText(drive.item.id, id)) ?? "";
    try {
      const alone = await machine.ask("install", undefined, name, text);
      const listing = await listingOf(drive, alone.image, name);
      if (listing !== (await listingOf(drive, image, name))) continue;
      sources[name] = { file: digest(listing), text };
      run.push(id);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return { sources, run };
}
