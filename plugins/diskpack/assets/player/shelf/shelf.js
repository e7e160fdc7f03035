/** The reader's items, in the site's database. Each change is one transaction, and other tabs hear of it. */

import { contentsOf, contentsOfVersion, fromRecord, newest, toRecord } from "./items.js";
import { unpack } from "./packing.js";

/** @import { Transaction } from "./database.js" */
/** @import { Item } from "./items.js" */
/** @import { Loaded } from "./packing.js" */
/** @typedef {Map<string, Uint8Array | string>} Contents */

export class Shelf {
  #database;
  #tabs;
  #changed;

  /**
   * @param {import("./database.js").Database} database @param {AbortSignal} signal
   * @param {() => void} changed @param {() => void} changedElsewhere
   */
  constructor(database, signal, changed, changedElsewhere) {
    this.#database = database;
    this.#changed = changed;
    this.#tabs = new BroadcastChannel(`${database.name}:shelf`);
    this.#tabs.addEventListener("message", changedElsewhere, { signal });
  }

  /** Why some of it is only in memory, if it is. */
  get trouble() {
    return this.#database.troubleWith(["items"]);
  }

  all() {
    return this.#database.transact(["items"], async (transaction) => {
      const ids = await transaction.keys("items");
      return Promise.all(ids.map(async (id) => fromRecord(await transaction.get("items", id))));
    });
  }

  /** @param {string} id */
  get(id) {
    return this.#database.transact(["items"], (transaction) => get(transaction, id));
  }

  /** An item with one of its versions, by default the newest. @param {string} id @param {string} [versionId] */
  async load(id, versionId) {
    const found = await this.#database.transact(["items", "contents"], async (transaction) => {
      const item = await get(transaction, id);
      const version = versionId
        ? item?.versions.find((each) => each.id === versionId)
        : item && newest(item);
      if (!item || !version) return undefined;
      const contents = new Map();
      for (const content of contentsOfVersion(version)) {
        contents.set(content, await transaction.get("contents", `${id}/${content}`));
      }
      return { item, version, contents };
    });
    return found && { item: found.item, loaded: await unpack(found.version, found.contents) };
  }

  /** @param {string} id @param {string} draftId @returns {Promise<string | undefined>} */
  draftText(id, draftId) {
    return this.#database.transact(["contents"], (transaction) =>
      transaction.get("contents", `${id}/${draftId}`),
    );
  }

  /**
   * Change an item as it now stands. One that is left with nothing in it goes.
   * @param {Item} item Only its id matters, unless it is not on the shelf.
   * @param {(now: Item) => Item | undefined} alter It gives nothing to decline.
   * @param {Contents} [contents] Whatever the result newly names.
   */
  change(item, alter, contents) {
    return this.#write(async (transaction) => {
      const stored = await get(transaction, item.id);
      const now = stored ?? { ...item, versions: [], drafts: [] };
      const next = alter(now);
      if (next) put(transaction, now, next, contents);
      return next;
    });
  }

  /**
   * Add a version to an item, unless another tab has added one since its `parent`.
   * @param {Item} item @param {Loaded} parent @param {Loaded} next
   * @param {(now: Item) => Item} [alter] What else changes, before it is added.
   */
  append(item, parent, { version, contents }, alter = (now) => now) {
    /** @param {Item} now */
    const added = (now) => ({ ...now, versions: [...now.versions, version] });
    /** @param {Item} now */
    const extend = (now) => (newest(now).id === parent.version.id ? added(alter(now)) : undefined);
    return this.change(item, extend, contents);
  }

  /**
   * Add an item, unless one has ever been added under this `mark`.
   * @param {string} mark @param {(isTaken: boolean) => Item} make Told whether `id` is in use.
   * @param {string} id @param {Contents} contents
   */
  addOnce(mark, id, make, contents) {
    return this.#write(async (transaction) => {
      if (await transaction.get("contents", mark)) return undefined;
      const item = make(Boolean(await transaction.get("items", id)));
      put(transaction, { ...item, versions: [], drafts: [] }, item, contents);
      transaction.put("contents", mark, true);
      return item;
    });
  }

  /** Forget the games that were played on an item. @param {string} id */
  dropGames(id) {
    return this.#database.transact(["games"], async (transaction) => {
      for (const key of await transaction.keys("games", `${id}/`)) transaction.delete("games", key);
    });
  }

  /** @param {(transaction: Transaction) => Promise<Item | undefined>} task */
  async #write(task) {
    const item = await this.#database.transact(["items", "contents"], task);
    if (item) {
      this.#tabs.postMessage(item.id);
      this.#changed();
    }
    return item;
  }
}

/** @param {Transaction} transaction @param {string} id */
async function get(transaction, id) {
  const record = await transaction.get("items", id);
  return record ? fromRecord(record) : undefined;
}

/** @param {Transaction} transaction @param {Item} now @param {Item} next @param {Contents} [contents] */
function put(transaction, now, next, contents) {
  const [had, has] = [contentsOf(now), contentsOf(next)];
  for (const id of had) if (!has.has(id)) transaction.delete("contents", `${now.id}/${id}`);
  for (const id of has) {
    if (!had.has(id)) transaction.put("contents", `${now.id}/${id}`, contents?.get(id));
  }
  if (has.size) transaction.put("items", now.id, toRecord(next));
  else transaction.delete("items", now.id);
}
