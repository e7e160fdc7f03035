/** Beside a halted program: where it is, marked in the listing too, and its variables. */

import { make } from "./parts.js";

export class Inspector {
  /** @type {Element | null} */
  #marked = null;
  #parts;

  /** @param {import("./parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  /**
   * @param {import("./protocol.js").Frame["halted"]} halted
   * @param {boolean} listed Whether the page's listing is of the program in memory.
   */
  draw(halted, listed = false) {
    this.#parts.panel("halted").hidden = !halted;
    this.#marked?.removeAttribute("aria-current");
    this.#marked = null;
    if (!halted) return;
    const line = `line ${halted.line}`;
    if (listed) {
      this.#marked = document.querySelector(`.diskpack-source [data-line="${halted.line}"]`);
      this.#marked?.setAttribute("aria-current", "step");
    }
    const place = this.#marked ? make("a", { href: `#${this.#marked.id}` }, line) : line;
    this.#parts.get("[data-halted-at]").replaceChildren("Halted at ", place);
    const variables = halted.variables.map(([name, value]) =>
      make("div", {}, make("b", {}, name), ` = ${value}`),
    );
    this.#parts.get("[data-variables]").replaceChildren(...variables);
  }
}
