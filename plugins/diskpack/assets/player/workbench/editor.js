/** The source editor: a plain text field, with the assembler's faults marked at their rows. */

import { make } from "../../common/parts.js";
import { _, reworded } from "../../common/words.js";

/** @import { Fault } from "../engine/protocol.js" */

const MOST_FAULTS_SHOWN = 50;
const QUOTED_CHARACTERS = 20;

/** The editor does not number its rows: a reader knows a line by its own number. @param {Fault} fault @param {string} source */
export function describeFault({ row, column, text: english }, source) {
  const text = reworded(english);
  const line = source.split("\n")[row - 1]?.trim() ?? "";
  const number = line.match(/^\d+/)?.[0];
  if (number) return _("Line %(number)s, column %(column)s: %(text)s", { number, column, text });
  return line
    ? _("The line that begins “%(start)s”: %(text)s", {
        start: line.slice(0, QUOTED_CHARACTERS),
        text,
      })
    : text;
}

export class Editor {
  #field;
  #marks;
  #messages;
  #panel;
  #title;
  #trouble;

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {{opened: () => void, changed: (text: string) => void, run: () => void}} events
   */
  constructor(parts, events) {
    this.#field = /** @type {HTMLTextAreaElement} */ (parts.get("[data-editor]"));
    this.#marks = parts.get("[data-marks]");
    this.#messages = parts.get("[data-faults]");
    this.#panel = parts.panel("editor");
    this.#title = parts.get("[data-editor-title]");
    this.#trouble = parts.get("[data-editor-trouble]");
    this.show = parts.disclose("editor", (open) => open && events.opened());
    parts.onClick({ "run-edit": () => this.#field.disabled || events.run() });
    parts.listen(this.#field, "input", () => {
      this.#mark([]); // the rows may have moved
      events.changed(this.#field.value);
    });
    parts.listen(this.#field, "scroll", () => this.#alignMarks());
    parts.listen(this.#field, "keydown", (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) events.run();
    });
  }

  get open() {
    return !this.#panel.hidden;
  }

  get hasMessages() {
    return this.#messages.hasChildNodes();
  }

  /** Show a program, or with none, that it is on its way. @param {{name: string, text: string}} [program] */
  load(program) {
    this.#title.textContent = program
      ? _("Your version of %(name)s", { name: program.name })
      : _("Your version");
    this.#field.disabled = !program;
    this.#field.placeholder = program ? "" : _("Loading the source…");
    this.#field.value = program?.text ?? "";
    this.#field.setSelectionRange(0, 0);
    this.report([], []);
  }

  /** @param {Fault[]} faults @param {string[]} notices */
  report(faults, notices) {
    const shown = faults.slice(0, MOST_FAULTS_SHOWN);
    const buttons = shown.map((fault) => {
      const button = make("button", { type: "button" }, describeFault(fault, this.#field.value));
      button.addEventListener("click", () => this.#goTo(fault));
      return button;
    });
    const more =
      faults.length > shown.length
        ? [_("And %(count)s more.", { count: faults.length - shown.length })]
        : [];
    const remarks = [...more, ...notices].map((text) => make("div", {}, reworded(text)));
    this.#messages.replaceChildren(...buttons, ...remarks);
    this.#mark(shown);
  }

  /** Bring the messages into view, with the cursor at the fault. @param {Fault} [fault] */
  reveal(fault) {
    if (fault) this.#goTo(fault);
    this.#messages.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} trouble Why what is typed is not being kept, or nothing. */
  warn(trouble) {
    this.#trouble.hidden = !trouble;
    if (this.#trouble.textContent !== trouble) this.#trouble.textContent = trouble;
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
  #goTo({ row, column }) {
    const field = this.#field;
    const above = field.value.split("\n").slice(0, row - 1);
    const offset = above.reduce((sum, text) => sum + text.length + 1, column - 1);
    field.setSelectionRange(offset, offset);
    field.focus();
    const rowHeight = Number.parseFloat(getComputedStyle(field).lineHeight);
    field.scrollTop = (row - 1) * rowHeight - field.clientHeight / 2;
    this.#panel.scrollIntoView({ block: "nearest" });
  }
}
