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

  /** @param {MouseEvent} event @param {(line: number) => void} choose */
  #onClick(event, choose) {
    const target = /** @type {Element} */ (event.target);
    const row = target.closest("[data-line]");
    const isSelecting = getSelection()?.type === "Range";
    const isModified = event.ctrlKey || event.metaKey || event.shiftKey;
    // Other links lead away, and a variable is chosen for itself.
    const isTaken = target.closest("var, a:not([data-line] > .nl), [data-jump]");
    if (!row || isSelecting || isModified || isTaken) return;
    if (row.nextElementSibling === this.#opened) this.#opened.remove();
    else choose(Number(row.getAttribute("data-line")));
  }
}
