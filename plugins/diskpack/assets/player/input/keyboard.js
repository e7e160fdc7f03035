/**
 * Takes the reader's typing, through a hidden text field at the cursor.
 *
 * Text is read from the field, never from key codes: that alone is right for phone keyboards,
 * input methods, dead keys, every layout, and pasting.
 */

/**
 * @typedef {object} Keys
 * @property {(text: string) => void} type
 * @property {(key: string | number) => void} press An editing key's name, or a special key.
 * @property {() => void} halt HALT/STEP.
 */

/** @type {Record<string, string>} */
const EDITING_KEYS = {
  Backspace: "BACKSPACE",
  Delete: "DELETE",
  Insert: "INSERT",
  ArrowLeft: "LEFT",
  ArrowRight: "RIGHT",
  ArrowUp: "UP",
  ArrowDown: "DOWN",
};
// A phone reports no Backspace in an empty field, so the field always holds this.
const FILLER = "\u200b";

/** @param {import("../../common/parts.js").Parts} parts @param {() => void} takeKeys */
export function onScreenClick(parts, takeKeys) {
  parts.listen(parts.get(".iskra-glass"), "click", () => {
    const selection = getSelection();
    // Taking the focus would take the selection that the reader has just made.
    if (selection?.type !== "Range" || !parts.root.contains(selection.anchorNode)) takeKeys();
  });
}

export class Keyboard {
  #field;
  #preview;
  #keys;
  #root;
  #composing = false;
  /** The part of the composition that the machine already has. */
  #sentAhead = "";

  /** @param {import("../../common/parts.js").Parts} parts @param {Keys} keys */
  constructor(parts, keys) {
    this.#field = /** @type {HTMLTextAreaElement} */ (parts.get("[data-keyboard]"));
    this.#preview = parts.get("[data-composition]");
    this.#keys = keys;
    this.#root = parts.root;
    const field = this.#field;
    parts.listen(field, "keydown", (/** @type {KeyboardEvent} */ event) => this.#keyDown(event));
    parts.listen(field, "beforeinput", (/** @type {InputEvent} */ event) => {
      if (this.#composing || !event.inputType.startsWith("delete")) return;
      event.preventDefault();
      keys.press(event.inputType.endsWith("Forward") ? "DELETE" : "BACKSPACE");
    });
    parts.listen(field, "input", () => (this.#composing ? this.#compose() : this.#flush()));
    parts.listen(field, "compositionstart", () => {
      this.#composing = true;
    });
    parts.listen(field, "compositionend", () => {
      this.#composing = false;
      this.#flush();
    });
  }

  focus() {
    this.#field.focus({ preventScroll: true });
    if (!this.#composing) this.#flush();
  }

  /** Keep a phone's own keyboard away while ours is shown. @param {boolean} hidden */
  hideDeviceKeyboard(hidden) {
    this.#field.inputMode = hidden ? "none" : "text";
    this.#field.blur();
    this.focus();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.isComposing || event.keyCode === 229) return;
    const action = this.#actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** @param {KeyboardEvent} event */
  #actionOf({ key, code, ctrlKey, altKey, metaKey }) {
    // In a layout with no Latin letters, C is known only by its place.
    const isC = key.toLowerCase() === "c" || (code === "KeyC" && !/^[a-z]$/i.test(key));
    if (key === "Pause" || (ctrlKey && !altKey && isC)) return () => this.#keys.halt();
    if (ctrlKey || altKey || metaKey) return undefined;
    if (key === "Enter") return () => this.#keys.type("\n");
    if (Object.hasOwn(EDITING_KEYS, key)) return () => this.#keys.press(EDITING_KEYS[key]);
    if (!/^F\d+$/.test(key)) return undefined;
    // From F5 on they are the browser's, unless this page has a button for the special key.
    const special = Number(key.slice(1)) - 1;
    const ours = special < 4 || this.#root.querySelector(`[data-special="${special}"]`);
    return ours ? () => this.#keys.press(special) : undefined;
  }

  #unsent() {
    const text = this.#field.value.replaceAll(FILLER, "");
    return text.startsWith(this.#sentAhead) ? text.slice(this.#sentAhead.length) : text;
  }

  /** Some phones compose every word. A program that reads single keys cannot wait for its end. */
  #compose() {
    const text = this.#unsent();
    const readsKeys = ["key", "running"].includes(this.#root.dataset.state ?? "");
    if (readsKeys && /^[A-Za-zА-я\d]$/.test(text)) {
      this.#sentAhead += text;
      this.#keys.type(text);
    } else {
      this.#preview.textContent = text;
    }
  }

  #flush() {
    const text = this.#unsent();
    this.#field.value = FILLER;
    this.#sentAhead = this.#preview.textContent = "";
    if (text) this.#keys.type(text.normalize().replace(/[\t\u00a0]/g, " "));
  }
}
