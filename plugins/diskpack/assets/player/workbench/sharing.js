/** Share links: the panel that hands the reader one, and the item that one becomes. */

import { copy } from "../../common/clipboard.js";
import { _ } from "../../common/words.js";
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

  /**
   * Call it within the reader's click.
   * @param {Promise<{shared: import("../shelf/sharelink.js").Shared, fault?: string}>} pending
   */
  async offer(pending) {
    const parts = this.#parts;
    const making = pending.then(({ shared }) => makeLink(shared));
    const [link, copied, { shared, fault }] = await Promise.all([making, copy(making), pending]);
    const field = /** @type {HTMLInputElement} */ (parts.get("[data-share-link]"));
    parts.panel("share").hidden = false;
    parts.get("[data-share-text]").textContent = copied
      ? _("Copied. This link holds %(name)s and seed %(seed)s:", {
          name: shared.name,
          seed: shared.seed,
        })
      : _("This link holds %(name)s and seed %(seed)s:", { name: shared.name, seed: shared.seed });
    const warning = parts.get("[data-share-warning]");
    warning.hidden = !fault;
    warning.textContent = fault
      ? _("This program has a fault, which whoever opens the link will meet. %(fault)s", { fault })
      : "";
    field.value = link;
    field.focus();
    field.select();
  }

  close() {
    this.#parts.panel("share").hidden = true;
  }
}
