/** The page's listing as a control: choose a line, and its bytes open beneath it. */

import { make } from "../common/parts.js";
import { _ } from "../common/words.js";
import { glossed } from "./views.js";

/** @import { Token } from "./disk.js" */

export class Listing {
  #root;
  /** @type {HTMLElement | undefined} */
  #opened;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   * @param {(line: number) => void} choose
   */
  constructor(root, signal, choose) {
    this.#root = root;
    this.program = root.dataset.program;
    root.dataset.explorable = "";
    root.addEventListener("click", (event) => this.#onClick(event, choose), { signal });
    addEventListener("popstate", () => this.#unmark(), { signal });
  }

  /** @param {number} line @returns {HTMLElement | null} */
  row(line) {
    return this.#root.querySelector(`[data-line="${line}"]`);
  }

  /** @param {number} line @param {Token[]} tokens @param {(token: Token) => void} locate */
  open(line, tokens, locate) {
    const [first] = tokens;
    if (!first) return this.tell(line, _("This line is not on the disk."));
    const button = make(
      "button",
      { type: "button" },
      _("Sector %(sector)s, from byte %(byte)s", { sector: first.sector, byte: first.start }),
    );
    button.addEventListener("click", () => locate(first));
    this.tell(line, glossed(tokens), button);
  }

  /** @param {number} line @param {(Node | string)[]} contents */
  tell(line, ...contents) {
    this.#opened?.remove();
    this.#opened = make("span", { class: "diskpack-line-bytes" }, ...contents);
    this.row(line)?.after(this.#opened);
  }

  /**
   * Left to follow its first link within a page, Material's instant navigation puts the page in
   * anew. That stops the game, and moves the line after it was scrolled to.
   * @param {string} hash
   */
  #goTo(hash) {
    const row = this.#root.querySelector(hash);
    if (hash !== location.hash) {
      // Material goes back to the place in the state, and notes it only once scrolling has paused.
      history.replaceState({ ...history.state, x: scrollX, y: scrollY }, "");
      history.pushState(null, "", hash);
    }
    this.#unmark();
    row?.setAttribute("aria-current", "location");
    row?.scrollIntoView();
    row?.querySelector("a")?.focus({ preventScroll: true });
  }

  #unmark() {
    this.#root.querySelector("[aria-current]")?.removeAttribute("aria-current");
  }

  /** @param {MouseEvent} event @param {(line: number) => void} choose */
  #onClick(event, choose) {
    const target = /** @type {Element} */ (event.target);
    const row = target.closest("[data-line]");
    const isSelecting = getSelection()?.type === "Range";
    const isModified = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!row || isSelecting || isModified) return;
    event.preventDefault();
    event.stopPropagation();
    const jump = /** @type {HTMLAnchorElement | null} */ (target.closest("[data-jump]"));
    if (jump) return this.#goTo(jump.hash);
    // A line's number is also its link. It goes into the address, but the page must stay still.
    if (target.closest("a")) history.replaceState(history.state, "", `#${row.id}`);
    if (row.nextElementSibling === this.#opened) this.#opened.remove();
    else choose(Number(row.getAttribute("data-line")));
  }
}
