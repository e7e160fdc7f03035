/** Keeps the editor on the program in hand, keeps what is typed in it, and saves that on the disk. */

import { _ } from "../../common/words.js";
import { Refusal } from "../engine/connection.js";
import { describeFault, Editor } from "./editor.js";
import { assemble, install, keepDraft, textOf } from "./sources.js";

/** @import { Text } from "./sources.js" */

/**
 * @typedef {object} Desk What editing needs of the workbench.
 * @property {<T>(task: () => Promise<T>) => Promise<T | undefined>} withDisk Runs a task of the
 *   drive's once its disk is ready, and tells the reader of a failure.
 * @property {() => string} name The program in hand.
 * @property {() => void} typed
 * @property {(name: string, warning: string) => void} run
 */

const RECHECK_MS = 400;

export class Editing {
  /** @type {Text | undefined} What the editor holds. */
  #edit;
  #isStale = false;
  #isUnkept = false;
  #isSaving = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #recheck;
  #bench;
  #desk;

  /** @param {import("../../common/parts.js").Parts} parts @param {import("./bench.js").Bench} bench @param {Desk} desk */
  constructor(parts, bench, desk) {
    this.#bench = bench;
    this.#desk = desk;
    this.editor = new Editor(parts, {
      opened: () => this.reload(),
      changed: (text) => this.#keep(text),
      run: () => this.#run(),
    });
  }

  /** Fill the editor anew, if it is open. */
  reload() {
    this.#edit = undefined;
    this.editor.load();
    this.refresh();
  }

  /** Fill it anew only if its program is no longer the one in hand, or has changed on the disk. */
  refresh() {
    if (!this.editor.open || this.#isStale) return;
    this.#isStale = true;
    const fill = async () => {
      this.#isStale = false;
      const now = await textOf(this.#bench, this.#desk.name());
      const held = this.#edit;
      const isSameProgram = held?.name === now.name;
      if (held && isSameProgram && held.file === now.file) return;
      this.#show(now);
      if (!isSameProgram || held.text === held.saved || held.text === now.text) return;
      this.editor.report(
        [],
        [
          _("%(name)s has changed on the disk. Your edit that was not run is on the shelf.", {
            name: now.name,
          }),
        ],
      );
    };
    this.#desk.withDisk(fill).finally(() => {
      this.#isStale = false;
    });
  }

  /** The text to pass on, as the editor has it or would. For a task of the drive's. */
  async text() {
    const name = this.#desk.name();
    const held = this.editor.open && this.#edit?.name === name && this.#edit;
    return (held || (await textOf(this.#bench, name))).text;
  }

  /** Put a shared or opened source on its disk, or show why not and reject. For a task of the drive's. */
  async installFirst() {
    const name = this.#bench.drive.program ?? this.#desk.name();
    const edit = (this.editor.open && this.#edit) || (await textOf(this.#bench, name));
    try {
      await install(this.#bench, edit);
    } catch (error) {
      if (!(error instanceof Refusal) || !error.faults.length) throw error;
      if (!this.editor.open) this.editor.show(true);
      this.#show(edit);
      this.#refuse(error);
      throw new Refusal(_("The program has faults. They are marked in the editor."), error.faults);
    }
  }

  /** @param {Text} edit */
  #show(edit) {
    this.#edit = edit;
    this.editor.load(edit);
  }

  /** @param {string} text */
  #keep(text) {
    const edit = this.#edit;
    if (!edit) return;
    edit.text = text;
    this.#desk.typed();
    clearTimeout(this.#recheck);
    if (this.editor.hasMessages) this.#recheck = setTimeout(() => this.#check(edit), RECHECK_MS);
    if (this.#isUnkept) return;
    this.#isUnkept = true;
    this.#bench.drive.inTurn(() => {
      this.#isUnkept = false;
      return keepDraft(this.#bench, edit);
    });
  }

  /** Messages go when their causes do. @param {Text} edit */
  #check(edit) {
    this.#desk.withDisk(async () => {
      const { text } = edit;
      const found = await assemble(this.#bench, edit).catch(refusal);
      if (edit !== this.#edit || text !== edit.text) return;
      if (found instanceof Refusal) this.#report(found);
      else this.editor.report(found.warnings, []);
    });
  }

  async #run() {
    const edit = this.#edit;
    if (!edit || this.#isSaving) return;
    this.#isSaving = true;
    clearTimeout(this.#recheck);
    const { withDisk } = this.#desk;
    const trial = await withDisk(() => assemble(this.#bench, edit).catch(refusal));
    // A game ends only for a text that will run, and all that it wrote is kept before the text is.
    const willRun = trial && !(trial instanceof Refusal);
    if (willRun) this.#bench.machine.stop();
    const done = willRun ? await withDisk(() => install(this.#bench, edit).catch(refusal)) : trial;
    this.#isSaving = false;
    if (done instanceof Refusal) return this.#refuse(done);
    if (!done) return;
    this.editor.report(done.warnings, done.notices);
    const [warning] = done.warnings;
    this.#desk.run(edit.name, warning ? describeFault(warning, edit.text) : "");
  }

  /** @param {Refusal} error */
  #report({ faults, message }) {
    this.editor.report(
      faults,
      faults.length ? [] : [_("Your version was not saved: %(cause)s.", { cause: message })],
    );
  }

  /** @param {Refusal} error */
  #refuse(error) {
    this.#report(error);
    this.editor.reveal(error.faults[0]);
  }
}

/** @param {unknown} error */
export function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}
