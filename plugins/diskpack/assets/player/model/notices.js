/** What the reader has to be told: the latest notice, and any trouble with storage. */

import { _, N_, translated } from "../../common/words.js";

/** @typedef {{label: string, take: () => void}} Offer */

const TROUBLES = {
  full: N_(
    "This browser's storage is full, so your game and your changes are not saved. Download the disk to keep the changes, or delete something from your shelf.",
  ),
  refused: N_(
    "This browser refuses storage, so your game and your changes are not saved. Download the disk to keep the changes.",
  ),
};

/** @param {import("../../common/words.js").Message[]} notices */
export const sentences = (notices) =>
  notices.map((notice) => translated(notice).replace(/\.?$/, ".")).join(" ");

export class Notices {
  /** @type {Offer[]} */
  offers = [];
  #notice = "";
  #dismissedTrouble = "";
  #trouble;
  #changed;

  /** @param {() => keyof typeof TROUBLES | undefined} trouble @param {() => void} changed */
  constructor(trouble, changed) {
    this.#trouble = trouble;
    this.#changed = changed;
  }

  /** Why work is not being stored, or nothing. */
  get trouble() {
    const trouble = this.#trouble();
    if (!trouble) this.#dismissedTrouble = "";
    return trouble ? _(TROUBLES[trouble]) : "";
  }

  get text() {
    const { trouble } = this;
    return [this.#notice, trouble === this.#dismissedTrouble ? "" : trouble].join(" ").trim();
  }

  /** @param {string} notice An empty one takes the last away. @param {Offer[]} offers */
  tell(notice, ...offers) {
    this.#notice = notice;
    this.offers = offers;
    this.#changed();
  }

  /** Take a notice away, if it is the one that shows. @param {string} notice */
  retract(notice) {
    if (notice === this.#notice) this.tell("");
  }

  dismiss() {
    this.#dismissedTrouble = this.trouble;
    this.tell("");
  }
}
