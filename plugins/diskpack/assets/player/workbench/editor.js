/** The source editor: a plain text field, with the assembler's faults marked at their rows. */

import { make } from "../../common/parts.js";

/** @import { Fault } from "../engine/protocol.js" */

const MOST_FAULTS_SHOWN = 50;

export class Editor {
  #field;
  #marks;
  #messages;
  #panel;

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {{opened: () => void, changed: (text: string) => void, run: () => void}} events
   */
  constructor(parts, events) {
    this.#field = /** @type {HTMLTextAreaElement} */ (parts.get("[data-editor]"));
    this.#marks = parts.get("[data-marks]");
    this.#messages = parts.get("[data-faults]");
    this.#panel = parts.panel("editor");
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

  /** Show a text, or with none, that it is on its way. @param {string} [text] */
  load(text) {
    this.#field.disabled = text === undefined;
    this.#field.placeholder = text === undefined ? "Loading the source…" : "";
    this.#field.value = text ?? "";
    this.#field.setSelectionRange(0, 0);
    this.report([], []);
  }

  /** @param {Fault[]} faults @param {string[]} notices */
  report(faults, notices) {
    const shown = faults.slice(0, MOST_FAULTS_SHOWN);
    const rows = this.#field.value.split("\n");
    const buttons = shown.map((fault) => {
      // The editor does not number its rows: a reader knows a line by its own number.
      const line = rows[fault.row - 1]?.match(/^\s*(\d+)/)?.[1];
      const place = line ? `Line ${line} (row ${fault.row})` : `Row ${fault.row}`;
      const label = `${place}, column ${fault.column}: ${fault.text}`;
      const button = make("button", { type: "button" }, label);
      button.addEventListener("click", () => this.#goTo(fault));
      return button;
    });
    const more = faults.length > shown.length ? [`And ${faults.length - shown.length} more.`] : [];
    const remarks = [...more, ...notices].map((text) => make("div", {}, text));
    this.#messages.replaceChildren(...buttons, ...remarks);
    this.#mark(shown);
    if (shown.length) this.#goTo(shown[0]);
  }

  /** @param {Fault[]} faults */
  #mark(faults) {
    this.#field.setAttribute("aria-invalid", String(faults.length > 0));
    const marks = faults.map(({ row, column }) =>
      make("mark", { "data-row": String(row), style: `--row: ${row}; --column: ${column}` }),
    );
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
