/** The two strips above the screen: what is in the drive, if it is not as published, and notices. */

import { make } from "../../common/parts.js";

/** @param {import("../shelf/drive.js").Drive} drive @param {boolean} retyped */
function describe(drive, retyped) {
  if (drive.origin === "shared") {
    return `${drive.program}, from a shared link: not the published program.`;
  }
  if (drive.origin === "opened")
    return `${drive.copy.base}, opened by you: not the published disk.`;
  if (drive.republished) {
    return (
      "Your changed copy: not the published disk. A new version has been published since you " +
      "made it, and your changes are kept on the old one."
    );
  }
  if (drive.hasOwnChanges) return "Your changed copy: not the published disk.";
  if (retyped) return "Changed at the prompt: not the published program.";
  return drive.hasDraft ? "Your edit is kept in the editor. It has not been run yet." : "";
}

export class Strips {
  /** @type {(() => void) | undefined} */
  #undo;
  #parts;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    /** @type {HTMLSelectElement} The programs of an opened disk. */
    this.programs = parts.get("[data-programs]");
    parts.onClick({ dismiss: () => this.tell(""), unrevert: () => this.#undo?.() });
  }

  /** @param {import("../shelf/drive.js").Drive} drive @param {boolean} retyped */
  label(drive, retyped) {
    const parts = this.#parts;
    const label = describe(drive, retyped);
    const text = parts.get("[data-label-text]");
    parts.get("[data-label]").hidden = !label;
    if (text.textContent !== label) text.textContent = label;
    const isGuest = drive.origin !== "own";
    parts.button("download-changed").hidden = !isGuest && !drive.hasOwnChanges;
    parts.button("revert").textContent =
      isGuest && drive.hasOwnChanges ? "Back to my changed copy" : "Back to the published disk";
  }

  /** @param {string[]} names None hides the choice. @param {string} [chosen] */
  offerPrograms(names, chosen) {
    const options = names.map((name) => make("option", { value: name }, name));
    this.programs.replaceChildren(...options, make("option", { value: "" }, "None: the prompt"));
    this.programs.value = chosen ?? "";
    /** @type {HTMLElement} */ (this.programs.parentElement).hidden = names.length === 0;
  }

  /** @param {string} notice An empty one closes the strip. @param {() => void} [undo] */
  tell(notice, undo) {
    this.#undo = undo;
    this.#parts.get("[data-notice]").hidden = !notice;
    this.#parts.button("unrevert").hidden = !undo;
    const text = this.#parts.get("[data-notice-text]");
    if (text.textContent !== notice) text.textContent = notice;
  }
}
