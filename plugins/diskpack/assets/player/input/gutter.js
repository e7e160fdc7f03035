/** A switch for a breakpoint beside each line of one listing. Together they are one tab stop. */

import { make } from "../../common/parts.js";
import { _ } from "../../common/words.js";

const SWITCH = "iskra-breakpoint";
/** @type {Record<string, number>} */
const MOVES = {
  ArrowUp: -1,
  ArrowDown: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

export class Gutter {
  /** @type {Map<Element, HTMLElement>} Each is made when it is first needed. */
  #switches = new Map();
  /** @type {HTMLElement | undefined} */
  #tabStop;
  #listing;
  #rows;
  #set;

  /**
   * @param {import("../../common/parts.js").Parts} parts @param {HTMLElement} listing
   * @param {(line: number, isSet: boolean) => void} set
   */
  constructor(parts, listing, set) {
    const rows = [...listing.querySelectorAll(".diskpack-line[data-line]")];
    this.#rows = new Map(rows.map((row) => [Number(row.getAttribute("data-line")), row]));
    this.#listing = listing;
    this.#set = set;
    parts.listen(listing, "pointerover", (/** @type {PointerEvent} */ { target, pointerType }) => {
      const row = /** @type {Element} */ (target).closest(".diskpack-line[data-line]");
      if (row && pointerType === "mouse") this.#switchOf(row);
    });
  }

  /** @param {number} line */
  has(line) {
    return this.#rows.has(line);
  }

  /** Show every line's switch, or only those that are on or under the mouse. @param {boolean} isOpen */
  open(isOpen) {
    this.#listing.toggleAttribute("data-gutter", isOpen);
    const rows = isOpen ? [...this.#rows.values()] : [];
    const switches = rows.map((row) => this.#switchOf(row));
    this.#moveTabStop(switches.find(isOn) ?? switches[0]);
  }

  /** @param {number[]} lines Those with a breakpoint. */
  draw(lines) {
    const rows = lines.flatMap((line) => this.#rows.get(line) ?? []);
    for (const row of rows) this.#switchOf(row);
    for (const [row, button] of this.#switches) {
      button.setAttribute("aria-pressed", String(rows.includes(row)));
    }
  }

  /** @param {Element} row */
  #switchOf(row) {
    const made = this.#switches.get(row);
    if (made) return made;
    const number = Number(row.getAttribute("data-line"));
    const button = make("button", {
      type: "button",
      class: SWITCH,
      tabindex: "-1",
      title: _("Breakpoint at line %(number)s", { number }),
      "aria-label": _("Breakpoint at line %(number)s", { number }),
      "aria-pressed": "false",
    });
    button.addEventListener("click", (event) => {
      event.stopPropagation(); // a click on the line itself opens its bytes
      this.#set(number, !isOn(button));
    });
    button.addEventListener("focus", () => this.#tabStop && this.#moveTabStop(button));
    button.addEventListener("keydown", (event) => this.#onKey(event, row));
    row.prepend(button);
    this.#switches.set(row, button);
    return button;
  }

  /** @param {KeyboardEvent} event @param {Element} row */
  #onKey(event, row) {
    if (!this.#tabStop || !Object.hasOwn(MOVES, event.key) || event.altKey) return;
    event.preventDefault();
    const rows = [...this.#rows.values()];
    const place = Math.min(Math.max(rows.indexOf(row) + MOVES[event.key], 0), rows.length - 1);
    this.#switchOf(rows[place]).focus();
  }

  /** @param {HTMLElement | undefined} button */
  #moveTabStop(button) {
    this.#tabStop?.setAttribute("tabindex", "-1");
    this.#tabStop = button;
    button?.setAttribute("tabindex", "0");
  }
}

/** @param {Element} button */
function isOn(button) {
  return button.getAttribute("aria-pressed") === "true";
}
