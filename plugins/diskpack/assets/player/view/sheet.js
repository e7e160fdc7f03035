/** The plotter's sheet, to look at and download. */

import { download } from "../../common/files.js";
import { make, paint } from "../../common/parts.js";
import { _ } from "../../common/words.js";

export class Sheet {
  /** @type {HTMLCanvasElement | undefined} */
  #canvas;
  #parts;
  #show;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#show = parts.disclose("plotter");
    parts.onClick({
      "download-plotter": () => this.#canvas?.toBlob((png) => png && download("plotter.png", png)),
    });
  }

  clear() {
    this.#canvas?.remove();
    this.#canvas = undefined;
    this.#parts.button("plotter").hidden = true;
    this.#show(false);
  }

  /** Its button appears, and it opens by itself, at the first mark. @param {ImageData} dots */
  draw(dots) {
    const isFirst = !this.#canvas;
    this.#canvas ??= make("canvas", { role: "img", "aria-label": _("What the plotter has drawn") });
    if (isFirst) this.#parts.panel("plotter").append(this.#canvas);
    paint(this.#canvas, dots, "#24221c", "#fff");
    this.#parts.button("plotter").hidden = false;
    if (isFirst) this.#show(true);
  }
}
