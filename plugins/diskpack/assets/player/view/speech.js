/** Tells a screen reader what has been printed: each row once, and never the echo. */

import { languageOf, make } from "../../common/parts.js";

// While a program runs on, its output is gathered this long and only the end of it is told.
const GATHER_MS = 2000;
const MOST_ROWS = 24;
const KEPT_ROWS = 100;

export class Speech {
  /** @type {string[][]} */
  #gathered = [];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #log;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#log = parts.get("[data-speech]");
  }

  /** @param {import("../engine/protocol.js").Frame} frame @param {boolean} inEnglishToo */
  hear({ spoken, state }, inEnglishToo) {
    const rows = spoken.map(([text, english]) =>
      inEnglishToo && english ? [text, ` ${english}`] : [text],
    );
    this.#gathered = [...this.#gathered, ...rows].slice(-MOST_ROWS);
    if (state !== "running") this.#tell();
    else if (rows.length) this.#timer ??= setTimeout(() => this.#tell(), GATHER_MS);
  }

  clear() {
    this.#gathered = [];
    this.#log.replaceChildren();
  }

  #tell() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const texts of this.#gathered.splice(0)) {
      const spans = texts.map((text) => make("span", { lang: languageOf(text) }, text));
      this.#log.append(make("div", {}, ...spans));
    }
    while (this.#log.childElementCount > KEPT_ROWS) this.#log.firstElementChild?.remove();
  }
}
