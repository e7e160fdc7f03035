/** A file of the reader's: choosing or dropping it, and putting it on the shelf. */

import { _ } from "../../common/words.js";
import { newDraft, openedItem } from "../shelf/items.js";
import { AS_PUBLISHED, pack } from "../shelf/packing.js";

const MOST_FILE_BYTES = 1_000_000;

/** @param {import("../../common/parts.js").Parts} parts @param {(file: File) => void} open */
export function acceptFiles(parts, open) {
  const chooser = /** @type {HTMLInputElement} */ (parts.get("input[type=file]"));
  /** @param {FileList | null} files */
  const openFirst = (files) => files?.[0] && open(files[0]);
  parts.onClick({ open: () => chooser.click() });
  parts.listen(chooser, "change", () => {
    openFirst(chooser.files);
    chooser.value = ""; // so that the same file, once mended, can be chosen again
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    parts.listen(parts.root, type, (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      parts.root.toggleAttribute("data-dropping", type === "dragover");
      if (type === "drop") openFirst(event.dataTransfer.files);
    });
  }
}

/** A source that is not Unicode. The reader must say which of the readings is right. */
export class UnknownEncoding extends Error {
  /** @param {Record<string, string>} readings A line of the file, by encoding. */
  constructor(readings) {
    super(_("it is not Unicode text. Choose the encoding in which this line reads right:"));
    this.readings = readings;
  }
}

/**
 * @param {import("./bench.js").Bench} bench @param {File} file
 * @param {{mustBeDisk?: boolean, encoding?: string}} options
 * @returns {Promise<{id: string, notices: string[]}>} The new item's.
 */
export async function shelveFile({ machine, published, shelf }, file, { mustBeDisk, encoding }) {
  if (file.size > MOST_FILE_BYTES) throw new Error(_("it is over 1 MB, far larger than a disk."));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const opened = await machine.ask("open", file.name, bytes, encoding);
  const { notices, image, source, program, readings } = opened;
  if (mustBeDisk && !image) throw new Error(_("drive R takes only a disk image."));
  if (readings) throw new UnknownEncoding(readings);
  const item = openedItem(published.disk, file.name, program);
  if (image) {
    const { version, contents } = await pack(AS_PUBLISHED, { image, cause: "opened" });
    await shelf.change(item, (now) => ({ ...now, versions: [version] }), contents);
  } else {
    const draft = newDraft(program);
    await shelf.change(item, (now) => ({ ...now, drafts: [draft] }), new Map([[draft.id, source]]));
  }
  return { id: item.id, notices };
}
