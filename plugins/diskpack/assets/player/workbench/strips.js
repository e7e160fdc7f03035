/** The strips above the screen: what is in the drive, notices, and what is being played. */

import { makeButton, setText } from "../../common/parts.js";
import { _ } from "../../common/words.js";
import { caption, label } from "../model/status.js";

const OFFER = { "data-action": "offer" };
const CAPTION_BUTTONS = ["take-over", "new-game", "old-game", "menu"];

/** @param {import("../../common/parts.js").Parts} parts @param {import("../model/model.js").Model} model */
export function showStrips(parts, model) {
  const { driveF, notices } = model;
  let shownOffers = notices.offers;

  /** @param {string} name @param {string} text */
  function show(name, text) {
    parts.get(`[data-${name}]`).hidden = !text;
    setText(parts.get(`[data-${name}-text]`), text);
  }

  function drawLabel() {
    show("label", label(model));
    parts.button("download-changed").hidden = driveF.isOwn && !driveF.loaded.image;
    const leadsToChanges = !driveF.isOwn && model.hasOwnChanges;
    const back = leadsToChanges ? _("Back to my changed copy") : _("Back to the published disk");
    setText(parts.button("revert"), back);
  }

  function drawNotice() {
    show("notice", notices.text);
    if (notices.offers === shownOffers) return;
    shownOffers = notices.offers;
    const buttons = shownOffers.map(({ label, take }) => makeButton(label, take, OFFER));
    parts.get("[data-offers]").replaceChildren(...buttons);
  }

  function drawCaption() {
    const { text, action, notes } = caption(model);
    show("game", text);
    for (const name of CAPTION_BUTTONS) parts.button(name).hidden = name !== action;
    const link = parts.get("[data-game-notes]");
    link.hidden = !notes;
    if (notes) link.setAttribute("href", notes);
  }

  parts.onClick({ dismiss: () => notices.dismiss() });
  for (const draw of [drawLabel, drawNotice, drawCaption]) model.on("changed", draw);
}
