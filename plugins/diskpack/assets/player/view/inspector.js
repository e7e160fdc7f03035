/** Beside a halted program: where it is, marked in the listing too, and its variables. */

import { make } from "../../common/parts.js";
import { _ } from "../../common/words.js";

/**
 * The published listing of the program in memory, unless the reader has changed that.
 * @typedef {({program: string} & import("../shelf/published.js").Entry) | undefined} Listed
 */

/** The prompt knows only the machine's name, so both are shown. @param {string} name */
function withWrittenName(name, renames = {}) {
  const [stem] = name.split(/[^A-Z\d]/);
  const [written] = Object.entries(renames).find(([, legal]) => legal === stem) ?? [];
  return written ? `${name} (${name.replace(stem, written)})` : name;
}

export class Inspector {
  /** @type {HTMLElement | null} */
  #marked = null;
  /** @type {string | undefined} */
  #program;
  #parts;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    parts.listen(parts.root, "reconnected", () => this.#mark(this.#marked?.dataset.line));
  }

  /**
   * @param {import("../engine/protocol.js").Frame["halted"]} halted
   * @param {Listed} [listed]
   */
  draw(halted, listed) {
    this.#parts.panel("halted").hidden = !halted;
    this.#program = listed?.program;
    this.#mark(halted?.line);
    if (!halted) return;
    const line = _("line %(number)s", { number: halted.line });
    const elsewhere = listed?.notes && `${listed.notes}#L${halted.line}`;
    const href = this.#marked ? `#${this.#marked.id}` : elsewhere;
    const place = href ? make("a", { href }, line) : line;
    this.#parts.get("[data-halted-at]").replaceChildren(_("Halted at "), place);
    const variables = halted.variables.map(([name, value]) =>
      make("div", {}, make("b", {}, withWrittenName(name, listed?.renames)), ` = ${value}`),
    );
    this.#parts.get("[data-variables]").replaceChildren(...variables);
  }

  /** @param {number | string | undefined} line */
  #mark(line) {
    this.#marked?.removeAttribute("aria-current");
    const listing = `.diskpack-source[data-program="${CSS.escape(this.#program ?? "")}"]`;
    const row = `${listing} [data-line="${line}"]`;
    this.#marked = line === undefined ? null : document.querySelector(row);
    this.#marked?.setAttribute("aria-current", "step");
  }
}
