/** The panel that hands the reader a share link and a frame. */

import { copy } from "../../common/clipboard.js";
import { make } from "../../common/parts.js";
import { _ } from "../../common/words.js";
import { makeLink } from "../shelf/sharelink.js";

/** @import { Editing } from "../model/editing.js" */

/** The HTML that puts a player in another page. @param {string} src @param {string} title */
function frameCode(src, title) {
  const size = { width: "100%", height: "560", style: "border: 0" };
  const rights = { loading: "lazy", allow: "clipboard-write; fullscreen" };
  return make("iframe", { src, title, ...size, ...rights }).outerHTML;
}

export class SharePanel {
  #parts;
  #published;
  /** @type {HTMLInputElement} */
  #code;

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {import("../model/model.js").Model} model @param {Editing} editing
   */
  constructor(parts, model, editing) {
    this.#parts = parts;
    this.#published = model.published;
    this.#code = parts.get("[data-frame-code]");
    parts.onClick({
      share: () =>
        this.#offer(editing.toShare()).catch(({ message }) => model.notices.tell(message)),
      "close-share": () => this.#close(),
      "copy-frame": () => this.#copyFrame(),
    });
    // A link that no longer holds the program in hand must not stay on show.
    parts.listen(parts.get("[data-editor]"), "input", () => this.#close());
    let subject = editing.subject;
    model.on("changed", () => {
      if (subject !== editing.subject) this.#close();
      subject = editing.subject;
    });
  }

  /** Call it within the reader's click. @param {ReturnType<Editing["toShare"]>} pending */
  async #offer(pending) {
    const parts = this.#parts;
    const page = location.origin + location.pathname;
    const making = pending.then(async ({ shared }) => page + (await makeLink(shared)));
    const [link, copied, { shared, fault, isPublished }] = await Promise.all([
      making,
      copy(making),
      pending,
    ]);
    const field = /** @type {HTMLInputElement} */ (parts.get("[data-share-link]"));
    parts.panel("share").hidden = false;
    parts.get("[data-share-text]").textContent = copied
      ? _("Copied. This link holds %(name)s and seed %(seed)s:", shared)
      : _("This link holds %(name)s and seed %(seed)s:", shared);
    const warning = parts.get("[data-share-warning]");
    warning.hidden = !fault;
    warning.textContent = fault
      ? _("This program has an error, which anyone who opens the link will see. %(fault)s", {
          fault,
        })
      : "";
    this.#offerFrame(shared.name, isPublished, link);
    field.value = link;
    field.focus();
    field.select();
  }

  #close() {
    this.#parts.panel("share").hidden = true;
  }

  /**
   * Any other program than a published one travels in the frame's address, as it does in the link.
   * @param {string} name @param {boolean} isPublished @param {string} link
   */
  #offerFrame(name, isPublished, link) {
    const { catalogue, program } = this.#published;
    const own = isPublished ? catalogue.get(name) : undefined;
    const carrier = catalogue.get(program)?.frame;
    const src = own?.frame ?? (carrier && carrier + new URL(link).hash);
    this.#parts.get("[data-frame]").hidden = !src;
    this.#parts.get("[data-frame-text]").textContent = _("To put it in a page of your own:");
    const title = _("Iskra-226, with %(name)s", { name: own?.title ?? name });
    this.#code.value = src ? frameCode(src, title) : "";
  }

  async #copyFrame() {
    const copied = await copy(Promise.resolve(this.#code.value));
    this.#parts.get("[data-frame-text]").textContent = copied
      ? _("Copied. Paste it into your page:")
      : _("Copy this into your page:");
    this.#code.focus();
    this.#code.select();
  }
}
