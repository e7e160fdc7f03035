/** The on-screen keyboard: both alphabets, digits and signs, and the 32 special keys. */

import { make } from "../../common/parts.js";
import { _, N_ } from "../../common/words.js";

const DIGITS = "1234567890";
const SPECIAL = [0, 8, 16, 24].map((first) => Array.from({ length: 8 }, (_, at) => first + at));

/** @type {{label: string, name: string, rows: Iterable<string | number>[]}[]} */
const LAYOUTS = [
  { label: "ABC", name: N_("Latin"), rows: [DIGITS, "QWERTYUIOP", "ASDFGHJKL-", "ZXCVBNM,.?"] },
  {
    label: "АБВ",
    name: N_("Cyrillic"),
    rows: [DIGITS, "ЙЦУКЕНГШЩЗХ", "ФЫВАПРОЛДЖЭ", "ЯЧСМИТЬБЮЪ"],
  },
  { label: "+=¤", name: N_("signs"), rows: [DIGITS, "+-*/^=<>()", "\"':;,.?!", "¤%#&@[]\\"] },
  { label: "SF", name: N_("special keys"), rows: SPECIAL },
];

/** @type {[label: string, name: string, key: string][]} */
const EDITING = [
  ["←", N_("Left"), "LEFT"],
  ["↑", N_("Up"), "UP"],
  ["↓", N_("Down"), "DOWN"],
  ["→", N_("Right"), "RIGHT"],
  [N_("Recall"), N_("Recall"), "RECALL"],
  [N_("Erase"), N_("Erase the line"), "LINE_ERASE"],
];

/**
 * @param {string} label @param {() => void} action @param {string} [name] For a screen reader.
 */
function key(label, action, name) {
  const button = make("button", { type: "button" }, label);
  if (name) button.setAttribute("aria-label", name);
  button.addEventListener("click", action);
  return button;
}

/**
 * @param {import("../../common/parts.js").Parts} parts
 * @param {import("./keyboard.js").Keyboard} keyboard @param {import("./keyboard.js").Keys} keys
 */
export function offerKeypad(parts, keyboard, keys) {
  const panel = parts.panel("keypad");
  parts.disclose("keypad", (open) => {
    if (!panel.hasChildNodes()) buildKeypad(panel, keys);
    keyboard.hideDeviceKeyboard(open);
  });
  // Its keys leave the focus with the machine.
  parts.listen(panel, "mousedown", (event) => event.preventDefault());
}

/** @param {HTMLElement} panel @param {import("./keyboard.js").Keys} keys */
function buildKeypad(panel, keys) {
  /** @param {string | number} value */
  const keyFor = (value) =>
    typeof value === "number"
      ? key(String(value), () => keys.press(value), _("Special key %(number)s", { number: value }))
      : key(value, () => keys.type(value));

  const board = make("div", { class: "iskra-board" });
  /** @param {(typeof LAYOUTS)[number]} chosen */
  const show = (chosen) => {
    board.replaceChildren(...chosen.rows.map((row) => make("div", {}, ...[...row].map(keyFor))));
    if (chosen.rows === SPECIAL) {
      const editing = EDITING.map(([label, name, code]) =>
        key(_(label), () => keys.press(code), _(name)),
      );
      board.append(make("div", {}, ...editing));
    }
    switches.forEach((button, at) => {
      button.setAttribute("aria-pressed", String(LAYOUTS[at] === chosen));
    });
  };
  const switches = LAYOUTS.map((layout) =>
    key(layout.label, () => show(layout), `${layout.label}: ${_(layout.name)}`),
  );
  const controls = make(
    "div",
    { class: "iskra-board-controls" },
    ...switches,
    key(_("Space"), () => keys.type(" ")),
    key("⌫", () => keys.press("BACKSPACE"), _("Backspace")),
    key(_("Enter"), () => keys.type("\n")),
  );
  show(LAYOUTS[0]);
  panel.append(board, controls);
}
