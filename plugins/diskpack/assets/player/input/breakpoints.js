/** The controls for breakpoints: a panel above each listing, and their list in the player. */

import { make, makeButton } from "../../common/parts.js";
import { _ } from "../../common/words.js";
import { keepingStill, linkToLine, listingsOf } from "../view/listings.js";
import { Gutter } from "./gutter.js";

/** @import { Parts } from "../../common/parts.js" */
/** @import { Model } from "../model/model.js" */

/** @param {Parts} parts @param {Model} model */
export function offerBreakpoints(parts, model) {
  const { breakpoints, published } = model;
  const strip = parts.get("[data-breakpoints]");
  /** @type {Panel[]} */
  let panels = [];
  let drawn = "[]";

  function draw() {
    strip.hidden = !breakpoints.all.length;
    const focusRun = () => parts.button("run").focus({ preventScroll: true });
    strip.replaceChildren(_("Breakpoints:"), ...listOf(model, published.program, focusRun));
    for (const panel of panels) panel.draw();
  }

  function addPanels() {
    const isNew = (/** @type {Element} */ each) => !each.querySelector(".iskra-breakpoints");
    const added = listingsOf(published).filter(isNew);
    panels = [...panels, ...added.map((listing) => new Panel(parts, model, listing))];
    panels = panels.filter(({ root }) => root.isConnected);
    draw();
  }

  addPanels();
  parts.listen(parts.root, "reconnected", addPanels);
  parts.listen(window, "pageshow", () => breakpoints.recall());
  model.on("changed", () => {
    const now = JSON.stringify(breakpoints.all.map((each) => [each, breakpoints.isIgnored(each)]));
    if (now !== drawn) keepingStill(parts.root, draw);
    drawn = now;
  });
}

/**
 * All the breakpoints, each with a link to its line and a button that removes it.
 * @param {Model} model @param {string | undefined} usual The program whose name goes without saying.
 * @param {() => void} refocus Takes the focus from a button that is about to go.
 */
function listOf({ breakpoints, published }, usual, refocus) {
  if (!breakpoints.all.length) return [];
  const entries = breakpoints.all.map((breakpoint) => {
    const { program, line } = breakpoint;
    const place = program === usual ? String(line) : `${program} ${line}`;
    const remove = makeButton("×", () => [refocus(), breakpoints.set(breakpoint, false)], {
      "aria-label": _("Remove the breakpoint at %(place)s", { place }),
    });
    return make(
      "div",
      { class: "iskra-place" },
      linkToLine(place, published, program, line),
      remove,
    );
  });
  const clear = makeButton(_("Clear all"), () => [refocus(), breakpoints.clear()]);
  const ignored = breakpoints.all.filter((each) => breakpoints.isIgnored(each));
  const names = [...new Set(ignored.map(({ program }) => program))].join(", ");
  const warning = _("Those in %(names)s are ignored: your disk differs from the listing.", {
    names,
  });
  return [...entries, clear, ...(names ? [make("div", { class: "iskra-aside" }, warning)] : [])];
}

class Panel {
  #list = make("div");
  #opener;
  #gutter;
  #model;
  #program;

  /** @param {Parts} parts @param {Model} model @param {HTMLElement} listing */
  constructor(parts, model, listing) {
    const program = listing.dataset.program ?? "";
    this.#model = model;
    this.#program = program;
    this.#gutter = new Gutter(parts, listing, (line, isSet) => {
      model.breakpoints.set({ program, line }, isSet);
    });
    const hint = _(
      "The program halts before it runs a line with a breakpoint. Choose the dot beside a line, or type its number. Arrow keys move between the dots.",
    );
    const body = make(
      "div",
      { hidden: "" },
      make("div", { class: "iskra-aside" }, hint),
      this.#form(),
      this.#list,
    );
    const toggle = () => {
      body.hidden = !body.hidden;
      this.#opener.setAttribute("aria-expanded", String(!body.hidden));
      this.#gutter.open(!body.hidden);
    };
    this.#opener = makeButton("", toggle, { "aria-expanded": "false" });
    this.root = make("div", { class: "iskra-breakpoints" }, this.#opener, body);
    const first = listing.querySelector(".diskpack-line");
    [...listing.children].find((child) => child.contains(first))?.before(this.root);
  }

  draw() {
    const { all } = this.#model.breakpoints;
    const refocus = () => this.#opener.focus({ preventScroll: true });
    this.#opener.textContent = _("Breakpoints") + (all.length ? ` (${all.length})` : "");
    this.#list.replaceChildren(...listOf(this.#model, this.#program, refocus));
    this.#gutter.draw(all.filter((each) => each.program === this.#program).map(({ line }) => line));
  }

  #form() {
    const field = make("input", { inputmode: "numeric", size: "5", autocomplete: "off" });
    const outcome = make("span", { role: "status" });
    const label = make("label", {}, _("Halt at line"), " ", field);
    const form = make("form", {}, label, make("button", {}, _("Set a breakpoint")), outcome);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const number = field.value.trim();
      if (!number) return field.focus();
      if (!/^\d+$/.test(number) || !this.#gutter.has(Number(number))) {
        outcome.textContent = _("This listing has no line %(number)s.", { number });
        return;
      }
      this.#model.breakpoints.set({ program: this.#program, line: Number(number) }, true);
      outcome.textContent = _("A breakpoint was set at line %(number)s.", { number });
      field.value = "";
    });
    return form;
  }
}
