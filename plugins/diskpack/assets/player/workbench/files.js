/** The reader's files: choosing and dropping them, downloading disks, and the row of drive R. */

import { download } from "../../common/files.js";
import { make, setText } from "../../common/parts.js";
import { driveRLabel } from "../model/status.js";

/** @param {Promise<import("../model/disks.js").Download | undefined>} pending */
export async function save(pending) {
  const file = await pending;
  if (file) download(file.name, file.contents);
}

/**
 * @param {import("../../common/parts.js").Parts} parts
 * @param {import("../model/model.js").Model} model @param {import("../model/disks.js").Disks} disks
 */
export function offerFiles(parts, model, disks) {
  const { driveF, driveR } = model;
  /** @param {HTMLInputElement} input @param {typeof driveF} drive */
  function chooser(input, drive) {
    parts.listen(input, "change", () => {
      if (input.files?.[0]) disks.open(input.files[0], drive);
      input.value = ""; // so that the same file, once mended, can be chosen again
    });
    return () => input.click();
  }

  parts.onClick({
    open: chooser(parts.get("input[type=file]"), driveF),
    "open-r": chooser(make("input", { type: "file" }), driveR),
    download: () => save(disks.download(driveF)),
    "download-changed": () => save(disks.download(driveF)),
    "download-r": () => save(disks.download(driveR)),
    "eject-r": () => disks.insert({ item: driveR.own }, driveR),
    revert: () => disks.revert(),
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    parts.listen(parts.root, type, (/** @type {DragEvent} */ event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      parts.root.toggleAttribute("data-dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer.files[0]) disks.open(event.dataTransfer.files[0]);
    });
  }
  model.on("shelf", () => {
    setText(parts.get("[data-drive-r-text]"), driveRLabel(driveR));
    parts.button("download-r").hidden = Boolean(driveR.item.wasBlank) && !driveR.loaded.image;
    parts.button("eject-r").hidden = driveR.isOwn;
  });
}
