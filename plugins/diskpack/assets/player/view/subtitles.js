/** The English of what is on the screen: beside each row where there is room, else underneath. */

import { make } from "../../common/parts.js";
import { language } from "../../common/words.js";
import { preference } from "../shelf/preferences.js";

// In pixels. Scrolling this far hides none of the text.
const PADDING = 8;

export class Subtitles {
  #box;
  #glass;
  #button;
  #keypad;
  /** @type {{rows: string[], english: string[]}} */
  #shown = { rows: [], english: [] };
  /** Once a row has not fitted they stay underneath, so that they do not jump about in play. */
  #crowded = false;
  /** @type {string | undefined} */
  #program;
  /** @type {Set<string>} The English that stood there when the machine last waited. */
  #read = new Set();
  /** A whole new screen is read from its top. Otherwise the news is at the foot. */
  #fromTop = true;
  #wanted = preference("subtitles", language() !== "ru");

  /** @param {import("../../common/parts.js").Parts} parts @param {() => void} toggled */
  constructor(parts, toggled) {
    this.#box = parts.get("[data-subtitles]");
    this.#glass = parts.get(".iskra-glass");
    this.#button = parts.button("subtitles");
    this.#keypad = parts.panel("keypad");
    /** @type {string[]} The English of the screen that the build captured. */
    this.first = [];
    for (const line of this.#box.querySelectorAll("div")) {
      this.first[Number(line.dataset.row)] = line.textContent;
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
      this.#scrollToNews();
    });
    resizes.observe(this.#glass);
    resizes.observe(this.#box);
    parts.signal.addEventListener("abort", () => resizes.disconnect());
    parts.listen(document.fonts, "loadingdone", tryAgain);
    parts.listen(this.#box, "scroll", () => this.#pointToMore());
    parts.listen(this.#box, "click", (/** @type {MouseEvent} */ { target, offsetY }) => {
      if (target !== this.#box) return; // a click on an arrow lands on the box itself
      const page = this.#box.clientHeight * 0.8;
      this.#box.scrollBy(0, offsetY < this.#box.clientHeight / 2 ? -page : page);
    });
  }

  get on() {
    return this.#wanted.value;
  }

  /** Where the English ends in the window, if it is underneath the screen. */
  get bottom() {
    const last = this.#box.lastElementChild;
    if (!last || this.#box.hidden || getComputedStyle(last).position === "absolute") return 0;
    return Math.min(...[last, this.#box].map((part) => part.getBoundingClientRect().bottom));
  }

  /** @param {string[]} rows @param {string[]} english @param {string} [program] */
  draw(rows, english, program) {
    if (program !== this.#program) {
      this.#crowded = false;
      this.#read.clear();
    }
    this.#program = program;
    const before = this.#shown;
    this.#shown = { rows, english };
    if (rows.every((row, at) => row === before.rows[at] && english[at] === before.english[at])) {
      return;
    }
    const lines = rows.flatMap((row, at) => {
      if (!english[at]) return [];
      const line = make("div", {}, make("span", {}, english[at]));
      line.dataset.row = String(at);
      line.dataset.length = String(row.length);
      return line;
    });
    this.#box.replaceChildren(...lines);
    if (lines.length) this.#button.hidden = false;
    // One line may be a title that every screen has.
    this.#fromTop = english.filter((line) => line && this.#read.has(line)).length <= 1;
    this.#place();
  }

  /** The machine waits, so the reader has had time for what is shown. */
  markRead() {
    this.#read = new Set(this.#shown.english);
  }

  #place() {
    this.#button.setAttribute("aria-pressed", String(this.on));
    this.#box.hidden = !this.on || this.#button.hidden;
    if (this.#box.hidden) return;
    // The style sheet decides whether the player is wide enough to honour this.
    this.#glass.toggleAttribute("data-beside", !this.#crowded);
    const overlaps = this.#glass.matches(":has(.iskra-picture):not([data-fits])");
    if (overlaps || this.#box.scrollWidth > this.#box.clientWidth) {
      this.#crowded = true;
      this.#glass.removeAttribute("data-beside");
    }
    this.#scrollToNews();
  }

  /** The on-screen keyboard leaves few lines, and they must hold the question to be answered. */
  #scrollToNews() {
    this.#box.scrollTop = this.#fromTop && this.#keypad.hidden ? 0 : this.#box.scrollHeight;
    this.#pointToMore();
  }

  /** A phone shows no scroll bar. */
  #pointToMore() {
    const { scrollTop, scrollHeight, clientHeight } = this.#box;
    this.#box.toggleAttribute("data-more-above", scrollTop > PADDING);
    this.#box.toggleAttribute("data-more-below", scrollHeight - scrollTop - clientHeight > PADDING);
  }
}
