// The runtime's files in the browser's cache storage, by their hashes. Whatever goes wrong here,
// a file merely counts as not kept.

/** @typedef {{name: string, size: number, sha256: string}} RuntimeFile */
/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** A start shares this lock until it has kept its files, so that Keep offline can wait for them. */
export const RUNTIME_LOCK = "diskpack runtime";

/** Sites that share an origin have a cache each. @param {URL} folder Their `assets/diskpack/`. */
export function runtimeCacheName(folder) {
  return `diskpack runtime ${folder.pathname}`;
}

/** @param {BufferSource} bytes */
export async function sha256(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {RuntimeFile} file @param {Bytes} bytes */
export async function isSound(file, bytes) {
  // A page served over plain HTTP has no hash function, and goes by sizes alone.
  if (!crypto.subtle) return bytes.length === file.size;
  return (await sha256(bytes)) === file.sha256;
}

export class KeptRuntime {
  #manifestUrl;
  #cacheName;

  /** @param {string} manifestUrl Its name changes with any of the files. */
  constructor(manifestUrl) {
    this.#manifestUrl = new URL(manifestUrl, location.href);
    this.#cacheName = runtimeCacheName(new URL("..", this.#manifestUrl));
  }

  /** @param {RuntimeFile} file */
  #key(file) {
    return new URL(`../sha256/${file.sha256}`, this.#manifestUrl).href;
  }

  /** @param {string} key */
  async #read(key) {
    try {
      const response = await caches.match(key, { cacheName: this.#cacheName });
      return response && new Uint8Array(await response.arrayBuffer());
    } catch {
      return undefined;
    }
  }

  /** Whether an earlier visit kept this very runtime. */
  async isKept() {
    return (await this.#read(this.#manifestUrl.href)) !== undefined;
  }

  /** @param {RuntimeFile} file */
  async bytes(file) {
    const bytes = await this.#read(this.#key(file));
    return bytes && (await isSound(file, bytes)) ? bytes : undefined;
  }

  /**
   * Keeps these files in place of this site's older ones.
   * @param {RuntimeFile[]} files
   * @param {Map<RuntimeFile, () => Promise<Blob>>} fresh Those of them that were downloaded.
   */
  async keep(files, fresh) {
    try {
      const cache = await caches.open(this.#cacheName);
      const wanted = [this.#manifestUrl.href, ...files.map((file) => this.#key(file))];
      // An offline copy needs the older files until it is renewed, and then drops them itself.
      const site = new URL("../../..", this.#manifestUrl).pathname;
      const hasCopy = await caches.has(`diskpack offline ${site}`);
      for (const { url } of await cache.keys()) {
        if (!wanted.includes(url) && !(hasCopy && url.includes("/sha256/")))
          await cache.delete(url);
      }
      for (const [file, content] of fresh) {
        await cache.put(this.#key(file), new Response(await content()));
      }
      // Last, since it vouches for the rest.
      await cache.put(this.#manifestUrl, new Response("kept"));
    } catch {
      // The next visit downloads what is missing.
    }
  }
}
