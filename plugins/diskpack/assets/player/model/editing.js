/** The program in hand, which Edit and Share both take: its text, its faults, and running it. */

import { _, translated } from "../../common/words.js";
import { Refusal } from "../engine/connection.js";
import { assemble, install, keepDraft, textOf } from "./sources.js";

/** @import { Message } from "../../common/words.js" */
/** @import { Fault } from "../engine/protocol.js" */
/** @import { Text } from "./sources.js" */

/** @typedef {{faults: Fault[], notices: Message[], isUrgent?: boolean}} Report */

// What a program is called when there is none to take the name from.
const UNNAMED = "PROGRAM";
const RECHECK_MS = 400;
const QUOTED_CHARACTERS = 20;
/** @type {Report} */
const NO_REPORT = { faults: [], notices: [] };

/** The editor does not number its rows: a reader knows a line by its own number. @param {Fault} fault @param {string} source */
export function describeFault({ row, column, text: message }, source) {
  const text = translated(message);
  const line = source.split("\n")[row - 1]?.trim() ?? "";
  const number = line.match(/^\d+/)?.[0];
  if (number) return _("Line %(number)s, column %(column)s: %(text)s", { number, column, text });
  const start = line.slice(0, QUOTED_CHARACTERS);
  return line ? _("The line that begins “%(start)s”: %(text)s", { start, text }) : text;
}

/** @param {unknown} error */
function refusal(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

export class Editing {
  isOpen = false;
  /** @type {Text | undefined} What the editor holds; nothing while that is on its way. */
  edit;
  report = NO_REPORT;
  /** A notice about the text, which typing takes away. */
  warning = "";
  /** @type {string | undefined} The program in hand until the machine next runs, if one was picked. */
  #chosen;
  /** What `edit` was last brought up to date with. */
  #filledAt = "";
  #isFilling = false;
  #isUnkept = false;
  #isSaving = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #recheck;
  #model;
  #drive;

  /** @param {import("./model.js").Model} model */
  constructor(model) {
    this.#model = model;
    this.#drive = model.driveF;
    model.assembleFirst = () => this.#installFirst();
    model.on("frame", () => {
      this.#chosen = undefined;
    });
    model.on("changed", () => this.#refresh());
  }

  /** It changes when the program in hand may have become another. */
  get subject() {
    const { origin } = this.#model;
    const name = this.#chosen ?? origin?.program ?? this.#drive.program;
    return [this.#drive.item.id, name, origin?.promptLines ?? 0, origin?.isStale ?? false].join();
  }

  /** @param {string} [name] In place of the game's program. */
  open(name) {
    this.isOpen = true;
    this.reload(name);
  }

  close() {
    this.isOpen = false;
    this.#show(undefined);
  }

  /** Fill the editor anew, if it is open. @param {string} [name] */
  reload(name) {
    this.#chosen = name;
    this.#filledAt = "";
    this.#show(undefined);
  }

  /** @param {string} text */
  type(text) {
    const { edit, report } = this;
    if (!edit) return;
    edit.text = text;
    this.#model.notices.retract(this.warning);
    clearTimeout(this.#recheck);
    if (report.faults.length || report.notices.length) {
      this.#recheck = setTimeout(() => this.#check(edit), RECHECK_MS);
    }
    if (this.#isUnkept) return;
    this.#isUnkept = true;
    this.#model.inTurn(() => {
      this.#isUnkept = false;
      return keepDraft(this.#drive, edit);
    });
  }

  /** Save the text on the disk and run it, or report its faults. */
  async run() {
    const { edit } = this;
    if (!edit || this.#isSaving) return;
    this.#isSaving = true;
    clearTimeout(this.#recheck);
    let done = await this.#withDisk(() => assemble(this.#drive, edit).catch(refusal));
    // A game ends only for a text that will run, and all that it wrote is stored before the text is.
    if (done && !(done instanceof Refusal)) {
      this.#chosen = edit.name;
      this.#model.machine.stop();
      done = await this.#withDisk(() => install(this.#drive, edit).catch(refusal));
    }
    this.#isSaving = false;
    if (done instanceof Refusal) return this.#refuse(done, true);
    if (!done) return;
    this.report = { faults: done.warnings, notices: done.notices };
    this.warning = done.warnings.length ? describeFault(done.warnings[0], edit.text) : "";
    this.#model.notices.tell(this.warning);
    this.#model.start("new", edit.name);
  }

  /** What a share link should hold, the `fault` that its reader will meet, and if it `isPublished`. */
  toShare() {
    const { machine, published } = this.#model;
    return this.#model.inTurn(async () => {
      await this.#model.prepare();
      const inHand = await this.#inHand();
      const { name, text: source } = this.#isHeld(inHand.text) ?? inHand.text;
      const asked = machine.latest?.seed ?? inHand.seed ?? this.#model.seed();
      const checked = await machine.ask("install", undefined, name, source).catch(refusal);
      const [fault] = checked.faults ?? checked.warnings;
      return {
        shared: { name, source, seed: asked ?? String(Date.now() % 1_000_000) },
        /** @type {string | undefined} */
        fault: fault ? describeFault(fault, source) : checked.message,
        isPublished: source === (await published.source(name)?.catch(() => undefined)),
      };
    });
  }

  /** The game's program as it is in memory; with no game, the one that Run starts. For a task. */
  async #inHand() {
    const { name, listing, seed } = (!this.#chosen && (await this.#model.inMemory())) || {};
    const fallback = listing ? UNNAMED : (this.#chosen ?? this.#drive.program ?? UNNAMED);
    return { text: await textOf(this.#drive, name ?? fallback, listing || undefined), seed };
  }

  /** The editor's own text of that program, if it has one. @param {Text} text */
  #isHeld({ name, file }) {
    return this.edit?.name === name && this.edit.file === file ? this.edit : undefined;
  }

  /** Fill the editor if the program in hand has become another, or has changed. */
  #refresh() {
    const { machine, stored } = this.#model;
    const game = machine.latest ? machine.runs : Boolean(stored);
    const now = [this.subject, this.#drive.loaded.version.id, game].join();
    const isBetweenGames = this.edit && !machine.latest && !stored && !this.#chosen;
    if (!this.isOpen || this.#isFilling || isBetweenGames || now === this.#filledAt) return;
    this.#filledAt = now;
    this.#isFilling = true;
    this.#withDisk(async () => {
      this.#isFilling = false;
      const [{ text }, held] = [await this.#inHand(), this.edit];
      if (!this.isOpen || this.#isHeld(text)) return;
      const isOvertaken = held?.name === text.name && ![held.saved, text.text].includes(held.text);
      const notice = _("%(name)s has changed. Your edit that was not run is on the shelf.", text);
      this.#show(text, isOvertaken ? { faults: [], notices: [notice] } : NO_REPORT);
    }).finally(() => {
      this.#isFilling = false;
    });
  }

  /** Put a shared or opened source on its disk, or show why not and reject. For a task. */
  async #installFirst() {
    const edit = this.edit ?? (await textOf(this.#drive, this.#drive.program ?? UNNAMED));
    try {
      await install(this.#drive, edit);
    } catch (error) {
      if (!(error instanceof Refusal) || !error.faults.length) throw error;
      Object.assign(this, { isOpen: true, edit });
      this.#refuse(error, true);
      throw new Refusal(_("The program has errors. They are marked in the editor."), error.faults);
    }
  }

  /** Messages go when their causes do. @param {Text} edit */
  #check(edit) {
    this.#withDisk(async () => {
      const { text } = edit;
      const found = await assemble(this.#drive, edit).catch(refusal);
      if (edit !== this.edit || text !== edit.text) return;
      if (found instanceof Refusal) this.#refuse(found, false);
      else this.#show(edit, { faults: found.warnings, notices: [] });
    });
  }

  /** @param {Refusal} error @param {boolean} isUrgent Whether to bring it into view. */
  #refuse({ faults, message }, isUrgent) {
    const notice = _("Your version was not saved: %(cause)s.", { cause: message });
    this.#show(this.edit, { faults, notices: faults.length ? [] : [notice], isUrgent });
  }

  /** @param {Text | undefined} edit */
  #show(edit, report = NO_REPORT) {
    Object.assign(this, { edit, report });
    this.#model.emit("changed");
  }

  /** @template T @param {() => Promise<T>} task */
  #withDisk(task) {
    return this.#model.attempt(() => this.#model.prepare().then(task));
  }
}
