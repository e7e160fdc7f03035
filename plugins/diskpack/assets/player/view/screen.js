/** The 80 by 24 screen, as text over its picture, and the scrolling that keeps its cursor in sight. */

import { languageOf, make, paint } from "../../common/parts.js";
import { _ } from "../../common/words.js";

/** @import { Frame } from "../engine/protocol.js" */

const ROWS = 24;
// A narrow player fits this many columns, or as many more as are in use.
const FEWEST_COLUMNS = 48;
// Room left for a theme's fixed header, and under the cursor, in pixels.
const HEADER = 64;
const MARGIN = 12;
// So many numbered lines on the screen are a listing whose command has scrolled away.
const LISTED_LINES = 8;

export class Screen {
  /** @type {HTMLElement[]} */
  #rows = Array.from({ length: ROWS }, () => make("span"));
  /** @type {string[]} What each row was last drawn from. */
  #drawn = [];
  #parts;
  #text;
  #cursor;
  #pan;
  #glass;
  /** The picture that the build captured, if there was one. */
  #still;
  #canvas = make("canvas", {
    class: "iskra-picture",
    "data-picture": "",
    role: "img",
    "aria-label": _("A picture drawn by the program"),
  });
  #isBlank = true;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#text = parts.get("[data-screen]");
    this.#cursor = parts.get(".iskra-cursor");
    this.#pan = parts.get(".iskra-pan");
    this.#glass = parts.get(".iskra-glass");
    this.#still = parts.root.querySelector("img.iskra-picture");
    parts.onClick({
      zoom: () => {
        const zoomed = this.#glass.toggleAttribute("data-zoomed");
        parts.button("zoom").setAttribute("aria-pressed", String(zoomed));
        this.followCursor();
      },
    });
    const resizes = new ResizeObserver(() => this.#panToCursor());
    resizes.observe(this.#pan);
    parts.signal.addEventListener("abort", () => resizes.disconnect());
    /** The screen that the build captured. */
    this.first = readRows(this.#text);
    this.#text.replaceChildren(...this.#rows.flatMap((row) => ["\n", row]).slice(1));
    this.draw(this.first);
  }

  /** @param {Pick<Frame, "rows" | "inverse"> & Partial<Frame>} shown */
  draw({ rows, inverse, cursor, halted }) {
    this.#rows.forEach((element, row) => {
      const text = rows[row] ?? "";
      const runs = inverse.filter(([at]) => at === row);
      // Rows that have not changed are left alone, and so is a selection in them.
      const look = `${text}\n${runs}`;
      if (this.#drawn[row] !== look) element.replaceChildren(...withInverse(text, runs));
      this.#drawn[row] = look;
    });
    this.#text.lang = languageOf(rows.join(""));
    const columns = Math.max(FEWEST_COLUMNS, ...this.#rows.map((row) => row.textContent.length));
    const lastRow = this.#rows.findLastIndex((row) => row.textContent !== "");
    const isAtPrompt = Boolean(halted || (cursor && rows[cursor.row]?.startsWith(":")));
    this.#glass.toggleAttribute("data-listing", isAtPrompt && showsListing(rows));
    this.#glass.toggleAttribute("data-fits", columns === FEWEST_COLUMNS);
    this.#glass.style.setProperty("--columns", String(columns));
    this.#glass.style.setProperty(
      "--blank",
      String(ROWS - 1 - Math.max(lastRow, cursor?.row ?? 0)),
    );
    this.#cursor.style.setProperty("--row", String(cursor?.row ?? 0));
    this.#cursor.style.setProperty("--column", String(cursor?.column ?? 0));
    this.#cursor.toggleAttribute("data-visible", cursor?.visible ?? false);
  }

  /** Take the live picture away. @param {boolean} still Whether to show the build's. */
  restPicture(still) {
    this.#isBlank = true;
    this.#canvas.remove();
    if (still && this.#still) this.#text.before(this.#still);
    else this.#still?.remove();
  }

  /** @param {Pick<Frame, "drawings" | "narrow" | "state">} frame */
  drawPicture({ drawings, narrow, state }) {
    const canvas = this.#canvas;
    if ("picture" in drawings) this.#isBlank = !drawings.picture;
    this.#still?.remove();
    if (drawings.picture) {
      if (!canvas.isConnected || !narrow) canvas.toggleAttribute("data-narrow", narrow);
      if (!canvas.isConnected) this.#text.before(canvas);
      paint(canvas, drawings.picture, getComputedStyle(this.#glass).color);
    } else if (this.#isBlank && canvas.isConnected) {
      canvas.getContext("2d")?.clearRect(0, 0, canvas.width, canvas.height);
      // The picture sets the shape of the cells, which must not jump between two drawings.
      if (state !== "running") canvas.remove();
    }
  }

  /**
   * Pan to the cursor and, while the reader is typing, keep it clear of a phone's keyboard.
   * @param {number} [downTo] A place in the window to show too, as far as the cursor allows.
   */
  followCursor(downTo = 0) {
    this.#panToCursor();
    if (this.#cursor.contains(document.activeElement)) this.#scrollTo(downTo);
  }

  #panToCursor() {
    const cursor = this.#cursor.getBoundingClientRect();
    const pan = this.#pan.getBoundingClientRect();
    this.#pan.scrollBy(
      cursor.right + 3 * cursor.width - pan.right,
      cursor.bottom + cursor.height / 2 - pan.bottom,
    );
  }

  /** @param {number} downTo */
  #scrollTo(downTo) {
    const cursor = this.#cursor.getBoundingClientRect();
    const top = visualViewport?.offsetTop ?? 0;
    const bottom = top + (visualViewport?.height ?? innerHeight);
    const player = this.#parts.root.getBoundingClientRect();
    if (player.bottom < 0 || player.top > innerHeight + HEADER) return; // the reader has moved on
    const above = cursor.top - HEADER - top;
    const below = Math.max(cursor.bottom + MARGIN - bottom, Math.min(downTo - bottom, above));
    const scroller =
      this.#parts.root.closest("[data-full], #diskpack-embedded iskra-machine") ?? window;
    if (below > 0) scroller.scrollBy({ top: below, behavior: "instant" });
    else if (above < 0) scroller.scrollBy({ top: above, behavior: "instant" });
  }
}

/** It goes by the rows alone, since a stored screen has nothing else. @param {string[]} rows */
function showsListing(rows) {
  const command = rows.findLast((row) => /^: *(LIST|RUN|CONTINUE)/.test(row));
  if (command) return command.includes("LIST");
  return rows.filter((row) => /^\d+ [A-Z$%]/.test(row)).length >= LISTED_LINES;
}

/** @param {string} text @param {Frame["inverse"]} runs */
function withInverse(text, runs) {
  let drawn = 0;
  const pieces = runs.flatMap(([, start, end]) => {
    const padded = text.padEnd(end);
    const before = padded.slice(drawn, start);
    drawn = end;
    return [before, make("mark", {}, padded.slice(start, end))];
  });
  return [...pieces, text.slice(drawn)];
}

/** @param {HTMLElement} screen @returns {Pick<Frame, "rows" | "inverse">} */
function readRows(screen) {
  /** @type {Frame["inverse"]} */
  const inverse = [];
  const rows = [...screen.children].map((element, row) => {
    let text = "";
    for (const piece of element.childNodes) {
      const start = text.length;
      text += piece.textContent;
      if (piece instanceof HTMLElement) inverse.push([row, start, text.length]);
    }
    return text;
  });
  return { rows, inverse };
}
