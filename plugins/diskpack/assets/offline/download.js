// Downloads the files that a store lacks, and checks that they all belong to one version of the site.

import { RUNTIME_LOCK, sha256 } from "../runtime/kept.js";
import { keyOf, select } from "./store.js";

/** @import { Copy, Entry, Inventory, Store } from "./store.js" */

/**
 * @typedef {object} Summary
 * @property {string} version
 * @property {string} list The path of the inventory.
 * @property {number} size Of the site, or of what a large archive's disks share.
 * @property {Record<string, number>} [disks] What each of those adds.
 */

const AT_ONCE = 4;
const ATTEMPTS = 3;
const SILENCE_MS = 30_000;
const SUMMARY_SILENCE_MS = 8000;
const KEPT_HEADERS = ["Content-Type", "Content-Security-Policy", "X-Frame-Options"];

/** The host lacks a listed file, or has other bytes in it. The message is the file's path. */
export class Mismatch extends Error {}

/**
 * @param {string} root @param {string} path
 * @param {{signal?: AbortSignal, onBytes?: (count: number) => void, cache?: RequestCache, silenceMs?: number}} options
 */
async function get(root, path, { signal, onBytes, cache = "no-cache", silenceMs = SILENCE_MS }) {
  signal?.throwIfAborted();
  const aborter = new AbortController();
  const abort = () => aborter.abort();
  signal?.addEventListener("abort", abort);
  let silence = setTimeout(abort, silenceMs);
  try {
    const url = root + path.split("/").map(encodeURIComponent).join("/");
    const headers = { "Diskpack-Offline": "1" }; // for `worker.js`
    const response = await fetch(url, { cache, headers, signal: aborter.signal });
    if ([403, 404, 410].includes(response.status)) throw new Mismatch(path);
    if (!response.ok) throw new Error(`${path}: HTTP ${response.status}`);
    const reader = response.body?.getReader();
    const chunks = [];
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      clearTimeout(silence);
      silence = setTimeout(abort, silenceMs);
      chunks.push(chunk.value);
      onBytes?.(chunk.value.length);
    }
    const kept = KEPT_HEADERS.filter((name) => response.headers.has(name));
    return {
      body: new Blob(chunks),
      headers: Object.fromEntries(kept.map((name) => [name, String(response.headers.get(name))])),
    };
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener("abort", abort);
  }
}

/** @param {string} root @param {AbortSignal} [signal] @returns {Promise<Summary>} */
export async function fetchSummary(root, signal) {
  const options = { signal, silenceMs: SUMMARY_SILENCE_MS };
  return JSON.parse(await (await get(root, "diskpack-offline.json", options)).body.text());
}

export class Download {
  #root;
  #store;
  #signal;
  #onProgress;

  /**
   * @param {string} root @param {Store} store @param {AbortSignal} signal
   * @param {(loaded: number, total: number) => void} onProgress
   */
  constructor(root, store, signal, onProgress) {
    this.#root = root;
    this.#store = store;
    this.#signal = signal;
    this.#onProgress = onProgress;
  }

  /**
   * Begins again if the site is republished meanwhile, with the files that it has by then.
   * @param {string[]} asked @returns {Promise<Copy>}
   */
  async run(asked) {
    let summary = await fetchSummary(this.#root, this.#signal);
    for (let attempt = 1; ; attempt++) {
      const outcome = await this.#version(summary, asked).catch((error) => {
        if (error instanceof Mismatch) return error;
        throw error;
      });
      const before = summary;
      summary = await fetchSummary(this.#root, this.#signal);
      if (summary.version === before.version) {
        if (outcome instanceof Mismatch) throw outcome;
        return outcome;
      }
      if (attempt === ATTEMPTS) throw new Mismatch(before.list);
    }
  }

  /** @param {Summary} summary @param {string[]} asked @returns {Promise<Copy>} */
  async #version({ list, version }, asked) {
    const { body } = await get(this.#root, list, { signal: this.#signal });
    if (!(await sha256(await body.arrayBuffer())).startsWith(version)) throw new Mismatch(list);
    const chosen = select(/** @type {Inventory} */ (JSON.parse(await body.text())), asked);
    const entries = Object.entries(chosen.files);
    const total = entries.reduce((sum, [, { size }]) => sum + size, 0);
    let loaded = 0;
    /** @param {number} bytes */
    const count = (bytes) => {
      loaded += bytes;
      this.#onProgress(Math.min(loaded, total), total);
    };
    /** @type {Copy["files"]} */
    const files = {};
    /** @param {[string, Entry]} file */
    const keep = async ([path, entry]) => {
      files[path] = { ...entry, key: await this.#file(path, entry, version, count) };
    };
    await inParallel(
      entries.filter(([, entry]) => !entry.runtime),
      keep,
    );
    // A player that is starting stores the runtime itself.
    await navigator.locks.request(RUNTIME_LOCK, { signal: this.#signal }, () => {});
    await inParallel(
      entries.filter(([, entry]) => entry.runtime),
      keep,
    );
    return { ...chosen, files, version };
  }

  /**
   * @param {string} path @param {Entry} entry @param {string} version
   * @param {(bytes: number) => void} onBytes
   * @returns {Promise<string>} Its key.
   */
  async #file(path, entry, version, onBytes) {
    let key = keyOf(path, entry);
    if (await this.#store.has(key)) {
      onBytes(entry.size);
      return key;
    }
    const signal = this.#signal;
    let file = await get(this.#root, path, { signal, onBytes });
    if (!(await isListed(entry, file.body))) {
      // The browser's cache goes by dates, and can miss a change.
      file = await get(this.#root, path, { signal, cache: "reload" });
      if (!(await isListed(entry, file.body))) {
        if (entry.mark || !path.endsWith(".html")) throw new Mismatch(path);
        // A host may rewrite any page. This one cannot be checked, so no later copy will reuse it.
        key += `-${version}`;
      }
    }
    await this.#store.put(key, new Response(file.body, { headers: file.headers }));
    return key;
  }
}

/** @param {Entry} entry @param {Blob} body */
async function isListed(entry, body) {
  if ((await sha256(await body.arrayBuffer())).startsWith(entry.sha256)) return true;
  return entry.mark !== undefined && (await body.text()).includes(entry.mark);
}

/**
 * After a failure it begins no more, and waits for those under way, so that none is stored late.
 * @template T @param {T[]} items @param {(item: T) => Promise<void>} task
 */
async function inParallel(items, task) {
  const queue = items.values();
  /** @type {unknown[]} */
  const errors = [];
  const work = async () => {
    for (const item of queue) {
      if (errors.length === 0) await task(item).catch((error) => errors.push(error));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  if (errors.length > 0) throw errors[0];
}
