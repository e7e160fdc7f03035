/** The page's end of the worker. There is one for the whole visit, so a second game starts at once. */

import { _, N_, translated } from "../../common/words.js";

/** @import { Fault, Frame, FromWorker, ToWorker } from "./protocol.js" */

/**
 * @typedef {object} Listener Whoever has one of the worker's machines.
 * @property {string} slot Which one.
 * @property {(loaded: number, total: number) => void} progress
 * @property {(frame: Frame, after: number) => void} frame
 * @property {(error?: Error) => void} lost The worker failed, or another listener took the slot.
 */

/** @typedef {{resolve: (value?: any) => void, reject: (error: Error) => void}} Settlers */

// A healthy worker replies within milliseconds; the longest source takes it a few seconds.
const PATIENCE_SECONDS = 15;
const BOOT = 0;
const UNLOADED = N_(
  "The player's files could not be loaded. Check your connection, then try again. If this keeps happening, the site is missing a file: tell its publisher.",
);

/** The machine's own "no" to a source or a disk. The worker is still well. */
export class Refusal extends Error {
  /** @param {string} message @param {Fault[]} faults */
  constructor(message, faults) {
    super(message);
    this.faults = faults;
  }
}

/** @param {string} cause */
function crash(cause) {
  const lastLine = cause.trim().split("\n").at(-1);
  return new Error(
    _("The machine crashed (%(cause)s). Try again to start a fresh one.", { cause: lastLine }),
  );
}

export class Connection {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<void> | undefined} */
  #boot;
  /** @type {Map<number, Settlers>} */
  #awaited = new Map();
  /** @type {Map<string, Listener>} */
  #listeners = new Map();
  /** @type {[loaded: number, total: number]} */
  #progress = [0, 0];
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #watchdog;
  lastRequest = BOOT;
  #isHidden = false;
  #startWorker;
  #afterPaint;

  /** @param {() => Worker} startWorker @param {(task: () => void) => void} afterPaint */
  constructor(startWorker, afterPaint) {
    this.#startWorker = startWorker;
    this.#afterPaint = afterPaint;
  }

  get booted() {
    return this.#boot !== undefined && !this.#awaited.has(BOOT);
  }

  /** Start the worker, unless it has been started. @param {string} manifestUrl */
  boot(manifestUrl) {
    this.#boot ??= new Promise((resolve, reject) => {
      this.#awaited.set(BOOT, { resolve, reject });
      this.#worker = this.#startWorker();
      this.#worker.onmessage = (event) => this.#receive(event.data);
      // A script that never loaded gives a bare event, with no message.
      this.#worker.onerror = ({ message }) =>
        this.#fail(this.booted ? crash(message ?? _("no cause given")) : new Error(_(UNLOADED)));
      this.#send({ type: "boot", manifestUrl });
      this.setHidden(this.#isHidden);
    });
    return this.#boot;
  }

  /**
   * Call one of the requests of `diskpack.bridge.Host`. The worker must have booted.
   * @param {string} name @param {unknown[]} values
   * @returns {Promise<any>}
   */
  request(name, ...values) {
    const id = ++this.lastRequest;
    return new Promise((resolve, reject) => {
      this.#awaited.set(id, { resolve, reject });
      this.#send({ type: "request", id, name, values });
      this.#watch();
    });
  }

  /** @param {Listener} listener */
  claim(listener) {
    const holder = this.#listeners.get(listener.slot);
    if (holder !== listener) holder?.lost();
    this.#listeners.set(listener.slot, listener);
    listener.progress(...this.#progress);
  }

  /** Free the slot's machine, if it is this listener's. @param {Listener} listener */
  release(listener) {
    if (this.#listeners.get(listener.slot) !== listener) return;
    this.#listeners.delete(listener.slot);
    if (this.booted) this.request("stop", listener.slot).catch(() => {});
  }

  /** The machines rest while their tab is hidden. @param {boolean} hidden */
  setHidden(hidden) {
    this.#isHidden = hidden;
    this.#send({ type: "visibility", hidden });
  }

  /** @param {ToWorker} message */
  #send(message) {
    this.#worker?.postMessage(message);
  }

  /** @param {FromWorker} message */
  #receive(message) {
    switch (message.type) {
      case "progress":
        this.#progress = [message.loaded, message.total];
        for (const listener of this.#listeners.values()) listener.progress(...this.#progress);
        return;
      case "booted":
        return this.#settle(BOOT)?.resolve();
      case "reply": {
        const { id, value, refusal, faults = [] } = message;
        const settlers = this.#settle(id);
        if (!refusal) return settlers?.resolve(value);
        return settlers?.reject(new Refusal(translated(refusal), faults));
      }
      case "frames":
        this.#afterPaint(() => this.#send({ type: "drawn" }));
        for (const [slot, frame] of Object.entries(message.frames)) {
          this.#listeners.get(slot)?.frame(frame, message.after);
        }
        return;
      case "unbootable":
        return this.#fail(new Error(translated(message.message)));
      case "crashed":
        return this.#fail(crash(message.message));
    }
  }

  /** @param {number} id */
  #settle(id) {
    const settlers = this.#awaited.get(id);
    this.#awaited.delete(id);
    this.#unwatch();
    if (this.#awaited.size) this.#watch();
    return settlers;
  }

  /** A worker that the browser has ended says nothing, so silence has to be noticed. */
  #watch() {
    // Ticks are counted, not the clock read, so that a laptop's sleep is not taken for silence.
    let silent = 0;
    this.#watchdog ??= setInterval(() => {
      if (++silent >= PATIENCE_SECONDS) this.#fail(crash(_("it stopped answering")));
    }, 1000);
  }

  #unwatch() {
    clearInterval(this.#watchdog);
    this.#watchdog = undefined;
  }

  /** @param {Error} error */
  #fail(error) {
    this.#unwatch();
    this.#worker?.terminate();
    this.#worker = this.#boot = undefined;
    this.#progress = [0, 0];
    for (const { reject } of this.#awaited.values()) reject(error);
    this.#awaited.clear();
    for (const listener of [...this.#listeners.values()]) listener.lost(error);
  }
}

export const connection = new Connection(
  () => new Worker(new URL("worker.js", import.meta.url), { type: "module" }),
  (task) => requestAnimationFrame(task),
);
