/** The console's buttons: halt and step, continue, reset, the speed, and special keys. */

import { make } from "../../common/parts.js";
import { _, language, ngettext } from "../../common/words.js";

const SPEEDS = [10_000, 3000, 1000, 300, 100];
const FUNCTION_KEYS = 12;

export class Controls {
  #speed;
  #parts;
  #machine;
  #isSpeedChosen = false;
  /** @type {import("../shelf/published.js").Entry | undefined} */
  #entry;

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {number} usualSpeed The page's own.
   * @param {import("../engine/machine.js").Machine} machine
   * @param {() => void} focus Gives the machine the keyboard.
   */
  constructor(parts, usualSpeed, machine, focus) {
    this.#parts = parts;
    this.#machine = machine;
    /** @param {import("../engine/machine.js").Control} name @param {unknown[]} values */
    const control =
      (name, ...values) =>
      () => {
        machine.control(name, ...values);
        focus();
      };
    parts.onClick({
      step: control("step"),
      "halted-step": () => {
        machine.control("step");
        if (!matchMedia("(pointer: coarse)").matches) focus(); // its keyboard would hide the panel
      },
      continue: control("resume"),
      "halted-continue": control("resume"),
      reset: control("reset"),
    });
    parts.listen(parts.get(".iskra-keys"), "click", ({ target }) => {
      const key = /** @type {Element} */ (target).closest("[data-special]");
      if (key) control("press", Number(key.getAttribute("data-special")))();
    });

    this.#speed = /** @type {HTMLSelectElement} */ (parts.get("[data-speed-control]"));
    this.#offerSpeeds(usualSpeed);
    parts.listen(this.#speed, "change", () => {
      this.#isSpeedChosen = true;
      machine.control("speed", this.speed);
    });
    this.enable(false);
  }

  /**
   * Take a program's special keys and, unless the reader has chosen one, its speed.
   * @param {import("../shelf/published.js").Entry | undefined} entry
   */
  follow(entry) {
    if (!entry || entry === this.#entry) return;
    this.#entry = entry;
    const keys = Object.entries(entry.keys ?? {}).map(([number, label]) => {
      const key = make("button", { type: "button", "data-special": number }, label);
      const shortcut = make("small", { "aria-hidden": "true" }, `F${Number(number) + 1}`);
      if (Number(number) < FUNCTION_KEYS) key.append(shortcut);
      return key;
    });
    const group = this.#parts.get(".iskra-keys");
    group.replaceChildren(...keys);
    group.hidden = keys.length === 0;
    if (this.#isSpeedChosen || (entry.speed ?? 0) === this.speed) return;
    this.#offerSpeeds(entry.speed ?? 0);
    this.#machine.control("speed", this.speed);
  }

  /** @param {number} usual */
  #offerSpeeds(usual) {
    const limits = [...new Set([...SPEEDS, usual])].filter(Boolean).sort((a, b) => b - a);
    const options = [0, ...limits].map((speed) => {
      const label = speed
        ? ngettext("%(num)s step a second", "%(num)s steps a second", speed, {
            num: speed.toLocaleString(language()),
          })
        : _("Full");
      return make("option", { value: String(speed) }, label);
    });
    this.#speed.replaceChildren(...options);
    this.#speed.value = String(usual);
  }

  get speed() {
    return Number(this.#speed.value);
  }

  /** @param {boolean} on Whether the machine is on. */
  enable(on) {
    for (const action of ["step", "continue", "reset", "copy-playthrough"])
      this.#parts.button(action).disabled = !on;
  }
}
