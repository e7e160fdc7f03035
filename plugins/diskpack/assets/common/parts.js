/** Finds the parts of one block's markup (see `templates/`), listens to them, and makes more. */

export class Parts {
  /** @param {HTMLElement} root @param {AbortSignal} signal Aborted when the block is removed. */
  constructor(root, signal) {
    this.root = root;
    this.signal = signal;
  }

  /**
   * @template {HTMLElement} [T=HTMLElement]
   * @param {string} selector
   * @returns {T}
   */
  get(selector) {
    const part = this.root.querySelector(selector);
    if (!part) throw new Error(`The markup has no ${selector}`);
    return /** @type {T} */ (part);
  }

  /** @param {string} action @returns {HTMLButtonElement} */
  button(action) {
    return this.get(`[data-action=${action}]`);
  }

  /** @param {string} name */
  panel(name) {
    return this.get(`[data-panel=${name}]`);
  }

  /**
   * @template {Event} [E=Event]
   * @param {EventTarget} target @param {string} type @param {(event: E) => unknown} listener
   */
  listen(target, type, listener) {
    target.addEventListener(type, /** @type {EventListener} */ (listener), { signal: this.signal });
  }

  /** @param {Record<string, () => unknown>} actions By each button's `data-action`. */
  onClick(actions) {
    for (const [action, task] of Object.entries(actions)) {
      this.listen(this.button(action), "click", () => task());
    }
  }

  /**
   * For buttons that change what lies under the pointer, where a double click's second would land.
   * @param {string} selector @param {() => void} [ignored]
   */
  ignoreSecondClicks(selector, ignored) {
    let hasBegun = false;
    /** @param {MouseEvent} event */
    const screen = (event) => {
      if (hasBegun && event.detail > 1) {
        event.stopPropagation();
        ignored?.();
      } else {
        hasBegun = event.target instanceof Element && event.target.closest(selector) !== null;
      }
    };
    this.root.addEventListener("click", screen, { capture: true, signal: this.signal });
  }

  /**
   * Make a button open and close the panel of its own name.
   * @param {string} name @param {(open: boolean) => unknown} [changed]
   * @returns {(open: boolean) => void} Opens or closes it.
   */
  disclose(name, changed) {
    const panel = this.panel(name);
    /** @param {boolean} open */
    const set = (open) => {
      panel.hidden = !open;
      this.button(name).setAttribute("aria-expanded", String(open));
      changed?.(open);
      if (open) panel.scrollIntoView({ block: "nearest" });
    };
    this.onClick({ [name]: () => set(Boolean(panel.hidden)) });
    return set;
  }
}

/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} label @param {() => unknown} action @param {Record<string, string>} [attributes] */
export function makeButton(label, action, attributes) {
  const button = make("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", () => action());
  return button;
}

/** A live region speaks again whenever it is written to. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLCanvasElement} canvas @param {ImageData} dots @param {string} ink */
export function paint(canvas, dots, ink, paper = "transparent") {
  Object.assign(canvas, { width: dots.width, height: dots.height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.putImageData(dots, 0, 0);
  for (const [operation, colour] of [
    ["source-in", ink],
    ["destination-over", paper],
  ]) {
    Object.assign(context, { globalCompositeOperation: operation, fillStyle: colour });
    context.fillRect(0, 0, dots.width, dots.height);
  }
}

/** The language to read a text in. The machine has two alphabets. @param {string} text */
export function languageOf(text) {
  return /[А-я]/.test(text) ? "ru" : "en";
}
