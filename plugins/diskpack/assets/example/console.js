/** An example's screen and keyboards: the player's, in a smaller case. */

import { make, Parts, setText } from "../common/parts.js";
import { _ } from "../common/words.js";
import { Keyboard, onScreenClick } from "../player/input/keyboard.js";
import { offerKeypad } from "../player/input/keypad.js";
import { explanation } from "../player/model/status.js";
import { Display } from "../player/view/display.js";

/** @import { Frame, State } from "../player/engine/protocol.js" */

/** A text field that takes BASIC as it is typed. */
export const VERBATIM = {
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "off",
  spellcheck: "false",
  translate: "no",
};

export class Console {
  #rows = 0;
  #parts;
  #display;

  /**
   * @param {import("../player/engine/machine.js").Machine} machine
   * @param {AbortSignal} signal @param {() => void} retry
   */
  constructor(machine, signal, retry) {
    this.element = markup();
    const parts = new Parts(this.element, signal);
    /** @type {import("../player/input/keyboard.js").Keys} */
    const keys = {
      type: (text) => machine.control("type", text),
      press: (key) => machine.control("press", key),
      halt: () => machine.control("step"),
    };
    this.#parts = parts;
    this.keyboard = new Keyboard(parts, keys);
    this.#display = new Display(parts, () => {});
    offerKeypad(parts, this.keyboard, keys);
    onScreenClick(parts, () => this.keyboard.focus());
    parts.onClick({ retry });
  }

  /** @param {State} state @param {Error} [error] */
  state(state, error) {
    this.#display.state(state, error);
    if (state !== "ready") this.#tell("");
    if (!["loading", "idle"].includes(state)) return;
    this.#display.clear();
    this.#parts.button("printer").hidden = true;
    this.#rows = 0;
    if (state === "idle") this.element.style.removeProperty("--rows");
  }

  /** @param {number} loaded @param {number} total */
  progress(loaded, total) {
    this.#display.progress(loaded, total);
  }

  /** The screen grows during a run and never shrinks, or clearing it would shake the page. @param {Frame} frame */
  frame(frame) {
    const { rows, inverse, cursor, failure, state } = frame;
    const used = [rows.findLastIndex(Boolean), cursor.row, ...inverse.map(([row]) => row)];
    this.#rows = Math.max(this.#rows, ...used.map((row) => row + 1));
    this.element.style.setProperty("--rows", String(this.#rows));
    if (frame.printer) this.#parts.button("printer").hidden = false;
    const atPrompt = _("At the prompt. Type RUN to run it again on the same disk.");
    if (state === "ready") this.#tell(failure ? explanation(failure) : atPrompt);
    this.#display.frame(frame);
  }

  /** @param {string} text */
  #tell(text) {
    setText(this.#parts.get("[data-status]"), text);
  }
}

/** @param {string} action @param {string} label @param {Record<string, string>} [more] */
export function button(action, label, more) {
  return make("button", { type: "button", "data-action": action, ...more }, label);
}

/** The parts that `Display` and `Keyboard` look for, as `templates/player.html` has them. */
function markup() {
  /** @param {string} name @param {(Node | string)[]} children */
  const box = (name, ...children) => make("div", { class: `iskra-${name}` }, ...children);
  /** @param {string} label */
  const group = (label) => ({ role: "group", "aria-label": label });
  /** @param {string} name @param {string} title @param {Node[]} children */
  const panel = (name, title, ...children) =>
    make(
      "div",
      { class: "iskra-panel", "data-panel": name, hidden: "" },
      box("heading", make("span", {}, title), button(`download-${name}`, _("Download"))),
      ...children,
    );
  /** @param {string} name @param {string} title */
  const roll = (name, title) => {
    const paper = { "data-roll": "", "data-empty": _("Nothing yet."), tabindex: "0" };
    return panel(name, title, make("div", { ...paper, ...group(title), translate: "no" }));
  };
  const closed = { "aria-expanded": "false" };
  const field = make("textarea", {
    ...VERBATIM,
    "data-keyboard": "",
    rows: "1",
    enterkeyhint: "enter",
    "aria-label": _("The machine's keyboard. Tab leaves it."),
  });
  const tube = box(
    "tube",
    make("div", { "data-screen": "", translate: "no" }),
    make("span", { class: "iskra-cursor" }, field, make("span", { "data-composition": "" })),
  );
  const glass = box(
    "glass",
    box("pan", tube),
    make(
      "div",
      { class: "iskra-card", "data-loading": "" },
      make("span", { "data-loading-text": "", role: "status" }),
      make("progress", { "aria-label": _("Loading the machine") }),
    ),
    make(
      "div",
      { class: "iskra-card", "data-failure": "" },
      make("span", { "data-failure-text": "", role: "alert" }),
      button("retry", _("Try again")),
    ),
  );
  const element = document.createElement("iskra-console");
  element.dataset.state = "idle";
  element.append(
    box("stage", glass, button("zoom", _("Larger text"), { "aria-pressed": "false" })),
    box(
      "keys iskra-when-on",
      make("span", { "data-status": "", role: "status" }),
      button("keypad", _("Keyboard"), closed),
      button("transcript", _("Transcript"), closed),
      button("printer", _("Printer"), { ...closed, hidden: "" }),
      button("plotter", _("Plotter"), { ...closed, hidden: "" }),
      button("mute", _("Mute")),
    ),
    make("div", {
      class: "iskra-keypad iskra-when-on",
      "data-panel": "keypad",
      hidden: "",
      ...group(_("On-screen keyboard")),
    }),
    roll("transcript", _("Transcript")),
    roll("printer", _("Printer")),
    panel("plotter", _("Plotter")),
    make("div", {
      class: "iskra-unseen",
      "data-speech": "",
      role: "log",
      "aria-live": "polite",
      "aria-label": _("New output"),
    }),
  );
  return element;
}
