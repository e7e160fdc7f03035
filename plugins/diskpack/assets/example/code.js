/** An example's editor: a transparent text field, over a copy of its text that has the colours and marks. */

import { make } from "../common/parts.js";
import { _ } from "../common/words.js";
import { listFaults, putCaretAt } from "../player/workbench/editor.js";
import { VERBATIM } from "./console.js";

/** @import { Fault } from "../player/engine/protocol.js" */
/** @import { Example } from "./model.js" */

/** @typedef {[css: string, text: string][]} Pieces */

/** @type {Record<string, string>} Pygments' classes, which the page's code has. */
const CLASSES = {
  label: "nl",
  jump: "nl",
  keyword: "k",
  function: "nb",
  number: "m",
  string: "s",
  comment: "c",
};

export class Code {
  field = make("textarea", {
    ...VERBATIM,
    "data-editor": "",
    rows: "1",
    "aria-label": _("The example's code. Ctrl+Enter runs it."),
  });
  messages = make("div", { "data-faults": "", role: "status" });
  #copy = make("div", { "aria-hidden": "true", translate: "no" });
  element = make("div", { "data-part": "editor" }, this.#copy, this.field);
  /** @type {Fault[] | undefined} */
  #listed;
  #published;

  /** @param {HTMLElement} code The page's, whose colours serve until Python has started. */
  constructor(code) {
    this.#published = colouredRows(code);
  }

  /** @param {Example} example */
  draw({ text, colours, faults }) {
    if (this.field.value !== text) this.field.value = text;
    const rows = text.split("\n").map((row, at) => {
      /** @type {Pieces | undefined} */
      const read = colours.get(row)?.map(([kind, text]) => [CLASSES[kind] ?? "", text]);
      const fault = faults.find((each) => each.row === at + 1);
      return drawRow(read ?? this.#published.get(row) ?? [["", row]], fault);
    });
    this.#copy.replaceChildren(...rows);
    if (faults === this.#listed) return;
    this.#listed = faults;
    this.field.setAttribute("aria-invalid", String(faults.length > 0));
    this.messages.replaceChildren(...listFaults(faults, text, (fault) => this.goTo(fault)));
  }

  /** @param {Fault} fault */
  goTo(fault) {
    putCaretAt(this.field, fault);
  }
}

/** @param {Pieces} pieces @param {Fault} [fault] */
function drawRow(pieces, fault) {
  /** @param {string} css @param {string} text */
  const span = (css, text) => make("span", { class: css }, text);
  if (!fault) return make("div", {}, ...pieces.map((piece) => span(...piece)));
  const letters = pieces.flatMap(([css, text]) => [...text].map((letter) => span(css, letter)));
  (letters[fault.column - 1] ?? letters.at(-1))?.setAttribute("data-column", "");
  return make("div", { "data-fault": "" }, ...letters);
}

/** @param {HTMLElement} code @returns {Map<string, Pieces>} By each row's text. */
function colouredRows(code) {
  /** @type {Pieces[]} */
  const rows = [[]];
  const texts = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { textContent, parentElement } = texts.currentNode;
    const css = parentElement?.matches("span") ? parentElement.className : "";
    const [first, ...later] = String(textContent).split("\n");
    rows.at(-1)?.push([css, first]);
    for (const text of later) rows.push([[css, text]]);
  }
  return new Map(rows.map((pieces) => [pieces.map(([, text]) => text).join(""), pieces]));
}
