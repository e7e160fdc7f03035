/** A bar that floats over the listing of a halted program, to step from there or go back. */

import { make, makeButton, setText } from "../../common/parts.js";
import { _ } from "../../common/words.js";
import { activity } from "../model/status.js";

export class StepBar {
  /** @type {HTMLElement | undefined} The marked line. */
  #row;
  /** Once it has been used, it stays while the program runs, and so keeps the focus. */
  #isInUse = false;
  #awaitsHalt = false;
  #words = make("span");
  #values = make("div", { "data-values": "", translate: "no" });
  #controls;
  #root;
  #model;

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {import("../model/model.js").Model} model @param {() => void} comeBack
   */
  constructor(parts, model, comeBack) {
    this.#model = model;
    this.#controls = [
      makeButton(_("Step"), () => this.#goOn("step")),
      makeButton(_("Continue"), () => this.#goOn("resume")),
    ];
    const back = makeButton(_("Back to the player"), comeBack);
    const buttons = make("div", {}, ...this.#controls, back);
    const attributes = { class: "iskra-stepbar", role: "group", "aria-label": _("Stepping") };
    this.#root = make("div", attributes, this.#values, this.#words, buttons);
    parts.listen(parts.root, "focusin", () => {
      this.#isInUse = this.#awaitsHalt = false;
      this.follow();
    });
    const sizes = new ResizeObserver(() => {
      const { parentElement, offsetHeight } = this.#root;
      parentElement?.style.setProperty("--iskra-stepbar-height", `${offsetHeight}px`);
    });
    sizes.observe(this.#root);
    parts.signal.addEventListener("abort", () => [sizes.disconnect(), this.#root.remove()]);
  }

  /** @param {HTMLElement | undefined} row @param {HTMLElement[]} values Of the line's variables. */
  show(row, values) {
    this.#row = row;
    this.#values.replaceChildren(...values);
    const listing = row?.closest(".diskpack-source");
    if (listing && !listing.contains(this.#root)) listing.append(this.#root);
    this.follow();
  }

  follow() {
    const [row, { machine }] = [this.#row, this.#model];
    this.#isInUse &&= machine.on;
    this.#root.hidden = !row && !this.#isInUse;
    if (this.#root.hidden) return;
    const line = row && _("line %(number)s", { number: row.dataset.line });
    setText(this.#words, line ? `${_("Halted at ")}${line}` : activity(this.#model));
    for (const button of this.#controls) button.setAttribute("aria-disabled", String(!row));
    if (!this.#awaitsHalt || machine.state === "running") return;
    this.#awaitsHalt = false;
    // The page follows the mark only when it was moved from here, and the reader is still here.
    const { top, bottom } = this.#root.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) row?.scrollIntoView({ block: "nearest" });
  }

  focus() {
    if (this.#row) this.#controls[0].focus({ preventScroll: true });
  }

  /** @param {"step" | "resume"} control */
  #goOn(control) {
    if (!this.#row) return;
    this.#model.machine.control(control);
    this.#isInUse = this.#awaitsHalt = true;
  }
}
