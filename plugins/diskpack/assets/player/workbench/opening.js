/** A file of the reader's: choosing or dropping it, and reading it as a copy for the drive. */

import { freshCopy } from "../shelf/drive.js";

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

/**
 * @param {File} file @param {import("../engine/machine.js").Machine} machine
 * @returns {Promise<{copy: import("../shelf/storage.js").Copy, notices: string[]}>}
 */
export async function readFile(file, machine) {
  if (file.size > MOST_FILE_BYTES) throw new Error("it is over 1 MB, far larger than a disk.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { notices, ...contents } = await machine.ask("open", file.name, bytes);
  return { copy: { ...freshCopy(file.name), ...contents }, notices };
}
