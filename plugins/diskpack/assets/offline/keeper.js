// Makes, renews and removes a site's offline copy. It has no DOM. Each tab has one, and they take
// turns under a lock and tell each other what they are doing.

import { Download, fetchSummary, Mismatch } from "./download.js";
import { Store, select } from "./store.js";

/** @import { Summary } from "./download.js" */
/** @import { Copy } from "./store.js" */

/** @typedef {"insecure" | "unsupported" | "refused" | "other worker"} Obstacle */
/** @typedef {{kind: "full" | "mismatch" | "network" | "refused", path?: string}} Failure */
/** @typedef {{loaded: number, total: number}} Progress */

const WORKER = "diskpack-offline.js";
const PROGRESS_EVERY_MS = 100;

/** It emits `changed` whenever one of its fields has. */
export class Keeper extends EventTarget {
  /** Whether the copy has been compared with the site, if the site answers. */
  isChecked = false;
  /** @type {Obstacle | undefined} */
  obstacle;
  /** @type {Copy | undefined} */
  copy;
  /** @type {Summary | undefined} */
  summary;
  /** @type {Progress | undefined} Of a download in any tab. */
  progress;
  /** @type {Failure | undefined} Of the last download. */
  failure;

  #root;
  #store;
  #otherTabs;
  /** @type {AbortController | undefined} */
  #aborter;
  /** @type {Promise<void> | undefined} */
  #renewal;
  /** @type {Promise<void> | undefined} */
  #standingBy;
  #reportedAt = 0;

  /** @param {string} root The site's address. */
  constructor(root) {
    super();
    this.#root = root;
    this.#store = new Store(root);
    this.#otherTabs = new BroadcastChannel(this.#store.name);
    this.#otherTabs.onmessage = ({ data }) => this.#hear(data);
  }

  /** Whether this disk works with no network. @param {string} disk */
  has(disk) {
    return this.copy !== undefined && (!this.copy.disks || this.copy.asked.includes(disk));
  }

  /** Brings any copy up to date, and finishes a download that a closed page left. */
  renew() {
    this.#renewal ??= this.#inTurn(async () => {
      this.summary = await fetchSummary(this.#root).catch(() => undefined);
      const pending = await this.#store.pending();
      if (pending || (await this.#needsRenewal())) await this.#download(pending ?? []);
    }).finally(() => {
      this.#renewal = undefined;
    });
    return this.#renewal;
  }

  async #needsRenewal() {
    const { copy, summary } = this;
    if (!(copy && summary)) return false;
    const isSound = (await this.#store.isWhole(copy)) && (await this.#registration());
    return summary.version !== copy.version || !isSound;
  }

  /** Waits for another tab's download, and goes on with it if that tab is closed. */
  #standBy() {
    this.#standingBy ??= this.#inTurn(async () => {
      const pending = await this.#store.pending();
      if (pending) await this.#download(pending);
    }).finally(() => {
      this.#standingBy = undefined;
    });
  }

  /** @param {string} disk */
  keep(disk) {
    this.#set({ progress: { loaded: 0, total: 0 }, failure: undefined });
    this.#aborter ??= new AbortController();
    return this.#inTurn(() => this.#download([disk]));
  }

  /** Stops the download, in whichever tab it is. */
  cancel() {
    this.#aborter?.abort();
    this.#otherTabs.postMessage({ cancel: true });
  }

  /** Removes the copy, or only this disk if others of a large archive are kept. @param {string} disk */
  remove(disk) {
    this.failure = undefined;
    return this.#inTurn(async () => {
      const others = this.copy?.asked.filter((each) => each !== disk) ?? [];
      if (this.copy?.disks && others.length > 0)
        await this.#store.commit(select(this.copy, others));
      else await this.#store.remove();
    });
  }

  /** @param {Partial<Keeper>} fields */
  #set(fields) {
    Object.assign(this, fields);
    this.dispatchEvent(new Event("changed"));
  }

  /** @param {{cancel?: boolean, progress?: Progress, failure?: Failure}} news */
  async #hear({ cancel, progress, failure }) {
    if (cancel) {
      this.#aborter?.abort();
    } else if (progress) {
      this.#set({ progress, failure: undefined });
      this.#standBy();
    } else if (!this.#aborter) {
      this.#set({ copy: await this.#store.copy(), progress: undefined, failure });
    }
  }

  /** Afterwards, nothing is stored that no copy uses. @param {() => Promise<void>} task */
  async #inTurn(task) {
    try {
      this.obstacle = await this.#findObstacle();
      if (this.obstacle === "other worker") await this.#store.remove();
      if (this.obstacle) return;
      await navigator.locks.request(this.#store.name, async () => {
        const before = await this.#store.copy();
        this.copy = before;
        await task();
        if (!(await this.#store.tidy())) await (await this.#registration())?.unregister();
        this.copy = await this.#store.copy();
        if (this.#aborter || this.copy?.asked.length !== before?.asked.length) {
          this.#otherTabs.postMessage({ failure: this.failure });
        }
      });
    } catch {
      this.obstacle = "refused";
    } finally {
      this.#set({ isChecked: true, progress: undefined });
      this.#aborter = undefined;
    }
  }

  /** @returns {Promise<Obstacle | undefined>} */
  async #findObstacle() {
    if (!isSecureContext) return "insecure";
    if (!(navigator.serviceWorker && navigator.locks && globalThis.caches)) return "unsupported";
    const registration = await navigator.serviceWorker.getRegistration(this.#root);
    const script = (registration?.installing ?? registration?.waiting ?? registration?.active)
      ?.scriptURL;
    // Ours, for this site or for one around it, has nothing that this site's own would hide.
    return script && script !== registration?.scope + WORKER ? "other worker" : undefined;
  }

  async #registration() {
    const registration = await navigator.serviceWorker.getRegistration(this.#root);
    return registration?.scope === this.#root ? registration : undefined;
  }

  /** Any failure leaves the copy as it was. @param {string[]} added */
  async #download(added) {
    this.#aborter ??= new AbortController();
    const { signal } = this.#aborter;
    const asked = [...new Set([...(this.copy?.asked ?? []), ...added])];
    this.failure = undefined;
    this.#report(0, 0);
    try {
      await this.#store.begin(added);
      await this.#register();
      const report = this.#report.bind(this);
      const copy = await new Download(this.#root, this.#store, signal, report).run(asked);
      signal.throwIfAborted();
      // The publisher may have withdrawn all the disks that were kept.
      await (copy.asked.length > 0 ? this.#store.commit(copy) : this.#store.remove());
    } catch (error) {
      if (!signal.aborted) this.failure = failureOf(error);
    }
  }

  async #register() {
    const registration = await navigator.serviceWorker.register(this.#root + WORKER);
    const worker = registration.active ?? registration.waiting ?? registration.installing;
    while (worker?.state !== "activated") {
      if (!worker || worker.state === "redundant") throw new Error("The worker was not installed");
      await new Promise((changed) =>
        worker.addEventListener("statechange", changed, { once: true }),
      );
    }
  }

  /** @param {number} loaded @param {number} total */
  #report(loaded, total) {
    if (total > 0 && performance.now() - this.#reportedAt < PROGRESS_EVERY_MS) return;
    this.#reportedAt = performance.now();
    this.#set({ progress: { loaded, total } });
    this.#otherTabs.postMessage({ progress: this.progress });
  }
}

/** @param {unknown} error @returns {Failure} */
function failureOf(error) {
  if (error instanceof Mismatch) return { kind: "mismatch", path: error.message };
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return { kind: "full" };
  return { kind: ["SecurityError", "NotSupportedError"].includes(name) ? "refused" : "network" };
}
