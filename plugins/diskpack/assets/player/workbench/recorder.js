/**
 * Keeps what the machine writes to its disk. Writes that follow each other with no act of the
 * reader's between them are one version, unless the later has lost a file or changed a program.
 */

import { randomId } from "../shelf/ids.js";
import { newest } from "../shelf/items.js";
import { pack } from "../shelf/packing.js";

/** @import { Item } from "../shelf/items.js" */
/** @import { Loaded } from "../shelf/packing.js" */

/**
 * @typedef {object} Loan A disk that the machine was given, and how far its writes have taken it.
 * @property {Item} item
 * @property {Loaded} tip
 * @property {Uint8Array} image
 * @property {number} [stretch] The stretch of unbroken running that wrote `tip`.
 */

/** @typedef {{loan: Loan, image: Uint8Array, stretch: number}} Write */

// A write can be in flight while the machine is given this many newer disks.
const MOST_LOANS = 8;
// A program that writes without a break is stored no more often than this.
const REST_MS = 100;

export class Recorder {
  /** @type {Map<string, Loan>} By the version that was given. */
  #loans = new Map();
  /** @type {Loan | undefined} */
  #latestLoan;
  /** @type {Write[]} */
  #waiting = [];
  #stretch = 0;
  #bench;
  #events;

  /**
   * @param {import("./bench.js").Bench} bench
   * @param {{crossed: (hasOtherDisk: boolean) => void, failed: (error: Error) => void}} events
   */
  constructor(bench, events) {
    this.#bench = bench;
    this.#events = events;
  }

  get isBehind() {
    return this.#waiting.length > 0;
  }

  /** Whether the machine has the newest disk in the drive. */
  get isCurrent() {
    return this.#latestLoan?.tip.version.id === this.#bench.drive.loaded.version.id;
  }

  /** The disk in the drive, for the machine. */
  async lend() {
    const { drive } = this.#bench;
    const { item, loaded } = drive;
    const [image, version] = [await drive.image(), loaded.version.id];
    this.#latestLoan = { item, tip: loaded, image };
    this.#loans.delete(version);
    this.#loans.set(version, this.#latestLoan);
    this.#loans = new Map([...this.#loans].slice(-MOST_LOANS));
    return { image, version };
  }

  /** The reader has acted, or the machine has waited for them: the next write is a new version. */
  interrupt() {
    this.#stretch++;
  }

  /** @param {Uint8Array} image @param {string} version The one that was lent. */
  wrote(image, version) {
    const { drive } = this.#bench;
    // What builds on a version long gone is kept as a crossed write is.
    const tip = { ...drive.loaded, version: { ...drive.loaded.version, id: version } };
    const loan = this.#loans.get(version) ?? { item: drive.item, tip, image: new Uint8Array() };
    this.#loans.set(version, loan);
    const last = this.#waiting.at(-1);
    if (last?.loan === loan && last.stretch === this.#stretch && this.#waiting.length > 1) {
      last.image = image;
      return;
    }
    const write = { loan, image, stretch: this.#stretch };
    this.#waiting.push(write);
    drive
      .inTurn(() => this.#store(write).finally(() => this.#waiting.shift()))
      .catch(this.#events.failed);
  }

  /** @param {Write} write */
  async #store({ loan, image, stretch }) {
    const { drive, shelf, machine } = this.#bench;
    const { item, tip, image: before } = loan;
    if (image.length === before.length && image.every((byte, at) => byte === before[at])) return;
    // The write matters more than its description, which a crashed worker cannot give.
    const comparison = machine.booted && machine.ask("compare", before, image).catch(() => {});
    const { changed = [], supersedes = false } = (await comparison) || {};
    const replaces = supersedes && loan.stretch === stretch;
    const names = [...new Set([...(replaces ? tip.version.names : []), ...changed])];
    const next = await pack(tip, { image, cause: "machine", names, base: drive.original.sha256 });
    /** @param {Item} now */
    const extend = (now) => {
      if (newest(now).id !== tip.version.id) return undefined;
      const kept = replaces ? now.versions.slice(0, -1) : now.versions;
      return { ...now, versions: [...kept, next.version] };
    };
    const extended = await shelf.change(item, extend, next.contents);
    const stored = extended ?? (await this.#part(item, next));
    Object.assign(loan, { item: stored, tip: next, image, stretch });
    if (drive.item.id === item.id) drive.hold(stored, next);
    if (!extended) {
      await drive.remember();
      this.#events.crossed(loan !== this.#latestLoan);
    }
    if (replaces) await new Promise((resolve) => setTimeout(resolve, REST_MS));
  }

  /** Keep a write that another has crossed as an item of its own. @param {Item} item @param {Loaded} next */
  async #part(item, next) {
    const program = item.program ?? this.#bench.drive.original.program;
    const second = { ...item, id: randomId(), isSecond: true, program, page: undefined };
    const whole = { ...second, versions: [next.version], drafts: [] };
    await this.#bench.shelf.change(second, () => whole, next.contents);
    return whole;
  }
}
