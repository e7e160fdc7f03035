/** Share links: the panel that hands the reader one, and the item that one becomes. */

import { newDraft, sharedItem } from "../shelf/items.js";
import { makeLink, readLink } from "../shelf/sharelink.js";

/** Put a link's program on the shelf, unless it is there. @param {import("./bench.js").Bench} bench @param {string} link */
export async function shelveLink({ published, shelf }, link) {
  const shared = await readLink(link);
  const item = sharedItem(published.disk, link, shared);
  const draft = newDraft(shared.name);
  await shelf.change(
    item,
    (now) => (now.versions.length || now.drafts.length ? undefined : { ...now, drafts: [draft] }),
    new Map([[draft.id, shared.source]]),
  );
  return item.id;
}

export class SharePanel {
  #parts;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.onClick({ "close-share": () => this.close() });
  }

  /** @param {import("../shelf/sharelink.js").Shared} shared @param {string} [fault] Why it will not run. */
  async offer(shared, fault) {
    const parts = this.#parts;
    const link = await makeLink(shared);
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const field = /** @type {HTMLInputElement} */ (parts.get("[data-share-link]"));
    parts.panel("share").hidden = false;
    parts.get("[data-share-text]").textContent = copied
      ? `Copied. This link holds ${shared.name} and seed ${shared.seed}:`
      : `This link holds ${shared.name} and seed ${shared.seed}:`;
    const warning = parts.get("[data-share-warning]");
    warning.hidden = !fault;
    warning.textContent = fault
      ? `This program has a fault, which whoever opens the link will meet. ${fault}`
      : "";
    field.value = link;
    field.focus();
    field.select();
  }

  close() {
    this.#parts.panel("share").hidden = true;
  }
}
