/** Stores the game as it is played, and gives it back: on a later visit, or for Undo. */

import { Game } from "../shelf/games.js";

/** @import { Frame } from "../engine/protocol.js" */

// A snapshot holds the worker up, and would delay the echo of a key. So none is taken between the
// keys of a line until the typing pauses, and otherwise no oftener than these.
const TYPING_MS = 400;
const WAITING_MS = 60;
const RUNNING_MS = 400;

/**
 * @typedef {object} Context What a game is stored with.
 * @property {() => string} item The id of the disk in drive F. A conflict copy takes the game along.
 * @property {() => string | undefined} edition Of the program that is running. See `Game`.
 * @property {(game: Game) => void} saved
 */

export class Autosave {
  /** @type {Game | undefined} The game of the run that is on. */
  #game;
  /** What goes with the latest frame. By the time that it is stored, the page may have moved on. */
  #latest = { key: "", state: "", edition: /** @type {string | undefined} */ (undefined) };
  #seed = "";
  /** @type {Promise<unknown>} Settles when all that the machine has given is in `#game`. */
  settled = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isDue = false;
  #savedAt = 0;
  #machine;
  #database;
  #program;
  #context;

  /**
   * @param {import("../engine/machine.js").Machine} machine
   * @param {import("../shelf/database.js").Database} database
   * @param {string} program The page's. @param {Context} context
   */
  constructor(machine, database, program, context) {
    this.#machine = machine;
    this.#database = database;
    this.#program = program;
    this.#context = context;
  }

  /** The stored game, to look at. @param {string} seed The address's. */
  async peek(seed) {
    await this.settled;
    return new Game(this.#database, this.#keyOf(seed)).read(false);
  }

  /**
   * The game to play.
   * @param {string} seed
   * @param {boolean} isOn Whether it is being played. If not, another tab may have been ahead.
   */
  open(seed, isOn) {
    this.#savedAt = performance.now(); // the first screen should not wait for a snapshot
    const opened = this.settled.then(async () => {
      const key = this.#keyOf(seed);
      if (isOn && this.#game && key === this.#latest.key) return this.#game;
      this.#game = await new Game(this.#database, key).read(true);
      this.#latest.key = key;
      this.#seed = seed;
      return this.#game;
    });
    this.settled = opened.catch(() => {});
    return opened;
  }

  /** @param {Frame} frame */
  notice({ state, finished }) {
    const isTyping = state !== "running" && state === this.#latest.state && !finished.length;
    const gap = state === "running" ? RUNNING_MS : WAITING_MS;
    const delay = isTyping ? TYPING_MS : this.#savedAt + gap - performance.now();
    this.#latest = { key: this.#keyOf(this.#seed), state, edition: this.#context.edition() };
    this.#isDue = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), Math.max(0, delay));
  }

  /** Store the game now, with whatever the machine has been given since its last frame. */
  save() {
    const [game, { key, edition }] = [this.#game, this.#latest];
    clearTimeout(this.#timer);
    if (!game || !(this.#isDue || this.#machine.state === "running")) return;
    this.#isDue = false;
    this.#savedAt = performance.now();
    this.settled = Promise.all([this.#machine.keep(), this.settled]).then(([kept]) => {
      if (kept) game.keep(kept, key, edition).then(() => this.#context.saved(game));
    });
  }

  /** @param {string} seed */
  #keyOf(seed) {
    const parts = [this.#program, seed].map(encodeURIComponent);
    return `${this.#context.item()}/${parts.join("?")}`;
  }
}
