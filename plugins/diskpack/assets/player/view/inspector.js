/** A halted program: its line and its variables beside the screen, and its mark in the listing. */

import { make, setText } from "../../common/parts.js";
import { _ } from "../../common/words.js";
import { keepingStill, linkToLine, listingOf, rowOf } from "./listings.js";
import { StepBar } from "./stepbar.js";

/** @import { Model } from "../model/model.js" */

/** @typedef {NonNullable<Model["halt"]>} Halt */

/** The source's own name for a variable, if the machine has another. @param {string} name */
function writtenName(name, renames = {}) {
  const [stem] = name.split(/[^A-Z\d]/);
  const [written] = Object.entries(renames).find(([, legal]) => legal === stem) ?? [];
  return written && name.replace(stem, written);
}

/** @param {HTMLElement | undefined} listing */
function meaningsIn(listing) {
  const entries = [...(listing?.querySelectorAll("[data-variable-index] [data-meaning]") ?? [])];
  return new Map(
    entries.map((each) => [each.getAttribute("data-variable"), each.getAttribute("data-meaning")]),
  );
}

export class Inspector {
  /** @type {HTMLElement | undefined} */
  #marked;
  #drawn = "";
  #parts;
  #model;
  #bar;

  /**
   * @param {import("../../common/parts.js").Parts} parts @param {Model} model
   * @param {() => void} comeBack Brings the reader from the listing to the player.
   */
  constructor(parts, model, comeBack) {
    this.#parts = parts;
    this.#model = model;
    this.#bar = new StepBar(parts, model, comeBack);
    model.on("changed", () => this.#follow());
    parts.listen(parts.root, "reconnected", () => this.#draw(model.halt));
    parts.listen(parts.get("[data-halted-at]"), "click", ({ target }) => {
      // Once the link has been followed, the next key can step.
      if (target instanceof HTMLAnchorElement) setTimeout(() => this.#bar.focus());
    });
  }

  #follow() {
    const { halt, machine } = this.#model;
    const now = halt ? JSON.stringify(halt) : "";
    if (now !== this.#drawn) keepingStill(this.#parts.root, () => this.#draw(halt));
    this.#drawn = now;
    this.#bar.follow();
    // It is emptied while the program runs, so that another halt at the same line is spoken too.
    const spoken = halt && machine.state === "ready" ? `${_("Halted at ")}${halt.text}` : "";
    setText(this.#parts.get("[data-halted-speech]"), spoken);
  }

  /** @param {Halt | undefined} halt */
  #draw(halt) {
    const [parts, { published }] = [this.#parts, this.#model];
    const listing = listingOf(published, halt?.listed);
    parts.panel("halted").hidden = !halt;
    this.#mark(halt && rowOf(listing, halt.line));
    if (!halt) return this.#bar.show(undefined, []);

    const words = _("line %(number)s", { number: halt.line });
    const place = linkToLine(words, published, halt.listed, halt.line);
    parts.get("[data-halted-at]").replaceChildren(_("Halted at "), place);
    parts.get("[data-halted-line]").textContent = halt.text;
    const meanings = meaningsIn(listing);
    const renames = halt.listed ? published.catalogue.get(halt.listed)?.renames : undefined;
    /** The prompt knows only the machine's name, so both are shown. @param {string[]} variable */
    const entry = ([name, value]) => {
      const written = writtenName(name, renames);
      const meaning = meanings.get(name);
      const label = make("b", {}, written ? `${name} (${written})` : name);
      const note = meaning
        ? [" ", make("span", { class: "iskra-meaning", translate: "yes" }, meaning)]
        : [];
      return make("div", {}, label, ` = ${value}`, ...note);
    };
    parts.get("[data-variables]").replaceChildren(...halt.variables.map(entry));
    const named = halt.variables.filter(([name]) => halt.named.includes(name));
    named.sort(([, one], [, other]) => one.length - other.length); // an array would fill the bar
    this.#bar.show(this.#marked, named.map(entry));
  }

  /** @param {HTMLElement | undefined} row */
  #mark(row) {
    this.#marked?.removeAttribute("aria-current");
    this.#marked = row;
    row?.setAttribute("aria-current", "step");
  }
}
