/** The list of an opened disk's programs. */

import { make } from "../../common/parts.js";
import { _ } from "../../common/words.js";

export class ProgramList {
  #select;
  #holder;
  #offered = "";

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {import("../model/model.js").Model} model @param {import("../model/disks.js").Disks} disks
   */
  constructor(parts, model, disks) {
    const select = /** @type {HTMLSelectElement} */ (parts.get("[data-programs]"));
    this.#select = select;
    this.#holder = parts.get("[data-program-list]");
    const startChosen = () => disks.startProgram(select.value || undefined);
    // In a closed list each arrow or letter is a change, and the reader is still only looking.
    let isLooking = false;
    for (const type of ["keydown", "keypress"]) {
      parts.listen(select, type, (/** @type {KeyboardEvent} */ event) => {
        if (event.key === "Enter") {
          event.preventDefault();
          return startChosen();
        }
        isLooking = true;
        setTimeout(() => {
          isLooking = false;
        });
      });
    }
    parts.listen(select, "change", () => isLooking || startChosen());
    parts.onClick({ "start-program": startChosen });
    let listedAt = "";
    model.on("changed", async () => {
      const { item, loaded, program } = model.driveF;
      const now = [item.id, loaded.version.id, program, model.machine.booted].join();
      if (now === listedAt) return;
      listedAt = now;
      const names = await disks.programs();
      if (now === listedAt) this.#offer(names, program);
    });
  }

  /** @param {string[]} names None hides the list. @param {string} [chosen] */
  #offer(names, chosen) {
    const offered = JSON.stringify([names, chosen]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    const options = names.map((name) => make("option", { value: name }, name));
    this.#select.replaceChildren(
      ...options,
      make("option", { value: "" }, _("None (BASIC prompt)")),
    );
    this.#select.value = chosen ?? "";
    this.#holder.hidden = names.length === 0;
  }
}
