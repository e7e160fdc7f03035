/** What the build published for this player: the facts in its attributes, and the files they name. */

import { absolute, fetchBytes } from "../../common/files.js";

export class Published {
  /** @type {Map<string, Promise<Uint8Array>>} */
  #fetched = new Map();
  #urls;

  /** @param {DOMStringMap} data */
  constructor(data) {
    this.program = data.program || undefined;
    this.disk = data.disk ?? "";
    this.sha256 = data.sha256 ?? "";
    this.speed = Number(data.speed);
    this.manifestUrl = absolute(data.manifest);
    this.#urls = {
      image: absolute(data.image),
      source: absolute(data.source),
      gloss: absolute(data.gloss),
    };
    /** The site's root on its host. Every release publishes the image at `disks/ID/ID.dsk`. */
    this.sitePath = new URL("../..", this.#urls.image).pathname;
  }

  image() {
    return this.#fetch(this.#urls.image, "The disk image");
  }

  source() {
    return this.#fetch(this.#urls.source, "The source");
  }

  /** @returns {Promise<import("../engine/protocol.js").Launch["gloss"]>} */
  async gloss() {
    if (!this.#urls.gloss) return undefined;
    return JSON.parse(new TextDecoder().decode(await this.#fetch(this.#urls.gloss, "The English")));
  }

  /** Forget what was fetched, which may be what went wrong. */
  forget() {
    this.#fetched.clear();
  }

  /** @param {string} url @param {string} what */
  #fetch(url, what) {
    const bytes =
      this.#fetched.get(url) ??
      fetchBytes(url).catch((cause) => {
        this.#fetched.delete(url);
        const advice = "Check your connection, then try again.";
        throw new Error(`${what} could not be loaded (${cause.message}). ${advice}`, { cause });
      });
    this.#fetched.set(url, bytes);
    return bytes;
  }
}
