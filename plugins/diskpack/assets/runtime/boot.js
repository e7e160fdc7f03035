// Starts Pyodide in a module worker, from the files that the build lists in its manifest.

import { Downloads, LoadError } from "./download.js";
import { KeptRuntime, RUNTIME_LOCK } from "./kept.js";

const MODULES_PATH = "/lib/diskpack.zip";
// Never requested: `withParts` answers for everything under it.
const PARTS_URL = "diskpack://parts/";
// The first screen comes first.
const KEEP_AFTER_MS = 1000;
// Only a policy makes a browser refuse this.
const EMPTY_MODULE = new TextEncoder().encode("\0asm\x01\0\0\0");

/**
 * Resolves to a Pyodide in which `iskra` and `diskpack.bridge` can be imported, or rejects with an
 * Error whose message tells a reader what to do. To try again, start a new worker: a browser
 * remembers an import that failed.
 * @param {string} manifestUrl
 * @param {(loaded: number, total: number) => void} onProgress in bytes
 * @returns {Promise<import("pyodide").PyodideAPI>}
 */
export async function bootPython(manifestUrl, onProgress) {
  checkWebAssembly();
  const kept = new KeptRuntime(manifestUrl);
  const downloads = new Downloads(new URL(manifestUrl, location.href), kept, onProgress);
  let unlock = () => {};
  const done = new Promise((resolve) => {
    unlock = () => resolve(undefined);
  });
  navigator.locks?.request(RUNTIME_LOCK, { mode: "shared" }, () => done).catch(() => {});
  try {
    const python = await Promise.race([downloads.failure, start(downloads)]).finally(() =>
      downloads.stop(),
    );
    setTimeout(() => downloads.keep().finally(unlock), KEEP_AFTER_MS);
    return python;
  } catch (cause) {
    unlock();
    if (cause instanceof LoadError) throw cause;
    const detail = cause instanceof Error ? ` (${cause.message.split("\n")[0]})` : "";
    throw new LoadError(
      "The emulator could not start%(detail)s. Close other tabs and try again, or use an up-to-date browser.",
      { detail },
      cause,
    );
  }
}

function checkWebAssembly() {
  if (typeof WebAssembly === "undefined") {
    throw new LoadError("The emulator needs WebAssembly. Turn it on, or use another browser.");
  }
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch (cause) {
    throw new LoadError(
      "This site's Content-Security-Policy forbids WebAssembly, which the emulator needs. Tell the site's publisher to add 'wasm-unsafe-eval' to its script-src.",
      {},
      cause,
    );
  }
}

/**
 * Each step begins as soon as it has its own files. Our modules are needed last, so they leave the
 * link to the WebAssembly, and then arrive while Python starts.
 * @param {Downloads} downloads
 */
async function start(downloads) {
  const { files, lock } = await downloads.manifest();
  const wasm = downloads.wasm(files.wasm);
  const library = downloads.bytes(files.library).then(gunzip);
  const scripts = Promise.all([downloads.module(files.loader), downloads.module(files.glue)]);
  const [python, modules] = await Promise.all([
    scripts.then(([loader, glue]) => {
      /** @type {typeof import("pyodide")} */
      const { loadPyodide } = loader;
      return withParts(wasm, library, () =>
        loadPyodide({
          createPyodideModule: glue.default,
          indexURL: PARTS_URL,
          lockFileContents: lock,
        }),
      );
    }),
    downloads.bytes(files.modules, downloads.wasmArrived).then(gunzip),
    wasm,
    library,
  ]);
  python.FS.writeFile(MODULES_PATH, modules);
  python.pyimport("sys").path.insert(1, MODULES_PATH);
  return python;
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
async function gunzip(bytes) {
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * Pyodide's loader insists on fetching the library and the WebAssembly itself, reports no progress,
 * and waits for ever if they are bad. So while it runs, the two calls that it makes get our copies.
 * @template T
 * @param {Promise<WebAssembly.Module>} wasm
 * @param {Promise<Uint8Array<ArrayBuffer>>} library
 * @param {() => Promise<T>} load
 * @returns {Promise<T>}
 */
async function withParts(wasm, library, load) {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((resolve, reject) => {
      globalThis.fetch = async (url, options) => {
        if (!String(url).startsWith(PARTS_URL)) return fetch(url, options);
        return new Response(String(url).endsWith(".zip") ? await library : null);
      };
      WebAssembly.instantiateStreaming = (_, imports) => {
        const instantiating = wasm.then(async (module) => ({
          module,
          instance: await WebAssembly.instantiate(module, imports),
        }));
        instantiating.catch(reject);
        return instantiating;
      };
      load().then(resolve, reject);
    });
  } finally {
    globalThis.fetch = fetch;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}
