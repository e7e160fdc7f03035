/**
 * Keeps a reader's copy of a disk in `localStorage`, as JSON with a `version`.
 * A record, once stored, must be found under its key, and open, in every later release.
 */

import { compress, decompress } from "./compression.js";

/**
 * @typedef {object} Copy A disk of the reader's, and their sources for it.
 * @property {string} base What it began as: a published image's SHA-256, a link or a file's name.
 * @property {Uint8Array} [image] Absent until it differs from the published one.
 * @property {Record<string, string>} sources The editor's text, by program.
 * @property {string[]} edited The programs on the image that came from the editor.
 * @property {string} [program] What to run, if not the page's own program.
 * @property {boolean} [unmigrated] Whether the image has the wrong numbers that release 0.1 wrote.
 * @property {string} [former] That image, compressed, if its migration has changed it since.
 */

// The two have one shape. Release 0.1 leaves version 2 alone, so no disk is migrated twice.
const UNMIGRATED = 1;
const VERSION = 2;
const MOST_IMAGE_BYTES = 1_000_000;

export class Slot {
  #key;
  /** Counts writes, so that a slow one never lands on top of a later one. */
  #writes = 0;
  /** @type {WeakMap<Uint8Array, Promise<string>>} */
  #compressed = new WeakMap();
  /** A record that cannot be read may be a later release's, so it is not written over. */
  #unreadable = false;

  /**
   * Sites on one host share its storage, and are told apart by their paths.
   * @param {{sitePath: string, disk: string}} published @param {string} name
   */
  constructor({ sitePath, disk }, name) {
    this.#key = `diskpack:${sitePath}:${disk}:${name}`;
  }

  /** @param {StorageEvent} event */
  isChangedBy(event) {
    return event.key === this.#key;
  }

  /** @returns {Promise<Copy | undefined>} */
  async read() {
    const text = this.#stored();
    if (!text) return undefined;
    try {
      const { version, base, image, sources, edited, program, former } = JSON.parse(text);
      if (![UNMIGRATED, VERSION].includes(version)) throw new TypeError(`version ${version}`);
      const bytes = image === undefined ? undefined : await decompress(image, MOST_IMAGE_BYTES);
      const unmigrated = version === UNMIGRATED && bytes !== undefined;
      return {
        base,
        image: bytes,
        sources: { ...sources },
        edited: [...edited],
        program,
        unmigrated,
        former: unmigrated ? image : former,
      };
    } catch (cause) {
      this.#unreadable = true;
      throw new Error(UNREADABLE, { cause });
    }
  }

  /** @param {Copy} copy */
  async write({ image, unmigrated, former, ...rest }) {
    if (this.#unreadable) throw new Error(UNREADABLE);
    const write = ++this.#writes;
    if (image && !this.#compressed.has(image)) this.#compressed.set(image, compress(image));
    const record = {
      version: unmigrated ? UNMIGRATED : VERSION,
      ...rest,
      former: unmigrated ? undefined : former,
      image: image && (await this.#compressed.get(image)),
    };
    if (write !== this.#writes) return;
    try {
      localStorage.setItem(this.#key, JSON.stringify(record));
    } catch (cause) {
      const full = cause instanceof DOMException && cause.name === "QuotaExceededError";
      const why = full ? "This browser's storage is full" : "This browser refuses storage";
      throw new Error(`${why}, so your changes are not saved. ${KEEP_THEM}`, { cause });
    }
  }

  erase() {
    this.#writes++;
    this.#unreadable = false;
    if (this.#stored()) localStorage.removeItem(this.#key);
  }

  #stored() {
    try {
      return localStorage.getItem(this.#key);
    } catch {
      return null; // refused storage matters, and is reported, only when there is something to save
    }
  }
}

const KEEP_THEM = "Download the disk to keep them.";
const UNREADABLE =
  "This browser holds a saved disk that this player cannot read. It is left as it is, " +
  `so new changes are not saved. ${KEEP_THEM}`;
