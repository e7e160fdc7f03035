/** Beside a halted program: where it is, marked in the listing too, and its variables. */

import { make } from "../../common/parts.js";

export class Inspector {
  /** @type {HTMLElement | null} */
  #marked = null;
  #parts;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.listen(parts.root, "reconnected", () => this.#mark(this.#marked?.dataset.line));
  }

  /**
   * @param {import("../engine/protocol.js").Frame["halted"]} halted
   * @param {boolean} listed Whether the page's listing is of the program in memory.
   */
  draw(halted, listed = false) {
    this.#parts.panel("halted").hidden = !halted;
    this.#mark(listed ? halted?.line : undefined);
    if (!halted) return;
    const line = `line ${halted.line}`;
    const place = this.#marked ? make("a", { href: `#${this.#marked.id}` }, line) : line;
    this.#parts.get("[data-halted-at]").replaceChildren("Halted at ", place);
    const variables = halted.variables.map(([name, value]) =>
      make("div", {}, make("b", {}, name), ` = ${value}`),
    );
    this.#parts.get("[data-variables]").replaceChildren(...variables);
  }

  /** @param {number | string | undefined} line */
  #mark(line) {
    this.#marked?.removeAttribute("aria-current");
    const row = `.diskpack-source [data-line="${line}"]`;
    this.#marked = line === undefined ? null : document.querySelector(row);
    this.#marked?.setAttribute("aria-current", "step");
  }
}
