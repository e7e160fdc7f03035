/** "Copy as a playthrough": the game so far, as a block for its page. */

import { copy } from "../../common/clipboard.js";
import { _ } from "../../common/words.js";

/** @param {import("../../common/parts.js").Parts} parts @param {import("../model/model.js").Model} model */
export function offerRecording(parts, model) {
  const { published, machine } = model;
  const panel = parts.panel("playthrough");
  const paper = parts.get("[data-panel=playthrough] [data-roll]");

  /** @param {string} words @param {string} [block] */
  function show(words, block = "") {
    parts.get("[data-playthrough-text]").textContent = words;
    paper.textContent = block;
    paper.hidden = !block;
    panel.hidden = false;
  }

  async function record() {
    if (!model.runsPublished(published.program)) {
      return show(_("A playthrough must use the published program, and this is a different one."));
    }
    const made = Promise.all([published.image(), published.removable.image()]).then(([inF, inR]) =>
      machine.query("playthrough", inF, published.program, inR),
    );
    const [block, isCopied] = await Promise.all([made, copy(made)]);
    if (isCopied) show(_("Copied. Paste it into this program's page."), block);
    else show(_("Copy this into this program's page."), block);
  }

  parts.onClick({
    "copy-playthrough": () =>
      machine.latest &&
      record().catch(({ message }) =>
        show(_("No playthrough was made: %(cause)s.", { cause: message.replace(/\.$/, "") })),
      ),
    "close-playthrough": () => {
      panel.hidden = true;
    },
  });
}
