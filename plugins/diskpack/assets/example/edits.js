/**
 * The reader's edits of examples, in local storage, where a page can look for them without loading
 * anything. Each change is stored under a new key, so no tab can overwrite another's.
 */

import { digest, randomId } from "../player/shelf/ids.js";

/** @typedef {{source: string, title: string, disk: string, seed: string}} Original An example as published. */

/**
 * @typedef {object} Edit One that has been stored must open in every later release.
 * @property {1} format
 * @property {string} example The identity of the example that it was made in.
 * @property {string} title That example's.
 * @property {string} text
 * @property {number} time
 * @property {boolean} [isAside] Whether another edit, or a reset, has taken its place.
 */

/** @typedef {Edit & {key: string}} Kept */

// The page's path, "#" and an id follow it. The loader looks for it too.
const PREFIX = "diskpack:edit:";

/** What the browser will not store is held for the visit, and offered again with each change. */
export class Store {
  /** @type {Map<string, string | undefined>} A key with no value is to be removed. */
  #held = new Map();
  #storage;

  /** @param {() => Storage} storage It throws where storage is refused. */
  constructor(storage) {
    this.#storage = storage;
  }

  /** The oldest first. @param {string} path What their pages' paths begin with. @returns {Kept[]} */
  under(path) {
    return [...new Map([...this.#stored(), ...this.#held])]
      .flatMap(([key, value]) => (key.startsWith(PREFIX + path) ? read(key, value) : []))
      .sort((one, other) => one.time - other.time);
  }

  /** @param {string} key */
  isOnlyHeld(key) {
    return this.#held.has(key);
  }

  /** @param {string} key @param {Edit} [edit] With none, the key is removed. */
  put(key, edit) {
    this.#held.set(key, edit && JSON.stringify(edit));
    try {
      // An old text is removed only once the one that replaces it is stored.
      for (const [key, value] of this.#held) if (value) this.#storage().setItem(key, value);
      for (const [key, value] of this.#held) if (!value) this.#storage().removeItem(key);
      this.#held.clear();
    } catch {}
  }

  /** @returns {[string, string][]} */
  #stored() {
    try {
      return Object.entries(this.#storage());
    } catch {
      return [];
    }
  }
}

/** @param {string} key @param {string} [value] @returns {Kept[]} */
function read(key, value = "") {
  try {
    const edit = JSON.parse(value);
    return edit.format === 1 && typeof edit.text === "string" ? [{ ...edit, key }] : [];
  } catch {
    return [];
  }
}

/** The path of the page that an edit was made on. @param {Kept} edit */
export const pageOf = ({ key }) => key.slice(PREFIX.length, key.indexOf("#"));

/**
 * An example is known by its code and its disk, wherever it stands on its page. Those that share
 * both are told apart by title and seed, and then by order, but only while their number is the same.
 * @param {Original[]} originals
 */
function identities(originals) {
  /** @param {string[]} names @param {(at: number, twins: number[]) => unknown} more */
  const parted = (names, more) =>
    names.map((name, at) => {
      const twins = [...names.keys()].filter((each) => names[each] === name);
      return twins.length > 1 ? JSON.stringify([name, more(at, twins)]) : name;
    });
  const byCode = originals.map(({ source, disk }) => JSON.stringify([source, disk]));
  const byTitle = parted(byCode, (at) => [originals[at].title, originals[at].seed]);
  return parted(byTitle, (at, twins) => [twins.indexOf(at), twins.length]).map(digest);
}

/** The edits of one page. Its examples are given by their places on it. */
export class Edits {
  #page;
  #identities;

  /** @param {Store} store @param {string} page Its path. @param {Original[]} originals */
  constructor(store, page, originals) {
    this.store = store;
    this.originals = originals;
    this.#page = `${page.replace(/index\.html$/, "")}#`;
    this.#identities = identities(originals);
  }

  /** An example's `current` edit, and those that are set `aside` and shown with it. @param {number} at */
  of(at) {
    const shown = this.store.under(this.#page).filter((edit) => this.#placeOf(edit) === at);
    const current = shown.findLast((edit) => this.#isInUse(edit, at));
    return { current, aside: shown.filter((edit) => edit !== current) };
  }

  /**
   * Make this an example's text. Any other edit of it is set aside.
   * @param {number} at @param {string} text @param {Kept} [replaced] The edit that it grew from.
   */
  keep(at, text, replaced) {
    const { source, title } = this.originals[at];
    for (const { key, ...edit } of this.store.under(this.#page)) {
      if (key === replaced?.key || !this.#isInUse(edit, at)) continue;
      this.store.put(key, { ...edit, isAside: true });
    }
    if (text !== source) {
      const example = this.#identities[at];
      const key = PREFIX + this.#page + randomId();
      this.store.put(key, { format: 1, example, title, text, time: Date.now() });
    }
    if (replaced) this.store.put(replaced.key);
  }

  /** @param {Edit} edit @param {number} at */
  #isInUse({ example, isAside }, at) {
    return example === this.#identities[at] && !isAside;
  }

  /** An edit whose example has changed or gone is shown with the one most like it. @param {Edit} edit */
  #placeOf({ example, title, text }) {
    if (this.#identities.includes(example)) return this.#identities.indexOf(example);
    const rows = new Set(text.split("\n"));
    const likeness = this.originals.map((each) =>
      title && each.title === title
        ? Infinity
        : each.source.split("\n").filter((row) => rows.has(row)).length,
    );
    return likeness.indexOf(Math.max(...likeness));
  }
}
