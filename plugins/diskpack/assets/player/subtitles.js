/** The English of what is on the screen: beside each row where there is room, else underneath. */

import { make } from "../common/parts.js";
import { preference } from "./preferences.js";

export class Subtitles {
  #box;
  #glass;
  #button;
  /** @type {{rows: string[], english: string[]}} */
  #shown = { rows: [], english: [] };
  /** Once a row has not fitted they stay underneath, so that they do not jump about in play. */
  #crowded = false;
  /** @type {string | undefined} */
  #program;
  #wanted = preference("subtitles", true);

  /** @param {import("../common/parts.js").Parts} parts @param {() => void} toggled */
  constructor(parts, toggled) {
    this.#box = parts.get("[data-subtitles]");
    this.#glass = parts.get(".iskra-glass");
    this.#button = parts.button("subtitles");
    /** @type {string[]} The English of the screen that the build captured. */
    this.first = [];
    for (const line of this.#box.querySelectorAll("div")) {
      this.first[Number(line.style.getPropertyValue("--row"))] = line.textContent;
    }
    this.#place();
    parts.onClick({
      subtitles: () => {
        this.#wanted.set(!this.on);
        this.#place();
        toggled();
      },
    });
    const tryAgain = () => {
      this.#crowded = false;
      this.#place();
    };
    let width = this.#glass.offsetWidth;
    const resizes = new ResizeObserver(() => {
      // Placing them changes the height, which must wait until the observer has finished.
      if (width !== this.#glass.offsetWidth) requestAnimationFrame(tryAgain);
      width = this.#glass.offsetWidth;
    });
    resizes.observe(this.#glass);
    parts.signal.addEventListener("abort", () => resizes.disconnect());
    parts.listen(document.fonts, "loadingdone", tryAgain);
  }

  get on() {
    return this.#wanted.value;
  }

  /** @param {string[]} rows @param {string[]} english @param {string} [program] */
  draw(rows, english, program) {
    if (program !== this.#program) this.#crowded = false;
    this.#program = program;
    const before = this.#shown;
    this.#shown = { rows, english };
    if (rows.every((row, at) => row === before.rows[at] && english[at] === before.english[at])) {
      return;
    }
    const lines = rows.flatMap((row, at) => {
      if (!english[at]) return [];
      const line = make("div", {}, make("span", {}, english[at]));
      line.style.setProperty("--row", String(at));
      line.style.setProperty("--length", String(row.length));
      return line;
    });
    this.#box.replaceChildren(...lines);
    if (lines.length) this.#button.hidden = false;
    this.#place();
  }

  #place() {
    this.#button.setAttribute("aria-pressed", String(this.on));
    this.#box.hidden = !this.on || this.#button.hidden;
    if (this.#box.hidden) return;
    // The style sheet decides whether the player is wide enough to honour this.
    this.#glass.toggleAttribute("data-beside", !this.#crowded);
    if (this.#box.scrollWidth > this.#box.clientWidth) {
      this.#crowded = true;
      this.#glass.removeAttribute("data-beside");
    }
    this.#box.scrollTop = this.#box.scrollHeight;
  }
}
