// A host and a browser's storage in memory, with the real keeper and service worker between them.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { Keeper } from "../../plugins/diskpack/assets/offline/keeper.js";

const WORKER = new URL("../../plugins/diskpack/assets/offline/worker.js", import.meta.url);
export const ROOT = "https://example.org/site/";

export const hash = (text) => createHash("sha256").update(text).digest("hex");

/** A site's files with their list, as `site/offline/inventory.py` makes it. */
export function built(texts, division = {}) {
  const entry = (path, text) => ({
    size: text.length,
    sha256: path.endsWith(".wasm") ? hash(text) : hash(text).slice(0, 16),
    runtime: path.endsWith(".wasm") || undefined,
    mark: text.match(/mark-\w+/)?.[0],
  });
  const files = Object.fromEntries(Object.entries(texts).map((each) => [each[0], entry(...each)]));
  const notKept = "<!--base-->Not kept<!--disks-->";
  const list = JSON.stringify({ format: 1, files, notKept, ...division });
  const version = hash(list).slice(0, 16);
  const summary = JSON.stringify({ format: 1, version, list: `${version}.json`, size: 1 });
  return { ...texts, [`${version}.json`]: list, "diskpack-offline.json": summary };
}

/** It replaces the globals that the keeper uses. */
export class Origin {
  /** By cache, then by address. */
  stored = new Map();
  /** Scripts, by scope. */
  workers = new Map();
  requests = [];
  /** Is given each path, and may throw, hang, or give a text to send instead. */
  intercept = () => {};
  isFull = false;
  /** The worker's clock. */
  hours = 1;

  constructor(files) {
    this.files = files;
    const turns = new Map();
    const request = (name, ...rest) => {
      const turn = (turns.get(name) ?? Promise.resolve()).then(rest.at(-1));
      turns.set(name, Promise.allSettled([turn]));
      return turn;
    };
    const serviceWorker = {
      getRegistration: async (url) => this.#registration(url),
      register: async (script) => {
        this.workers.set(new URL(".", script).href, script);
        return this.#registration(script);
      },
    };
    const value = { serviceWorker, locks: { request } };
    Object.defineProperty(globalThis, "navigator", { value, configurable: true });
    Object.assign(globalThis, {
      isSecureContext: true,
      caches: this.#caches(),
      fetch: (request, options) => this.#fetch(request.url ?? request, options),
      BroadcastChannel: class {
        postMessage() {}
      },
    });
  }

  disconnect() {
    this.intercept = () => Promise.reject(new TypeError("Failed to fetch"));
  }

  /** The keeper of a newly loaded page, once it has renewed any copy. */
  async page(root = ROOT) {
    const keeper = new Keeper(root);
    await keeper.renew();
    return keeper;
  }

  /** All that is stored, as one text. */
  get everything() {
    return [...this.stored.values()]
      .flatMap((cache) => [...cache.values()].map(({ text }) => text))
      .join();
  }

  /** Loads a page. Each request goes to a newly started worker, whose time passes at once. */
  async open(path) {
    const id = crypto.randomUUID();
    const response = await this.#ask(path, "navigate", { resultingClientId: id });
    const get = async (file) => {
      const answer = await this.#ask(file, "cors", { clientId: id }).catch(Response.error);
      return answer.type === "error" ? "refused" : answer.text();
    };
    return { response, text: await response.text(), get };
  }

  #ask(path, mode, ids) {
    const listeners = {};
    runInNewContext(readFileSync(WORKER, "utf8"), {
      ...{ URL, Response, Headers, AbortController, caches, fetch, clearTimeout },
      Date: { now: () => this.hours * 3_600_000 },
      setTimeout: (task) => this.hangs && setTimeout(task),
      registration: this.#registration(ROOT),
      clients: { get: async () => undefined },
      addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
    });
    const request = { url: new URL(path, ROOT).href, method: "GET", mode, headers: new Headers() };
    return new Promise((respondWith) => listeners.fetch({ request, respondWith, ...ids }));
  }

  #registration(url) {
    const scope = [...this.workers.keys()].sort().findLast((each) => url.startsWith(each));
    const active = { scriptURL: this.workers.get(scope), state: "activated" };
    return scope && { scope, active, unregister: async () => this.workers.delete(scope) };
  }

  async #fetch(url, { signal } = {}) {
    const path = decodeURIComponent(new URL(url).pathname).replace("/site/", "");
    this.requests.push(path);
    if (this.hangs) await new Promise((aborted) => signal.addEventListener("abort", aborted));
    const text =
      (await this.intercept(path)) ?? this.files[path] ?? this.files[`${path}index.html`];
    signal?.throwIfAborted();
    return new Response(text ?? "Not found", { status: text === undefined ? 404 : 200 });
  }

  #caches() {
    const { stored } = this;
    return {
      has: async (name) => stored.has(name),
      delete: async (name) => stored.delete(name),
      match: async (url, { cacheName } = {}) => {
        const names = cacheName ? [cacheName] : [...stored.keys()];
        const found = names.map((name) => stored.get(name)?.get(url)).find(Boolean);
        return found && new Response(found.text, found);
      },
      open: async (name) => {
        const cache = stored.get(name) ?? stored.set(name, new Map()).get(name);
        return {
          keys: async () => [...cache.keys()].map((url) => ({ url })),
          delete: async (url) => cache.delete(String(url)),
          put: async (url, response) => {
            if (this.isFull) throw new DOMException("Full", "QuotaExceededError");
            const headers = Object.fromEntries(response.headers);
            cache.set(String(url), { text: await response.text(), headers });
          },
        };
      },
    };
  }
}
