/**
 * A game as it is stored: where it was left, and the moments that Undo goes back to.
 *
 * Each moment is stored once, beside a record that lists them. A save puts the whole game in order
 * in one transaction, so of two tabs on one game the one that was played last is what is stored.
 */

import { randomId } from "./ids.js";

/** @import { Kept, Mark, Moment, Still } from "../engine/protocol.js" */
/** @typedef {{format: number, now: Moment, still?: Still, mark?: Mark, edition?: string, past: string[]}} Stored */

const FORMAT = 1;
const MOST_MOMENTS = 128;

/** @param {any} stored @returns {stored is Stored} */
function isReadable(stored) {
  if (stored?.format !== FORMAT || !(stored.now?.snapshot instanceof Uint8Array)) return false;
  const { still, past } = stored;
  return [past, ...(still ? [still.rows, still.inverse, still.subtitles] : [])].every(
    Array.isArray,
  );
}

export class Game {
  /** @type {Moment | undefined} */
  now;
  /** @type {Still | undefined} The screen as it was left, unless the game is over. */
  still;
  /** @type {Mark | undefined} */
  mark;
  /** @type {string | undefined} Names the text that its program had, where that is known. */
  edition;
  isDamaged = false;
  hasPast = false;
  /** @type {[id: string, moment: Moment][]} */
  #past = [];
  #database;
  #key;

  /** @param {import("./database.js").Database} database @param {string} key */
  constructor(database, key) {
    this.#database = database;
    this.#key = key;
  }

  /** @param {boolean} withPast It is large, and only a game that is played needs it. */
  read(withPast) {
    return this.#database.transact(["games"], async (transaction) => {
      const stored = await transaction.get("games", this.#key);
      this.isDamaged = stored !== undefined && !isReadable(stored);
      const { now, still, mark, edition, past = [] } = isReadable(stored) ? stored : {};
      Object.assign(this, { now, still, mark, edition, hasPast: past.length > 0 });
      this.#past = [];
      for (const id of withPast ? past : []) {
        const moment = await transaction.get("games", `${this.#key}/${id}`);
        if (moment) this.#past.push([id, moment]);
      }
      return this;
    });
  }

  /** @param {Kept} kept @param {string} key @param {string} [edition] */
  keep({ now, past, mark, still, isOver }, key, edition) {
    this.#key = key;
    this.edition = edition;
    this.#remember(past);
    Object.assign(this, { now, mark: mark ?? this.mark, still: isOver ? undefined : still });
    return this.#database.transact(["games"], this.#writer());
  }

  /** Make way for a new game. Undo brings this one back. */
  end() {
    if (this.now) this.#remember([this.now]);
    this.now = this.still = undefined;
  }

  /** Leave the game stored, but only for Undo. */
  shelve() {
    return this.#database.transact(["games"], async (transaction) => {
      const stored = await transaction.get("games", this.#key);
      if (isReadable(stored)) transaction.put("games", this.#key, { ...stored, still: undefined });
    });
  }

  /** Go back one moment, and say whether there was one. */
  undo() {
    const [, moment] = this.#past.pop() ?? [];
    this.now = moment ?? this.now;
    this.hasPast = this.#past.length > 0;
    return moment !== undefined;
  }

  /** @param {Moment[]} moments */
  #remember(moments) {
    for (const moment of moments) this.#past.push([randomId(), moment]);
    this.#past = this.#past.slice(-MOST_MOMENTS);
    this.hasPast = this.#past.length > 0;
  }

  #writer() {
    const key = this.#key;
    const moments = new Map(this.#past.map(([id, moment]) => [`${key}/${id}`, moment]));
    const { now, still, mark, edition } = this;
    const past = this.#past.map(([id]) => id);
    const record = { format: FORMAT, now, still, mark, edition, past };
    /** @param {import("./database.js").Transaction} transaction */
    return async (transaction) => {
      for (const stored of await transaction.keys("games", `${key}/`)) {
        if (!moments.delete(stored)) transaction.delete("games", stored);
      }
      for (const [place, moment] of moments) transaction.put("games", place, moment);
      transaction.put("games", key, record);
    };
  }
}
