// Fetches the runtime's files, unless they are kept, counts their bytes, and says in a reader's
// words what went wrong.

import { translated } from "../common/words.js";
import { isSound } from "./kept.js";

/** @import { KeptRuntime, RuntimeFile } from "./kept.js" */

const SILENCE_MS = 60_000;

/** A failure to show a reader. Babel extracts its template, and the page translates its `data`. */
export class LoadError extends Error {
  /** @param {string} template @param {Record<string, string>} values @param {unknown} [cause] */
  constructor(template, values = {}, cause = undefined) {
    super(translated({ template, values }), { cause });
    this.data = { template, values };
  }
}

/**
 * @param {URL} url
 * @param {string} name
 * @param {RequestInit} [options]
 */
async function request(url, name, options) {
  const response = await fetch(url, options).catch((cause) => {
    throw new LoadError(
      "The emulator's file %(name)s could not be downloaded. Check your connection and try again.",
      { name },
      cause,
    );
  });
  if (response.status === 404) {
    throw new LoadError(
      "The emulator's file %(name)s is missing from this site. Reload the page. If it happens again, tell the site's publisher.",
      { name },
    );
  }
  if (!response.ok) {
    throw new LoadError(
      "The emulator's file %(name)s could not be downloaded: the site answered with error %(status)s. Try again. If it happens again, tell the site's publisher.",
      { name, status: String(response.status) },
    );
  }
  return response;
}

/**
 * @param {string} name
 * @param {unknown} [cause]
 */
function damaged(name, cause) {
  return new LoadError(
    "The emulator's file %(name)s arrived cut off or damaged. Try again. If it happens again, tell the site's publisher.",
    { name },
    cause,
  );
}

/**
 * Nothing, if the site's policy forbids scripts from `blob:`.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function importBytes(bytes) {
  const url = URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));
  return import(url).catch(() => undefined).finally(() => URL.revokeObjectURL(url));
}

/** The downloads of one start. */
export class Downloads {
  #manifestUrl;
  #onProgress;
  #kept;
  /** @type {RuntimeFile[]} */
  #files = [];
  /** @type {Map<RuntimeFile, () => Promise<Blob>>} */
  #fresh = new Map();
  #loaded = 0;
  #total = 0;
  #aborter = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #silence;
  /** @type {(error: LoadError) => void} */
  #fail = () => {};
  #onWasmArrived = () => {};

  /** @type {Promise<void>} Resolves at the WebAssembly's last byte, before it is compiled. */
  wasmArrived = new Promise((resolve) => {
    this.#onWasmArrived = resolve;
  });

  /**
   * Rejects when a download breaks or all fall silent. A broken stream's reader is told too, but
   * the browser may pass that on in words of its own.
   * @type {Promise<never>}
   */
  failure = new Promise((_, reject) => {
    this.#fail = reject;
  });

  /**
   * @param {URL} manifestUrl
   * @param {KeptRuntime} kept
   * @param {(loaded: number, total: number) => void} onProgress
   */
  constructor(manifestUrl, kept, onProgress) {
    this.#manifestUrl = manifestUrl;
    this.#onProgress = onProgress;
    this.#kept = kept;
  }

  /** @param {RuntimeFile} file */
  #url(file) {
    return new URL(file.name, this.#manifestUrl);
  }

  /** @param {number} bytes */
  #count(bytes) {
    if (this.#aborter.signal.aborted) return;
    this.#loaded += bytes;
    this.#onProgress(Math.min(this.#loaded, this.#total), this.#total);
    this.#awaitMore();
  }

  #awaitMore() {
    clearTimeout(this.#silence);
    const stalled = () =>
      this.#fail(new LoadError("The download stalled. Check your connection and try again."));
    this.#silence = setTimeout(stalled, SILENCE_MS);
  }

  /** @returns {Promise<{files: Record<string, RuntimeFile>, lock: import("pyodide").Lockfile}>} */
  async manifest() {
    const name = this.#manifestUrl.pathname.replace(/.*\//, "");
    this.#awaitMore();
    const response = await request(this.#manifestUrl, name, {
      cache: "no-cache", // so that a damaged copy does not last
      signal: this.#aborter.signal,
    });
    const manifest = await response.json().catch((cause) => {
      throw damaged(name, cause);
    });
    this.#files = Object.values(manifest.files);
    for (const file of this.#files) this.#total += file.size;
    this.#count(0);
    return manifest;
  }

  /**
   * The file as it arrives. Sizes come from the manifest, as a host that compresses gives none.
   * @param {RuntimeFile} file
   * @param {() => void} [onEnd]
   */
  async #stream(file, onEnd) {
    const { name } = file;
    const response = await request(this.#url(file), name, { signal: this.#aborter.signal });
    const reader = response.body?.getReader();
    /** @type {Uint8Array<ArrayBuffer>[]} */
    const chunks = [];
    this.#fresh.set(file, async () => new Blob(chunks));
    let received = 0;
    return new ReadableStream({
      pull: async (controller) => {
        const chunk = await reader?.read().catch(() => undefined);
        if (chunk?.value) {
          received += chunk.value.length;
          this.#count(chunk.value.length);
          chunks.push(chunk.value);
          controller.enqueue(chunk.value);
        } else if (received === file.size) {
          controller.close();
          onEnd?.();
        } else {
          this.#fail(damaged(name));
          controller.error(damaged(name));
        }
      },
    });
  }

  /** @param {RuntimeFile} file */
  async #readKept(file) {
    const bytes = await this.#kept.bytes(file);
    if (bytes) this.#count(file.size);
    return bytes;
  }

  /** @param {RuntimeFile} file @param {Promise<void>} [turn] What a download of it waits for. */
  async bytes(file, turn) {
    const kept = await this.#readKept(file);
    if (kept) return kept;
    await turn;
    return this.#download(file);
  }

  /** @param {RuntimeFile} file */
  async #download(file) {
    const bytes = new Uint8Array(await new Response(await this.#stream(file)).arrayBuffer());
    if (!(await isSound(file, bytes))) throw damaged(file.name);
    return bytes;
  }

  /**
   * Compiles while it downloads, whatever type the host gives the file.
   * @param {RuntimeFile} file
   */
  async wasm(file) {
    const kept = await this.#readKept(file);
    if (kept) {
      this.#onWasmArrived();
      return WebAssembly.compile(kept);
    }
    const headers = { "Content-Type": "application/wasm" };
    try {
      return await WebAssembly.compileStreaming(
        new Response(await this.#stream(file, this.#onWasmArrived), { headers }),
      );
    } catch (error) {
      return this.#explain(file, error);
    }
  }

  /** @param {RuntimeFile} file */
  async module(file) {
    const kept = await this.#kept.bytes(file);
    // An import does not give its bytes, so they are asked for again, from the HTTP cache if it can.
    if (!kept)
      this.#fresh.set(file, async () => (await request(this.#url(file), file.name)).blob());
    try {
      const module = (kept && (await importBytes(kept))) ?? (await import(this.#url(file).href));
      // A file cut off between two statements still imports, but its exports come last.
      if (Object.keys(module).length === 0) throw new Error(`${file.name} exports nothing`);
      this.#count(file.size);
      return module;
    } catch (error) {
      return this.#explain(file, error);
    }
  }

  /**
   * A compiler's error does not tell a bad file from an old browser. Fetching the file again does.
   * @param {RuntimeFile} file
   * @param {unknown} error
   * @returns {Promise<never>}
   */
  async #explain(file, error) {
    if (!(error instanceof LoadError)) await this.#download(file);
    throw error;
  }

  /** Keeps what was downloaded for the next visit. */
  async keep() {
    await this.#kept.keep(this.#files, this.#fresh);
    this.#fresh.clear();
  }

  /** Drops whatever is still on its way. */
  stop() {
    clearTimeout(this.#silence);
    this.#aborter.abort();
  }
}
