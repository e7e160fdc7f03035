/** A player's or an example's view of its machine in the worker: its state, and the controls that change it. */

/** @import { Frame, Kept, Launch, State } from "./protocol.js" */

/**
 * @typedef {object} Observer
 * @property {(state: State, error?: Error) => void} state
 * @property {(loaded: number, total: number) => void} progress
 * @property {(frame: Frame) => void} frame
 * @property {() => void} [ending] The run is about to be dropped: the last chance to `keep` it.
 */

/**
 * @typedef {"type" | "press" | "take_over" | "halt" | "step" | "resume" | "reset" | "run"
 *   | "insert" | "speed" | "breakpoints"} Control
 */

export class Machine {
  /** @type {State} */
  state = "idle";
  /** @type {Frame | undefined} The latest frame of this run. */
  latest;
  /** Counts starts and stops, so that a start that was overtaken can tell. */
  runs = 0;
  #connection;
  #manifestUrl;
  #observer;
  /** @type {[Control, ...unknown[]][] | undefined} Controls held back until the machine exists. */
  #held;
  #startRequest = Infinity;
  #controlRequest = 0;

  /**
   * @param {import("./connection.js").Connection} connection @param {string} manifestUrl
   * @param {Observer} observer @param {string} slot Machines in different slots run side by side.
   */
  constructor(connection, manifestUrl, observer, slot = "player") {
    this.slot = slot;
    this.#connection = connection;
    this.#manifestUrl = manifestUrl;
    this.#observer = observer;
  }

  /** Whether it has been started and has not since stopped. */
  get on() {
    return this.state !== "idle" && this.state !== "failed";
  }

  /** Whether Python is up, perhaps from an earlier page. */
  get booted() {
    return this.#connection.booted;
  }

  boot() {
    return this.#connection.boot(this.#manifestUrl);
  }

  /** Make a request that needs Python but no machine. @param {string} name @param {unknown[]} values */
  async ask(name, ...values) {
    await this.boot();
    return this.#connection.request(name, ...values);
  }

  /**
   * Start another run. The runtime loads while the launch is being made.
   * @param {() => Promise<Launch>} launch
   * @returns {Promise<boolean | undefined>} Whether an Undo had to leave the disk as it is.
   */
  async start(launch) {
    this.#observer.ending?.();
    const attempt = this.#forget();
    const held = this.#held ?? [];
    this.#held = held;
    this.#enter("loading");
    this.#connection.claim(this);
    try {
      const [ready] = await Promise.all([launch(), this.boot()]);
      if (attempt !== this.runs) return;
      const started = this.#connection.request("start", this.slot, ready);
      this.#startRequest = this.#connection.lastRequest;
      this.#held = undefined;
      for (const control of held) this.control(...control);
      return await started;
    } catch (error) {
      if (attempt === this.runs) this.lost(/** @type {Error} */ (error));
    }
  }

  /** The game as it stands, if there is one. @returns {Promise<Kept | undefined>} */
  async keep() {
    return this.latest && this.#connection.request("keep", this.slot).catch(() => undefined);
  }

  stop() {
    this.#observer.ending?.();
    this.lost();
  }

  /** @param {Control} name @param {unknown[]} values */
  control(name, ...values) {
    if (this.#held) {
      this.#held.push([name, ...values]);
    } else if (this.on) {
      this.query(name, ...values).catch((error) => this.lost(error));
      this.#controlRequest = this.#connection.lastRequest;
      if (this.#endsWait(name, values[0])) this.#enter("running");
    }
  }

  /** Ask the running game. @param {Control | "in_memory" | "playthrough"} name @param {unknown[]} values */
  query(name, ...values) {
    return this.#connection.request("control", this.slot, name, ...values);
  }

  /** @param {number} loaded @param {number} total */
  progress(loaded, total) {
    this.#observer.progress(loaded, total);
  }

  /** @param {Frame} frame @param {number} after */
  frame(frame, after) {
    if (after < this.#startRequest) return;
    this.latest = frame;
    this.#observer.frame(frame);
    // A frame from before the last control would say that the machine still waits for it.
    if (after >= this.#controlRequest) this.#enter(frame.state);
  }

  /** @param {Error} [error] */
  lost(error) {
    this.#forget();
    this.#held = undefined;
    this.#connection.release(this);
    this.#enter(error ? "failed" : "idle", error);
  }

  /** @param {Control} name @param {unknown} value */
  #endsWait(name, value) {
    if (["speed", "insert", "breakpoints"].includes(name) || this.state === "loading") return false;
    if (this.state === "key") return true;
    if (name === "type") return String(value).includes("\n");
    return name !== "press" || typeof value === "number";
  }

  #forget() {
    this.latest = undefined;
    this.#startRequest = Infinity;
    return ++this.runs;
  }

  /** @param {State} state @param {Error} [error] */
  #enter(state, error) {
    if (state === this.state) return;
    this.state = state;
    this.#observer.state(state, error);
  }
}
