/** What the build published for this player: the facts in its attributes, and the files they name. */

import { fetchBytes } from "../common/files.js";

export class Published {
  /** @type {Map<string, Promise<Uint8Array>>} */
  #fetched = new Map();
  #urls;

  /** @param {DOMStringMap} data */
  constructor(data) {
    // Addresses are resolved now, since instant navigation changes what they are relative to.
    const resolve = (url = "") => url && new URL(url, location.href).href;
    this.program = data.program || undefined;
    this.disk = data.disk ?? "";
    this.sha256 = data.sha256 ?? "";
    this.speed = Number(data.speed);
    this.manifestUrl = resolve(data.manifest);
    this.#urls = {
      image: resolve(data.image),
      source: resolve(data.source),
      gloss: resolve(data.gloss),
    };
  }

  image() {
    return this.#fetch(this.#urls.image, "The disk image");
  }

  /** A recovered disk has no source file. */
  async source() {
    return this.#urls.source ? this.#fetch(this.#urls.source, "The source") : undefined;
  }

  /** @returns {Promise<import("./protocol.js").Launch["gloss"]>} */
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
