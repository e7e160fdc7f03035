/** Gives each playthrough on the page its Replay button. */

import { makeButton } from "../../common/parts.js";
import { _ } from "../../common/words.js";

/** @import { Playthrough } from "../model/model.js" */

/** @param {import("../../common/parts.js").Parts} parts @param {(playthrough: Playthrough) => void} replay */
export function offerReplays(parts, replay) {
  addButtons(parts, replay);
  parts.listen(parts.root, "reconnected", () => addButtons(parts, replay));
}

/** @type {typeof offerReplays} */
function addButtons(parts, replay) {
  for (const block of document.querySelectorAll(".diskpack-playthrough:not(:has(.iskra-replay))")) {
    const { program, seed, answers = "[]" } = /** @type {HTMLElement} */ (block).dataset;
    const title = _("Type this into the machine above");
    const attributes = { class: "iskra-replay", "data-action": "replay", title };
    const start = () => replay({ program, seed, answers: JSON.parse(answers) });
    const button = makeButton(_("Replay"), start, attributes);
    (block.querySelector("figcaption") ?? block).append(button);
    parts.signal.addEventListener("abort", () => button.remove());
  }
}
