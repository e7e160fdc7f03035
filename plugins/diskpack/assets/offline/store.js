// A site's offline copy in cache storage. Each file is stored under its hash, and one record names
// the files of the present copy, so writing that record replaces the copy in one step.

import { runtimeCacheName } from "../runtime/kept.js";

/**
 * @typedef {object} Entry One file of the site. See `site/offline/inventory.py`.
 * @property {number} size
 * @property {string} sha256
 * @property {string} [mark] Text that only this version of a page contains.
 * @property {boolean} [runtime]
 */

/**
 * @template {Entry} [File=Entry]
 * @typedef {object} Inventory
 * @property {number} format
 * @property {Record<string, File>} files By path.
 * @property {string} notKept The page to show for any other.
 * @property {string[]} [shared] In a large archive, the paths that every copy has.
 * @property {Record<string, {link: string, paths: string[]}>} [disks] And those of each disk.
 */

/**
 * The record. `asked` lists the disks on whose pages the reader asked for it.
 * @typedef {Inventory<Entry & {key: string}> & {version: string, asked: string[]}} Copy
 */

const FORMAT = 1;
const FOLDER = "diskpack-offline/";
const RECORDS = ["copy", "pending", "tabs", "missing"].map((name) => FOLDER + name);
const RUNTIME = "assets/diskpack/";
const RUNTIME_FILES = `${RUNTIME}sha256/`;

/**
 * What a reader who asked for these disks gets: all of the site, unless it is a large archive.
 * @template {Inventory} T @param {T} inventory @param {string[]} asked
 * @returns {T & {asked: string[]}}
 */
export function select(inventory, asked) {
  if (!inventory.disks) return { ...inventory, asked };
  const disks = Object.entries(inventory.disks).filter(([id]) => asked.includes(id));
  const paths = [...(inventory.shared ?? []), ...disks.flatMap(([, disk]) => disk.paths)];
  const files = Object.fromEntries(paths.map((path) => [path, inventory.files[path]]));
  return { ...inventory, files, disks: Object.fromEntries(disks), asked: disks.map(([id]) => id) };
}

/**
 * Where a file is stored, from the site's root. The runtime is where `runtime/kept.js` has it.
 * @param {string} path @param {Entry} entry
 */
export function keyOf(path, { sha256, runtime }) {
  // Files with the same content may differ in type.
  return runtime ? RUNTIME_FILES + sha256 : FOLDER + sha256 + (path.match(/\.\w+$/) ?? "");
}

export class Store {
  #root;
  #runtimeName;

  /** @param {string} root The site's address. */
  constructor(root) {
    this.#root = root;
    this.name = `diskpack offline ${new URL(root).pathname}`;
    this.#runtimeName = runtimeCacheName(new URL(RUNTIME, root));
  }

  /** @param {string} key */
  #cacheFor(key) {
    return key.startsWith(RUNTIME) ? this.#runtimeName : this.name;
  }

  /** @param {string} key */
  #match(key) {
    return caches.match(this.#root + key, { cacheName: this.#cacheFor(key) });
  }

  /** @param {string} key */
  async has(key) {
    return (await this.#match(key)) !== undefined;
  }

  /** @param {string} key @param {Response} response */
  async put(key, response) {
    await (await caches.open(this.#cacheFor(key))).put(this.#root + key, response);
  }

  /** @param {string} name */
  async #read(name) {
    const record = await (await this.#match(FOLDER + name))?.json().catch(() => undefined);
    return record?.format === FORMAT ? record : undefined;
  }

  /** @param {string} name @param {object} record */
  #write(name, record) {
    return this.put(FOLDER + name, new Response(JSON.stringify({ ...record, format: FORMAT })));
  }

  /** @returns {Promise<Copy | undefined>} */
  copy() {
    return this.#read("copy");
  }

  /** The disks that an unfinished download was adding. @returns {Promise<string[] | undefined>} */
  async pending() {
    return (await this.#read("pending"))?.asked;
  }

  /** @param {string[]} asked */
  begin(asked) {
    return this.#write("pending", { asked });
  }

  /** @param {Copy} copy All its files are stored. */
  async commit(copy) {
    await this.#write("copy", copy);
    await this.#prune(this.#runtimeName, copy, (key) => key.startsWith(RUNTIME_FILES));
  }

  /** Drops what the present copy does not use. @returns {Promise<boolean>} Whether there is one. */
  async tidy() {
    const copy = await this.copy();
    if (!copy) await this.remove();
    else await this.#prune(this.name, copy, (key) => key === RECORDS[1] || !RECORDS.includes(key));
    return copy !== undefined;
  }

  /** The runtime stays, as it does for anyone who has played. */
  async remove() {
    await caches.delete(this.name);
  }

  /** @param {Copy} copy */
  async isWhole(copy) {
    const keys = new Set([
      ...(await this.#keys(this.name)),
      ...(await this.#keys(this.#runtimeName)),
    ]);
    return Object.values(copy.files).every(({ key }) => keys.has(key));
  }

  /** @param {string} name */
  async #keys(name) {
    const requests = await (await caches.open(name)).keys();
    return requests.map(({ url }) => url.slice(this.#root.length));
  }

  /** @param {string} name @param {Copy} copy @param {(key: string) => boolean} mayGo */
  async #prune(name, copy, mayGo) {
    const used = new Set(Object.values(copy.files).map(({ key }) => key));
    const unused = (await this.#keys(name)).filter((key) => mayGo(key) && !used.has(key));
    const cache = await caches.open(name);
    await Promise.all(unused.map((key) => cache.delete(this.#root + key)));
  }
}
