/** The panel that hands the reader a share link. */

import { makeLink } from "../shelf/sharelink.js";

export class SharePanel {
  #parts;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.onClick({ "close-share": () => this.close() });
  }

  /** @param {import("../shelf/sharelink.js").Shared} shared */
  async offer(shared) {
    const parts = this.#parts;
    const link = await makeLink(shared);
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const field = /** @type {HTMLInputElement} */ (parts.get("[data-share-link]"));
    parts.panel("share").hidden = false;
    parts.get("[data-share-text]").textContent =
      `${copied ? "Copied. " : ""}This link holds ${shared.name} and seed ${shared.seed}:`;
    field.value = link;
    field.focus();
    field.select();
  }

  close() {
    this.#parts.panel("share").hidden = true;
  }
}
