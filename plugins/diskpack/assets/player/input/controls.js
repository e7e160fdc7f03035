/** The console's buttons: halt and step, continue, reset, the speed, and special keys. */

import { make } from "../../common/parts.js";

const SPEEDS = [10_000, 3000, 1000, 300, 100];

export class Controls {
  #speed;
  #parts;

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {number} usualSpeed The page's own.
   * @param {import("../engine/machine.js").Machine} machine
   * @param {() => void} focus Gives the machine the keyboard.
   */
  constructor(parts, usualSpeed, machine, focus) {
    this.#parts = parts;
    /** @param {import("../engine/machine.js").Control} name @param {unknown[]} values */
    const control =
      (name, ...values) =>
      () => {
        machine.control(name, ...values);
        focus();
      };
    parts.onClick({
      step: control("halt"),
      "halted-step": control("halt"),
      continue: control("resume"),
      "halted-continue": control("resume"),
      reset: control("reset"),
    });
    for (const key of parts.root.querySelectorAll("button[data-special]")) {
      parts.listen(key, "click", control("press", Number(key.getAttribute("data-special"))));
    }

    this.#speed = /** @type {HTMLSelectElement} */ (parts.get("[data-speed-control]"));
    const limits = [...new Set([...SPEEDS, usualSpeed])].filter(Boolean).sort((a, b) => b - a);
    const options = [0, ...limits].map((speed) => {
      const label = speed ? `${speed.toLocaleString("en")} steps a second` : "Full";
      return make("option", { value: String(speed) }, label);
    });
    this.#speed.replaceChildren(...options);
    this.#speed.value = String(usualSpeed);
    parts.listen(this.#speed, "change", () => machine.control("speed", this.speed));
    this.enable(false);
  }

  get speed() {
    return Number(this.#speed.value);
  }

  /** @param {boolean} on Whether the machine is on. */
  enable(on) {
    for (const action of ["step", "continue", "reset"]) this.#parts.button(action).disabled = !on;
  }
}
