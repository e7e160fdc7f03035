/** The source editor: a plain text field, with the assembler's faults marked at their rows. */

import { make, makeButton, setText } from "../../common/parts.js";
import { _, translated } from "../../common/words.js";
import { describeFault } from "../model/editing.js";

/** @import { Fault } from "../engine/protocol.js" */
/** @import { Editing, Report } from "../model/editing.js" */

const MOST_FAULTS_SHOWN = 50;

/**
 * A button for each fault, which goes to its place.
 * @param {Fault[]} faults @param {string} source @param {(fault: Fault) => void} goTo
 */
export function listFaults(faults, source, goTo) {
  const shown = faults.slice(0, MOST_FAULTS_SHOWN);
  const buttons = shown.map((each) => makeButton(describeFault(each, source), () => goTo(each)));
  const count = faults.length - shown.length;
  return count ? [...buttons, make("div", {}, _("And %(count)s more.", { count }))] : buttons;
}

/** @param {HTMLTextAreaElement} field @param {Fault} fault */
export function putCaretAt(field, { row, column }) {
  const above = field.value.split("\n").slice(0, row - 1);
  const offset = above.reduce((sum, text) => sum + text.length + 1, column - 1);
  field.setSelectionRange(offset, offset);
  field.focus();
}

export class Editor {
  #field;
  #marks;
  #messages;
  #panel;
  #title;
  #disclose;
  /** @type {Partial<Pick<Editing, "edit" | "report">>} */
  #drawn = {};

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {import("../model/model.js").Model} model @param {Editing} editing
   */
  constructor(parts, model, editing) {
    this.#field = /** @type {HTMLTextAreaElement} */ (parts.get("[data-editor]"));
    this.#marks = parts.get("[data-marks]");
    this.#messages = parts.get("[data-faults]");
    this.#panel = parts.panel("editor");
    this.#title = parts.get("[data-editor-title]");
    this.#disclose = parts.disclose("editor", (open) => {
      if (open !== editing.isOpen) editing[open ? "open" : "close"]();
    });
    parts.onClick({ "run-edit": () => editing.run() });
    parts.listen(this.#field, "input", () => {
      this.#mark([]); // the rows may have moved
      editing.type(this.#field.value);
    });
    parts.listen(this.#field, "scroll", () => this.#alignMarks());
    parts.listen(this.#field, "keydown", (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) editing.run();
    });
    const trouble = parts.get("[data-editor-trouble]");
    this.#load(undefined);
    model.on("changed", () => {
      setText(trouble, model.notices.trouble);
      trouble.hidden = !trouble.textContent;
      this.#draw(editing);
    });
  }

  /** @param {Editing} editing */
  #draw({ isOpen, edit, report }) {
    const before = this.#drawn;
    this.#drawn = { edit, report };
    if (isOpen && this.#panel.hidden) this.#disclose(true);
    if (edit !== before.edit) this.#load(edit);
    if (report !== before.report) this.#report(report);
  }

  /** Show a program, or with none, that it is on its way. @param {Editing["edit"]} program */
  #load(program) {
    this.#title.textContent = program ? _("Your version of %(name)s", program) : _("Your version");
    this.#field.disabled = !program;
    this.#field.placeholder = program ? "" : _("Loading the source…");
    this.#field.value = program?.text ?? "";
    this.#field.setSelectionRange(0, 0);
  }

  /** @param {Report} report */
  #report({ faults, notices, isUrgent }) {
    const listed = listFaults(faults, this.#field.value, (fault) => this.#goTo(fault));
    const remarks = notices.map((text) => make("div", {}, translated(text)));
    this.#messages.replaceChildren(...listed, ...remarks);
    this.#mark(faults.slice(0, MOST_FAULTS_SHOWN));
    if (isUrgent && faults.length) this.#goTo(faults[0]);
    if (isUrgent) this.#messages.scrollIntoView({ block: "nearest" });
  }

  /** @param {Fault[]} faults */
  #mark(faults) {
    this.#field.setAttribute("aria-invalid", String(faults.length > 0));
    const marks = faults.map(({ row, column }) => {
      const mark = make("mark", { "data-row": String(row) });
      mark.style.setProperty("--row", String(row));
      mark.style.setProperty("--column", String(column));
      return mark;
    });
    this.#marks.replaceChildren(...marks);
    this.#alignMarks();
  }

  #alignMarks() {
    this.#marks.style.setProperty("--left", `${-this.#field.scrollLeft}px`);
    this.#marks.style.setProperty("--top", `${-this.#field.scrollTop}px`);
  }

  /** @param {Fault} fault */
  #goTo(fault) {
    const field = this.#field;
    putCaretAt(field, fault);
    const rowHeight = Number.parseFloat(getComputedStyle(field).lineHeight);
    field.scrollTop = (fault.row - 1) * rowHeight - field.clientHeight / 2;
    this.#panel.scrollIntoView({ block: "nearest" });
  }
}
