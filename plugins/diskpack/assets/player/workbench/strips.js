/** The two strips above the screen: what is in the drive, if it is not as published, and notices. */

import { make } from "../../common/parts.js";
import { _, reworded } from "../../common/words.js";

/** @import { Drive } from "../shelf/drive.js" */
/** @typedef {{label: string, take: () => void}} Offer */

/** @param {Drive} drive @param {boolean} retyped */
function describe(drive, retyped) {
  const { kind, title, drafts, isSecond } = drive.item;
  if (drive.item.wasBlank) return _("Your disk from drive R: not the published disk.");
  if (kind === "shared")
    return _("%(title)s, from a shared link: not the published program.", { title });
  if (kind === "opened") return _("%(title)s, opened by you: not the published disk.", { title });
  if (isSecond)
    return _("A second copy of %(title)s, from your shelf: not the published disk.", { title });
  if (!drive.isOwn)
    return _("Your copy of %(title)s, from your shelf: not this page's disk.", { title });
  if (drive.isRepublished) {
    return _(
      "Your changed copy: not the published disk. A new version has been published since you made it, and your changes are kept on the old one.",
    );
  }
  if (drive.loaded.image) return _("Your changed copy: not the published disk.");
  if (retyped) return _("Changed at the prompt: not the published program.");
  const hasDraft = drafts.some(({ name, isAside }) => name === drive.program && !isAside);
  return hasDraft ? _("Your edit is kept in the editor. It has not been run yet.") : "";
}

/** @param {string[]} notices */
export const sentences = (notices) =>
  notices.map((notice) => reworded(notice).replace(/\.?$/, ".")).join(" ");

export class Strips {
  /** @type {Offer[]} */
  #offers = [];
  #notice = "";
  #trouble = "";
  #isTroubleRead = false;
  #parts;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.onClick({
      dismiss: () => {
        this.#isTroubleRead = true;
        this.tell("");
      },
    });
  }

  /** @param {Drive} drive @param {boolean} retyped @param {boolean} hasOwnChanges */
  label(drive, retyped, hasOwnChanges) {
    const parts = this.#parts;
    const label = describe(drive, retyped);
    parts.get("[data-label]").hidden = !label;
    setText(parts.get("[data-label-text]"), label);
    parts.button("download-changed").hidden = drive.isOwn && !drive.loaded.image;
    setText(
      parts.button("revert"),
      !drive.isOwn && hasOwnChanges
        ? _("Back to my changed copy")
        : _("Back to the published disk"),
    );
  }

  /** @param {string} notice An empty one takes the last away. @param {Offer[]} offers */
  tell(notice, ...offers) {
    this.#notice = notice;
    this.#offers = offers;
    const text = [notice, this.#isTroubleRead ? "" : this.#trouble].join(" ").trim();
    this.#parts.get("[data-notice]").hidden = !text;
    setText(this.#parts.get("[data-notice-text]"), text);
    const buttons = offers.map(({ label, take }) => {
      const button = make("button", { type: "button", "data-action": "offer" }, label);
      button.addEventListener("click", take);
      return button;
    });
    this.#parts.get("[data-offers]").replaceChildren(...buttons);
  }

  /** Take a notice away, if it is the one that shows. @param {string} notice */
  retract(notice) {
    if (notice === this.#notice) this.tell("");
  }

  /** Say why work is not being kept, until that ends or the reader closes it. @param {string} trouble */
  warn(trouble) {
    if (trouble === this.#trouble) return;
    this.#trouble = trouble;
    this.#isTroubleRead = false;
    this.tell(this.#notice, ...this.#offers);
  }
}

/** A live region speaks again whenever it is written to. @param {HTMLElement} element @param {string} text */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
