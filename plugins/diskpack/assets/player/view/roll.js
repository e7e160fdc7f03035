/** A roll of text to scroll back through and download: the transcript, or the printer's paper. */

import { download } from "../../common/files.js";
import { _ } from "../../common/words.js";

// The oldest text is torn off past this, so that an endless PRINT cannot use up memory.
const MOST_CHARACTERS = 200_000;
// Laying out a long roll is slow, so it is not done for every frame.
const REDRAW_MS = 250;

export class Roll {
  #text = "";
  #unfinished = "";
  #torn = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #panel;
  #paper;

  /** @param {import("../../common/parts.js").Parts} parts @param {"transcript" | "printer"} name */
  constructor(parts, name) {
    this.#panel = parts.panel(name);
    this.#paper = parts.get(`[data-panel=${name}] [data-roll]`);
    this.show = parts.disclose(name, () => this.#draw(true));
    parts.onClick({ [`download-${name}`]: () => download(`${name}.txt`, this.text) });
  }

  get text() {
    return (
      (this.#torn ? `${_("[Earlier output was dropped.]")}\n` : "") + this.#text + this.#unfinished
    );
  }

  /** @param {string} text @param {string} unfinished Shown last, until the next call. */
  add(text, unfinished = "") {
    if (!text && unfinished === this.#unfinished) return;
    this.#text += text;
    this.#unfinished = unfinished;
    if (this.#text.length > MOST_CHARACTERS) {
      const kept = this.#text.slice(-MOST_CHARACTERS * 0.75);
      this.#text = kept.slice(kept.indexOf("\n") + 1);
      this.#torn = true;
    }
    if (!this.#panel.hidden) this.#timer ??= setTimeout(() => this.#draw(false), REDRAW_MS);
  }

  clear() {
    this.#text = this.#unfinished = "";
    this.#torn = false;
    this.#draw(true);
  }

  /** @param {boolean} toEnd Otherwise a reader who has scrolled back is left there. */
  #draw(toEnd) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const paper = this.#paper;
    const atEnd = paper.scrollHeight - paper.scrollTop - paper.clientHeight < 8;
    paper.textContent = this.#panel.hidden ? "" : this.text;
    if (toEnd || atEnd) paper.scrollTop = paper.scrollHeight;
  }
}
