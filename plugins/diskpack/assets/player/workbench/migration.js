/** Puts right the numbers on a disk that release 0.1 stored, the first time that it is used. */

const CONVERTED = "An earlier player stored numbers wrongly, so your disk has been checked.";
const FAILED =
  "Your disk holds numbers in an older form, and they could not be converted. " +
  "It is kept as it was, and can be downloaded.";

/**
 * Rejects with the stored disk untouched.
 * @param {import("../shelf/drive.js").Drive} drive
 * @param {import("../shelf/published.js").Published} published
 * @param {import("../engine/machine.js").Machine} machine
 * @returns {Promise<string[]>} Notices for the reader.
 */
export async function migrate(drive, published, machine) {
  const { copy, origin } = drive;
  if (!copy.unmigrated) return [];
  try {
    const original = origin === "opened" ? undefined : await published.image();
    // The disk made for an opened source holds nothing but what our machine wrote.
    const isAllOurs = origin === "opened" && !/\.dsk$/i.test(copy.base);
    const { image, notices } = await machine.ask("migrate", copy.image, original, isAllOurs);
    // Meanwhile another call may have done it, or the drive may have been given another disk.
    if (drive.copy !== copy || !copy.unmigrated) return migrate(drive, published, machine);
    // Some numbers are judged by likelihood, so the old bytes stay in the record.
    drive.change({ image, former: notices.length ? copy.former : undefined });
    return notices.length ? [CONVERTED, ...notices] : [];
  } catch (cause) {
    throw new Error(`${FAILED} ${/** @type {Error} */ (cause).message}`, { cause });
  }
}
