/** Which disk is in the drive: the published one, the reader's changed copy, or a guest. */

import { Slot } from "./storage.js";

/** @import { Copy } from "./storage.js" */
/** @typedef {"own" | "shared" | "opened"} Origin "own" is the published disk, changed or not. */

/** @param {string} base @returns {Copy} */
export const freshCopy = (base) => ({ base, sources: {}, edited: [] });

export class Drive {
  /** @type {Origin} */
  origin = "own";
  /** @type {string | undefined} A shared program's seed. */
  seed;
  #published;
  #own;
  /** @type {Copy | undefined} */
  #guest;
  /** @type {Record<Origin, Slot>} Each has its own, so a guest never writes over the reader's. */
  #slots;
  #events;
  #saving = false;
  /** @type {Map<Origin, Copy>} */
  #unsaved = new Map();

  /**
   * @param {import("./published.js").Published} published
   * @param {{changed: () => void, failed: (error: Error) => void}} events
   */
  constructor(published, events) {
    this.#published = published;
    this.#events = events;
    this.#own = freshCopy(published.sha256);
    const { program = "" } = published;
    this.#slots = {
      own: new Slot(published, "own"),
      shared: new Slot(published, `shared:${program}`),
      opened: new Slot(published, `opened:${program}`),
    };
  }

  get copy() {
    return this.#guest ?? this.#own;
  }

  /** The program that Run starts. */
  get program() {
    return this.#guest ? this.#guest.program : this.#published.program;
  }

  get hasOwnChanges() {
    return this.#own.image !== undefined;
  }

  /** Whether the editor holds a text of the reader's for the program. */
  get hasDraft() {
    return Object.hasOwn(this.copy.sources, this.program ?? "");
  }

  /** Whether the program of the page is as it was published. */
  get hasPublishedProgram() {
    const edited = this.copy.edited.includes(this.program ?? "");
    return this.origin === "own" && !edited && !this.republished;
  }

  /** Whether the reader's changes were made to an earlier release of the disk. */
  get republished() {
    return this.origin === "own" && this.hasOwnChanges && this.#own.base !== this.#published.sha256;
  }

  async image() {
    return this.copy.image ?? this.#published.image();
  }

  /** Take up what an earlier visit left. */
  async restore() {
    this.#own = (await this.#read("own")) ?? this.#own;
    const opened = await this.#read("opened");
    if (opened) this.#insert("opened", opened);
    this.#events.changed();
  }

  /**
   * Take up what another tab saved, which would else be written over.
   * @param {StorageEvent} event
   * @returns {Promise<boolean>} Whether the disk in the drive is now a different one.
   */
  async takeUp(event) {
    if (!this.#slots.own.isChangedBy(event)) return false;
    const before = this.copy.image;
    this.#own = (await this.#read("own")) ?? freshCopy(this.#published.sha256);
    this.#events.changed();
    const after = this.copy.image;
    return before && after ? before.some((byte, at) => byte !== after[at]) : before !== after;
  }

  /** @param {import("./sharelink.js").Shared} shared @param {string} link */
  async share({ name, source, seed }, link) {
    const saved = await this.#read("shared");
    const fresh = { ...freshCopy(link), sources: { [name]: source }, program: name };
    this.#insert("shared", saved?.base === link ? saved : fresh, seed);
    this.#events.changed();
  }

  /** @param {Copy} copy */
  open(copy) {
    this.#insert("opened", copy);
    this.change({});
  }

  /** Change the copy in the drive, and save it. @param {Partial<Copy>} change */
  change(change) {
    if (!this.#guest && !this.hasOwnChanges) this.#own.base = this.#published.sha256;
    Object.assign(this.copy, change);
    if (change.image) this.copy.unmigrated = false;
    this.#unsaved.set(this.origin, this.copy);
    this.#events.changed();
    this.#save();
  }

  /** Take out a guest or, with none in, drop the reader's changes. Gives the way to undo it. */
  revert() {
    const { origin, copy, seed } = this;
    this.#unsaved.delete(origin);
    this.#slots[origin].erase();
    if (origin === "own") this.#own = freshCopy(this.#published.sha256);
    this.#insert("own");
    this.#events.changed();
    return () => {
      if (origin === "own") this.#own = copy;
      this.#insert(origin, origin === "own" ? undefined : copy, seed);
      this.change({});
    };
  }

  /** @param {Origin} origin @param {Copy} [guest] @param {string} [seed] */
  #insert(origin, guest, seed) {
    this.origin = origin;
    this.#guest = guest;
    this.seed = seed;
  }

  /** @param {Origin} origin */
  async #read(origin) {
    return this.#slots[origin].read().catch((error) => void this.#events.failed(error));
  }

  /** One write at a time, of the latest state: a program may write to its disk without a break. */
  async #save() {
    if (this.#saving) return;
    this.#saving = true;
    for (const [origin, copy] of this.#unsaved) {
      this.#unsaved.delete(origin);
      await this.#slots[origin].write(copy).catch(this.#events.failed);
    }
    this.#saving = false;
  }
}
