/**
 * Stores what the machine writes to a drive's disk. Writes that follow each other with no act of
 * the reader's between them are one version, unless the later has lost a file or changed a program.
 */

import { randomId } from "../shelf/ids.js";
import { pack } from "../shelf/packing.js";

/** @import { Written } from "../engine/protocol.js" */
/** @import { Item } from "../shelf/items.js" */
/** @import { Loaded } from "../shelf/packing.js" */

/**
 * @typedef {object} Loan A disk that the machine was given, and how far its writes have taken it.
 * @property {Item} item
 * @property {Loaded} tip
 * @property {Uint8Array} image
 * @property {number} [stretch] The stretch of unbroken running that wrote `tip`.
 */

/** @typedef {Written & {loan: Loan, stretch: number}} Write */

/**
 * @typedef {object} Holder What is needed of the drive.
 * @property {Item} item
 * @property {Loaded} loaded
 * @property {import("../shelf/published.js").Original} original
 * @property {import("../shelf/shelf.js").Shelf} shelf
 * @property {import("../engine/machine.js").Machine} machine
 * @property {() => Promise<Uint8Array>} image
 * @property {(item: Item, loaded: Loaded) => void} hold
 */

// A write can be in flight while the machine is given this many newer disks.
const MOST_LOANS = 8;
// A program that writes without a break is stored no more often than this.
const REST_MS = 100;

export class Writes {
  /** @type {Map<string, Loan>} By the version that was given. */
  #loans = new Map();
  /** @type {Loan | undefined} The one that the machine has, if that is known. */
  #current;
  /** @type {Write[]} */
  #waiting = [];
  #stretch = 0;
  #drive;

  /** @param {Holder} drive */
  constructor(drive) {
    this.#drive = drive;
  }

  get arePending() {
    return this.#waiting.length > 0;
  }

  /** Whether the machine has the newest disk in the drive. */
  get isMachineCurrent() {
    return this.#current?.tip.version.id === this.#drive.loaded.version.id;
  }

  /** The disk in the drive, for the machine. */
  async lend() {
    const { item, loaded } = this.#drive;
    const [image, version] = [await this.#drive.image(), loaded.version.id];
    this.#current = { item, tip: loaded, image };
    this.#loans.delete(version);
    this.#loans = new Map([...this.#loans].slice(1 - MOST_LOANS)).set(version, this.#current);
    return { image, version };
  }

  /** The machine has, or may have, some other disk than the last that it was lent. */
  forgetLoan() {
    this.#current = undefined;
  }

  /** The reader has acted, or the machine has waited for them: the next write is a new version. */
  interrupt() {
    this.#stretch++;
  }

  /** @param {Written} written @returns {boolean} Whether it needs a `storeNext` of its own. */
  add(written) {
    const { item, loaded } = this.#drive;
    // What builds on a version long gone is kept as a conflict copy.
    const tip = { ...loaded, version: { ...loaded.version, id: written.version } };
    const loan = this.#loans.get(written.version) ?? { item, tip, image: new Uint8Array() };
    this.#loans.set(written.version, loan);
    const last = this.#waiting.at(-1);
    const joins = last?.loan === loan && last.stretch === this.#stretch && this.#waiting.length > 1;
    if (joins) last.image = written.image;
    else this.#waiting.push({ ...written, loan, stretch: this.#stretch });
    return !joins;
  }

  /** @returns {Promise<boolean>} Whether another tab wrote first, so that this is a conflict copy. */
  async storeNext() {
    const [write] = this.#waiting;
    // The machine declines a new disk while it has a write to report.
    if (write.loan !== this.#current) this.forgetLoan();
    return this.#store(write).finally(() => this.#waiting.shift());
  }

  /** @param {Write} write */
  async #store({ loan, image, stretch, isUndo }) {
    const drive = this.#drive;
    const { item, tip, image: before } = loan;
    const isSame = image.length === before.length && image.every((byte, at) => byte === before[at]);
    if (isSame) return false;
    // The write matters more than its description, which a crashed worker cannot give.
    const comparing = drive.machine.booted && drive.machine.ask("compare", before, image);
    const comparison = await Promise.resolve(comparing).catch(() => {});
    const { changed = [], removed = [], supersedes = false } = comparison || {};
    const replaces = supersedes && loan.stretch === stretch && !isUndo;
    const next = await pack(tip, {
      image,
      cause: isUndo ? "undone" : "machine",
      names: [...new Set([...(replaces ? tip.version.names : []), ...changed])],
      removed: [...((replaces && tip.version.removed) || []), ...removed],
      base: drive.original.sha256,
    });
    const extended = await drive.shelf.append(item, tip, next, (now) =>
      replaces ? { ...now, versions: now.versions.slice(0, -1) } : now,
    );
    const stored = extended ?? (await this.#addConflictCopy(item, next));
    Object.assign(loan, { item: stored, tip: next, image, stretch });
    if (drive.item.id === item.id) drive.hold(stored, next);
    if (replaces) await new Promise((resolve) => setTimeout(resolve, REST_MS));
    return !extended;
  }

  /** @param {Item} item @param {Loaded} next */
  async #addConflictCopy(item, next) {
    const program = item.program ?? this.#drive.original.program;
    const own = { id: randomId(), isConflictCopy: true, versions: [next.version], drafts: [] };
    const copy = { ...item, ...own, program, page: undefined };
    await this.#drive.shelf.change(copy, () => copy, next.contents);
    return copy;
  }
}
