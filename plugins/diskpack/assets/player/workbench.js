/** Making the disk one's own: editing, sharing, opening files, downloading, and going back. */

import { download } from "../common/files.js";
import { Drive, freshCopy } from "./drive.js";
import { Editor } from "./editor.js";
import { Labels } from "./labels.js";
import { Refusal } from "./link.js";
import { isLink, makeLink, readLink } from "./share.js";

/**
 * @typedef {object} Player What the workbench needs of the player.
 * @property {import("../common/parts.js").Parts} parts
 * @property {import("./published.js").Published} published
 * @property {import("./machine.js").Machine} machine
 * @property {() => void} start
 * @property {() => void} stop
 * @property {() => string | undefined} seed
 */

const MOST_FILE_BYTES = 1_000_000;
// What a program is called when there is none to take the name from.
const UNNAMED = "PROGRAM";
const OTHER_TAB =
  "Another tab has changed your copy of this disk. Restart to use it: " +
  "whatever this run saves would replace it.";

/** Faults are shown in the editor. @param {unknown} error @returns {error is Refusal} */
const hasFaults = (error) => error instanceof Refusal && error.faults.length > 0;

export class Workbench {
  #player;
  #editor;
  #editorFilled = Promise.resolve();
  #retyped = false;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const { parts } = player;
    this.labels = new Labels(parts);
    this.drive = new Drive(player.published, {
      changed: () => this.labels.label(this.drive, this.#retyped),
      failed: (error) => this.labels.tell(error.message),
    });
    this.#editor = new Editor(parts, {
      opened: () => this.#fillEditor(),
      changed: (text) => this.#keepSource(text),
      run: () => this.#attempt(() => this.#runEdit()),
    });
    parts.onClick({
      share: () => this.#attempt(() => this.#share()),
      download: () => this.#attempt(() => this.#download()),
      "download-changed": () => this.#attempt(() => this.#download()),
      revert: () => this.#revert(),
      "close-share": () => parts.panel("share").toggleAttribute("hidden", true),
    });
    parts.listen(this.labels.programs, "change", () => {
      this.drive.change({ program: this.labels.programs.value || undefined });
      this.#diskChanged();
      player.start();
    });
    this.#acceptFiles(parts);
    parts.listen(window, "storage", async (/** @type {StorageEvent} */ event) => {
      if ((await this.drive.takeUp(event)) && player.machine.on) this.labels.tell(OTHER_TAB);
    });
    parts.listen(window, "hashchange", () =>
      this.#attempt(async () => (await this.#openLink()) && this.#diskChanged()),
    );
    /** Settles once an earlier visit's disk, or the address's shared program, is in the drive. */
    this.restored = this.#attempt(async () => {
      await this.drive.restore();
      await this.#openLink(); // an early Run is waiting for this disk, and is not stopped
    });
  }

  /** The image to run. A shared program is assembled here, the first time that it is wanted. */
  async image() {
    await this.restored;
    const { drive } = this;
    if (!drive.copy.image && drive.origin !== "own") await this.#install();
    return drive.image();
  }

  /** Bring the list of an opened disk's programs up to date. It needs Python. */
  async listPrograms() {
    const { origin, copy, program } = this.drive;
    const names = origin === "opened" && copy.image ? await this.#ask("programs", copy.image) : [];
    this.labels.offerPrograms(names, program);
  }

  /** @param {Pick<import("./protocol.js").Frame, "image" | "retyped">} frame */
  follow({ image, retyped }) {
    const relabel = retyped !== this.#retyped;
    this.#retyped = retyped;
    if (image) this.drive.change({ image });
    else if (relabel) this.labels.label(this.drive, retyped);
  }

  get #name() {
    return this.drive.program ?? UNNAMED;
  }

  /** @param {string} name @param {unknown[]} values */
  #ask(name, ...values) {
    return this.#player.machine.ask(name, ...values);
  }

  /** @param {() => Promise<unknown>} task */
  async #attempt(task) {
    await task().catch((error) => this.labels.tell(hasFaults(error) ? "" : error.message));
  }

  /** The reader's text, else the published source, else the disk's listing. @returns {Promise<string>} */
  async #source() {
    const { drive } = this;
    const draft = drive.copy.sources[this.#name];
    if (draft !== undefined || !drive.program) return draft ?? "";
    const file = drive.hasPublishedProgram ? await this.#player.published.source() : undefined;
    return file ? this.#ask("decode", file) : this.#ask("listing", await drive.image(), this.#name);
  }

  /** @param {string} text */
  #keepSource(text) {
    this.drive.change({ sources: { ...this.drive.copy.sources, [this.#name]: text } });
  }

  #fillEditor() {
    this.#editor.load();
    this.#editorFilled = this.#attempt(async () => {
      await this.restored;
      this.#editor.load(await this.#source());
    });
  }

  /** Assemble the reader's text onto the disk in the drive, or show its faults and reject. */
  async #install() {
    const { drive } = this;
    const name = this.#name;
    const text = await this.#source();
    const disk = drive.origin === "opened" ? drive.copy.image : await drive.image();
    try {
      const { image, notices } = await this.#ask("install", disk, name, text);
      drive.change({ image, program: name, edited: [...new Set([...drive.copy.edited, name])] });
      this.#editor.report([], notices);
    } catch (error) {
      if (!hasFaults(error)) throw error;
      if (!this.#editor.open) this.#editor.show(true);
      await this.#editorFilled;
      this.#editor.report(error.faults, []);
      throw new Refusal("The program has faults. They are marked in the editor.", error.faults);
    }
  }

  async #runEdit() {
    this.#player.parts.panel("share").hidden = true; // its link is of the text as it was
    this.labels.tell("");
    await this.#install();
    this.#player.start();
  }

  async #share() {
    const { parts, machine } = this.#player;
    const source = await (this.#retyped ? machine.listing() : this.#source());
    const seed = machine.latest?.seed ?? this.#player.seed() ?? String(Date.now() % 1_000_000);
    const link = await makeLink({ name: this.#name, source, seed });
    const copied = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    const field = /** @type {HTMLInputElement} */ (parts.get("[data-share-link]"));
    parts.panel("share").hidden = false;
    parts.get("[data-share-text]").textContent =
      `${copied ? "Copied. " : ""}This link holds ${this.#name} and seed ${seed}:`;
    field.value = link;
    field.focus();
    field.select();
  }

  /** @returns {Promise<boolean>} Whether the address put a new program in the drive. */
  async #openLink() {
    const fragment = location.hash;
    // Going back from a place in the page to the link's own address must not end its game.
    if (!isLink(fragment) || this.drive.copy.base === fragment) return false;
    await this.drive.share(await readLink(fragment), fragment);
    return true;
  }

  async #download() {
    const { drive } = this;
    const image = await this.image();
    const stem = drive.origin === "opened" ? drive.copy.base.replace(/\.\w+$/, "") : undefined;
    const suffix = drive.copy.image ? "-changed" : "";
    download(`${stem ?? this.#player.published.disk}${suffix}.dsk`, image);
  }

  /** @param {import("../common/parts.js").Parts} parts */
  #acceptFiles(parts) {
    const chooser = /** @type {HTMLInputElement} */ (parts.get("input[type=file]"));
    /** @param {File | undefined} file */
    const open = (file) => file && this.#attempt(() => this.#open(file));
    parts.onClick({ open: () => chooser.click() });
    parts.listen(chooser, "change", () => {
      open(chooser.files?.[0]);
      chooser.value = ""; // so that the same file, once mended, can be chosen again
    });
    for (const type of ["dragover", "dragleave", "drop"]) {
      parts.listen(parts.root, type, (/** @type {DragEvent} */ event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        parts.root.toggleAttribute("data-dropping", type === "dragover");
        if (type === "drop") open(event.dataTransfer.files[0]);
      });
    }
  }

  /** @param {File} file */
  async #open(file) {
    this.labels.tell(`Opening ${file.name}…`);
    const copy = await this.#read(file).catch((cause) => {
      throw new Error(`${file.name} was not opened: ${cause.message}`, { cause });
    });
    const { drive } = this;
    const undo = drive.origin === "opened" ? drive.revert() : undefined;
    if (undo) this.#offerUndo("It replaced the file that you opened before.", undo);
    else this.labels.tell("");
    drive.open(copy);
    this.#diskChanged();
    await this.image();
    this.#player.start();
  }

  /** @param {File} file @returns {Promise<import("./storage.js").Copy>} */
  async #read(file) {
    if (!/\.(dsk|bas|txt)$/i.test(file.name)) throw new Error("choose a .dsk or a .bas file.");
    if (file.size > MOST_FILE_BYTES) throw new Error("it is far larger than a disk.");
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (/\.dsk$/i.test(file.name)) {
      const [program] = await this.#ask("programs", bytes);
      return { ...freshCopy(file.name), image: bytes, program };
    }
    const program = await this.#ask("programName", file.name);
    const sources = { [program]: await this.#ask("decode", bytes) };
    return { ...freshCopy(file.name), sources, program };
  }

  #revert() {
    const { drive } = this;
    if (drive.origin === "own" && !drive.hasOwnChanges && !drive.hasDraft)
      return this.#player.stop();
    const what = drive.origin === "own" ? "Your changes are gone." : "That program is closed.";
    this.#offerUndo(what, drive.revert());
    this.#diskChanged();
  }

  /** @param {string} notice @param {() => void} undo */
  #offerUndo(notice, undo) {
    this.labels.tell(notice, () => {
      this.labels.tell("");
      undo();
      this.#diskChanged();
    });
  }

  #diskChanged() {
    if (this.drive.origin !== "shared" && isLink(location.hash)) {
      history.replaceState(history.state, "", location.pathname + location.search);
    }
    this.#player.stop();
    this.labels.offerPrograms([]);
    if (this.#editor.open) this.#fillEditor();
  }
}
