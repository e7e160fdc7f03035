/** Stores the game as it is played, and gives it back: on a later visit, or for Undo. */

import { databaseOf } from "./shelf/database.js";
import { Game } from "./shelf/games.js";

/** @import { Frame } from "./engine/protocol.js" */

// A snapshot holds the worker up, so it is taken once a frame is shown, and no oftener than this.
const WAITING_MS = 60;
const RUNNING_MS = 400;

const seedAsked = () => new URLSearchParams(location.search).get("seed") ?? "";

export class Keeper {
  /** @type {Game | undefined} The game of the run that is on. */
  #game;
  /** The key that the run's game goes under. */
  #key = "";
  /** The address may be the next page's by the time of the last frame. */
  #seed = "";
  /** @type {Promise<unknown>} Settles when all that the machine has given is in `#game`. */
  #settled = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #isDue = false;
  #keptAt = 0;
  #machine;
  #database;
  #program;
  #drive;
  #changed;

  /**
   * @param {import("./engine/machine.js").Machine} machine
   * @param {import("./shelf/published.js").Published} published
   * @param {{item: string}} drive
   * @param {(canUndo: boolean) => void} changed
   */
  constructor(machine, published, drive, changed) {
    this.#machine = machine;
    this.#database = databaseOf(published.sitePath);
    this.#program = published.program ?? "";
    this.#drive = drive;
    this.#changed = changed;
  }

  /** Settles once the database has been given all that the machine was asked for. */
  async settle() {
    await this.#settled;
  }

  /** The stored game, to look at. */
  async peek() {
    await this.#settled;
    const game = new Game(this.#database, this.#keyOf(seedAsked()));
    await game.read(false);
    return game;
  }

  /**
   * The game to play.
   * @param {boolean} isOn Whether it is being played. If not, another tab may have been ahead.
   */
  open(isOn) {
    const opened = this.#settled.then(async () => {
      const key = this.#keyOf(seedAsked());
      if (isOn && this.#game && key === this.#key) return this.#game;
      const game = new Game(this.#database, key);
      await game.read(true);
      this.#key = key;
      this.#seed = seedAsked();
      this.#game = game;
      return game;
    });
    this.#settled = opened.catch(() => {});
    return opened;
  }

  /** @param {Frame} frame */
  notice({ state }) {
    this.#isDue = true;
    this.#key = this.#keyOf(this.#seed);
    const gap = state === "running" ? RUNNING_MS : WAITING_MS;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.keep(), this.#keptAt + gap - performance.now());
  }

  /** Store the game now, unless it is as it was. */
  keep() {
    const [game, key] = [this.#game, this.#key];
    clearTimeout(this.#timer);
    if (!this.#isDue || !game) return;
    this.#isDue = false;
    this.#keptAt = performance.now();
    this.#settled = Promise.all([this.#machine.keep(), this.#settled]).then(([kept]) => {
      if (!kept) return;
      game.keep(kept, key);
      if (this.#machine.on) this.#changed(game.hasPast);
    });
  }

  /** Store the game, with whatever the machine has been given since its last frame. */
  keepAll() {
    this.#isDue ||= this.#machine.state === "running";
    this.keep();
  }

  /** @param {string} seed */
  #keyOf(seed) {
    return `${this.#drive.item}/${encodeURIComponent(this.#program)}?${encodeURIComponent(seed)}`;
  }
}
