/** Making the disk one's own: editing, sharing, opening files, downloading, and going back. */

import { download } from "../../common/files.js";
import { Refusal } from "../engine/connection.js";
import { Drive } from "../shelf/drive.js";
import { isLink, isSeed, readLink } from "../shelf/sharelink.js";
import { Editor } from "./editor.js";
import { migrate } from "./migration.js";
import { acceptFiles, readFile } from "./opening.js";
import { SharePanel } from "./sharing.js";
import { Strips } from "./strips.js";

// What a program is called when there is none to take the name from.
const UNNAMED = "PROGRAM";
const REPLACED = "It replaced the file that you opened before.";
const OTHER_TAB =
  "Another tab has changed your copy of this disk. Restart to use it: " +
  "whatever this run saves would replace it.";

/** Faults are shown in the editor. @param {unknown} error @returns {error is Refusal} */
const hasFaults = (error) => error instanceof Refusal && error.faults.length > 0;

/** @param {string[]} notices */
const sentences = (notices) => notices.map((notice) => notice.replace(/\.?$/, ".")).join(" ");

export class Workbench {
  #published;
  #machine;
  #events;
  #strips;
  #drive;
  #sharePanel;
  #editor;
  #editorFilled = Promise.resolve();
  #retyped = false;

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {import("../shelf/published.js").Published} published
   * @param {import("../engine/machine.js").Machine} machine Asked to assemble and list, never run.
   * @param {{run: () => void, diskChanged: () => void,
   *   diskUpdated?: (image: Uint8Array, version: string) => void}} events
   */
  constructor(parts, published, machine, events) {
    this.#published = published;
    this.#machine = machine;
    this.#events = events;
    this.#strips = new Strips(parts);
    this.#sharePanel = new SharePanel(parts);
    this.#drive = new Drive(published, {
      changed: () => this.#strips.label(this.#drive, this.#retyped),
      failed: (error) => this.#strips.tell(error.message),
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
    });
    parts.listen(this.#strips.programs, "change", () => {
      this.#drive.change({ program: this.#strips.programs.value || undefined });
      this.#diskChanged();
      events.run();
    });
    acceptFiles(parts, (file) => this.#attempt(() => this.#open(file)));
    parts.listen(window, "storage", async (/** @type {StorageEvent} */ event) => {
      if ((await this.#drive.takeUp(event)) && machine.on) this.#strips.tell(OTHER_TAB);
    });
    parts.listen(window, "hashchange", () =>
      this.#attempt(async () => (await this.#openLink()) && this.#diskChanged()),
    );
    /** Settles once an earlier visit's disk, or the address's shared program, is in the drive. */
    this.restored = this.#attempt(async () => {
      await this.#drive.restore();
      await this.#openLink(); // an early Run is waiting for this disk, and is not stopped
    });
  }

  /** Whether the program of the page is as it was published. */
  get hasPublishedProgram() {
    return this.#drive.hasPublishedProgram;
  }

  /** Make the disk in the drive ready to run, and offer an opened disk's programs. */
  async prepare() {
    const image = await this.#image();
    const { origin, copy, program } = this.#drive;
    const isOpened = origin === "opened";
    const names = isOpened && copy.image ? await this.#machine.ask("programs", copy.image) : [];
    this.#strips.offerPrograms(names, program);
    return { image, version: "published", program, isOpened };
  }

  /** The seed that a shared link or the address asks for. */
  seed() {
    const asked = new URLSearchParams(location.search).get("seed") ?? undefined;
    if (asked === undefined || isSeed(asked)) return this.#drive.seed ?? asked;
    this.#strips.tell("The seed in the address is not a whole number, so it is not used.");
    return this.#drive.seed;
  }

  /** The id of what is in the drive. */
  get item() {
    const { origin, copy } = this.#drive;
    return origin === "own" ? `own:${this.#published.disk}` : `${origin}:${copy.base}`;
  }

  /** The machine has changed its disk. @param {Uint8Array} image @param {string} _version */
  wrote(image, _version) {
    this.#drive.change({ image });
  }

  /** @param {{image?: Uint8Array, program?: string, retyped: boolean}} frame */
  follow({ image, retyped }) {
    const relabel = retyped !== this.#retyped;
    this.#retyped = retyped;
    if (image) this.#drive.change({ image });
    else if (relabel) this.#strips.label(this.#drive, retyped);
  }

  get #name() {
    return this.#drive.program ?? UNNAMED;
  }

  /** A shared program is assembled here, the first time that it is wanted. */
  async #image() {
    await this.restored;
    const drive = this.#drive;
    if (!drive.copy.image && drive.origin !== "own") await this.#install();
    return this.#migrated();
  }

  /** The image in the drive, with true numbers. */
  async #migrated() {
    const notices = await migrate(this.#drive, this.#published, this.#machine);
    if (notices.length) this.#strips.tell(sentences(notices));
    return this.#drive.image();
  }

  /** @param {() => Promise<unknown>} task */
  async #attempt(task) {
    await task().catch((error) => this.#strips.tell(hasFaults(error) ? "" : error.message));
  }

  /** The reader's text, else the published source, else the disk's listing. @returns {Promise<string>} */
  async #source() {
    const drive = this.#drive;
    const draft = drive.copy.sources[this.#name];
    if (draft !== undefined || !drive.program) return draft ?? "";
    const file = drive.hasPublishedProgram ? await this.#published.source() : undefined;
    return file
      ? this.#machine.ask("decode", file)
      : this.#machine.ask("listing", await this.#migrated(), this.#name);
  }

  /** @param {string} text */
  #keepSource(text) {
    this.#drive.change({ sources: { ...this.#drive.copy.sources, [this.#name]: text } });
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
    const drive = this.#drive;
    const name = this.#name;
    const text = await this.#source();
    const isBlank = drive.origin === "opened" && !drive.copy.image;
    const disk = isBlank ? undefined : await this.#migrated();
    try {
      const { image, notices } = await this.#machine.ask("install", disk, name, text);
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
    this.#sharePanel.close(); // its link is of the text as it was
    this.#strips.tell("");
    await this.#install();
    this.#events.run();
  }

  async #share() {
    const machine = this.#machine;
    const source = await (this.#retyped ? machine.listing() : this.#source());
    const seed = machine.latest?.seed ?? this.seed() ?? String(Date.now() % 1_000_000);
    await this.#sharePanel.offer({ name: this.#name, source, seed });
  }

  /** @returns {Promise<boolean>} Whether the address put a new program in the drive. */
  async #openLink() {
    const fragment = location.hash;
    // Going back from a place in the page to the link's own address must not end its game.
    if (!isLink(fragment) || this.#drive.copy.base === fragment) return false;
    await this.#drive.share(await readLink(fragment), fragment);
    return true;
  }

  async #download() {
    const drive = this.#drive;
    const image = await this.#image().catch((error) => {
      if (!drive.copy.unmigrated) throw error;
      this.#strips.tell(`${error.message} “iskra migrate” converts the downloaded file.`);
      return drive.image();
    });
    const stem = drive.origin === "opened" ? drive.copy.base.replace(/\.\w+$/, "") : undefined;
    const suffix = drive.copy.image ? "-changed" : "";
    download(`${stem ?? this.#published.disk}${suffix}.dsk`, image);
  }

  /** @param {File} file */
  async #open(file) {
    this.#strips.tell(`Opening ${file.name}…`);
    const { copy, notices } = await readFile(file, this.#machine).catch((cause) => {
      throw new Error(`${file.name} was not opened: ${cause.message}`, { cause });
    });
    const drive = this.#drive;
    const undo = drive.origin === "opened" ? drive.revert() : undefined;
    const told = notices.length ? `${file.name}: ${sentences(notices)}` : "";
    if (undo) this.#offerUndo(`${told} ${REPLACED}`.trim(), undo);
    else this.#strips.tell(told);
    drive.open(copy);
    this.#diskChanged();
    await this.#image();
    this.#events.run();
  }

  #revert() {
    const drive = this.#drive;
    const isAsPublished = drive.origin === "own" && !drive.hasOwnChanges && !drive.hasDraft;
    if (isAsPublished) return this.#events.diskChanged();
    const what = drive.origin === "own" ? "Your changes are gone." : "That program is closed.";
    this.#offerUndo(what, drive.revert());
    this.#diskChanged();
  }

  /** @param {string} notice @param {() => void} undo */
  #offerUndo(notice, undo) {
    this.#strips.tell(notice, () => {
      this.#strips.tell("");
      undo();
      this.#diskChanged();
    });
  }

  #diskChanged() {
    if (this.#drive.origin !== "shared" && isLink(location.hash)) {
      history.replaceState(history.state, "", location.pathname + location.search);
    }
    this.#events.diskChanged();
    this.#strips.offerPrograms([]);
    if (this.#editor.open) this.#fillEditor();
  }
}
