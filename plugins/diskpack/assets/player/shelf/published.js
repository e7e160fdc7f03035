/** What the build published for this player: the facts in its attributes, and the files they name. */

import { fetchBytes } from "../../common/files.js";
import { _, pgettext } from "../../common/words.js";

/**
 * @typedef {object} Entry One program of the published disk.
 * @property {string} [source] The address of its source.
 * @property {string} [notes] The address of its page.
 * @property {string} [frame] The address of its player alone.
 * @property {string} [edition] It changes with its text.
 * @property {string} [title]
 * @property {Record<string, string>} [keys] The labels of its special keys, by number.
 * @property {number} [speed]
 * @property {Record<string, string>} [renames] The machine's name for each of the source's own.
 */

/**
 * @typedef {object} Original The disk that a drive has until the reader changes it.
 * @property {string} disk Its id, or "" for a blank one.
 * @property {string} sha256
 * @property {() => Promise<Uint8Array>} image A blank one has no bytes.
 * @property {string} [program]
 * @property {(program: string) => Promise<string> | undefined} [source]
 */

export class Published {
  /** @type {Map<string, Promise<Uint8Array>>} */
  #fetched = new Map();
  #urls;

  /** @param {DOMStringMap} data @param {string} page The address that its own are relative to. */
  constructor(data, page) {
    const absolute = (url = "") => url && new URL(url, page).href;
    this.program = data.program || undefined;
    this.disk = data.disk ?? "";
    this.sha256 = data.sha256 ?? "";
    this.speed = Number(data.speed);
    /** @type {import("../engine/protocol.js").OpenLine | undefined} On the build's screen. */
    this.firstLine = data.firstLine ? JSON.parse(data.firstLine) : undefined;
    this.manifestUrl = absolute(data.manifest);
    this.#urls = {
      image: absolute(data.image),
      gloss: absolute(data.gloss),
    };
    /** @type {Map<string | undefined, Entry>} By each program's name. */
    this.catalogue = new Map(Object.entries(JSON.parse(data.catalogue ?? "{}")));
    if (!this.catalogue.has(this.program))
      this.catalogue.set(this.program, { source: data.source });
    for (const entry of this.catalogue.values()) {
      entry.source &&= absolute(entry.source);
      entry.frame &&= absolute(entry.frame);
      entry.notes &&= absolute(entry.notes);
    }
    /** The site's root on its host. Every release publishes the image at `disks/ID/ID.dsk`. */
    this.sitePath = new URL("../..", this.#urls.image).pathname;
    const second = data.driveRDisk && absolute(data.driveR);
    /** @type {Original} Drive R's. */
    this.removable = {
      disk: data.driveRDisk ?? "",
      sha256: data.driveRSha256 ?? "",
      image: async () => (second ? this.#fetchImage(second) : new Uint8Array()),
    };
  }

  image() {
    return this.#fetchImage(this.#urls.image);
  }

  /** Gives nothing for a program whose source is not published. @param {string} program */
  source(program) {
    const url = this.catalogue.get(program)?.source;
    return url ? this.#fetchText(url, pgettext("could not be loaded", "The source")) : undefined;
  }

  /** @returns {Promise<import("../engine/protocol.js").Launch["gloss"]>} */
  async gloss() {
    if (!this.#urls.gloss) return undefined;
    return JSON.parse(await this.#fetchText(this.#urls.gloss, "The English"));
  }

  /** Forget what was fetched, which may be what went wrong. */
  forget() {
    this.#fetched.clear();
  }

  /** @param {string} url @param {string} what */
  async #fetchText(url, what) {
    return new TextDecoder().decode(await this.#fetch(url, what));
  }

  /** @param {string} url */
  #fetchImage(url) {
    return this.#fetch(url, pgettext("could not be loaded", "The disk image"));
  }

  /** @param {string} url @param {string} what */
  #fetch(url, what) {
    const bytes =
      this.#fetched.get(url) ??
      fetchBytes(url).catch((cause) => {
        this.#fetched.delete(url);
        throw new Error(
          _("%(what)s could not be loaded (%(cause)s). Check your connection, then try again.", {
            what,
            cause: cause.message,
          }),
          { cause },
        );
      });
    this.#fetched.set(url, bytes);
    return bytes;
  }
}
