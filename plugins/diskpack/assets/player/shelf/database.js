/**
 * The site's one IndexedDB database. What the browser will not store is held in memory, where it can
 * be read as usual, and is offered to the browser again with each later write.
 */

/** @typedef {"items" | "contents" | "games"} Store */
/** @typedef {Map<string, {store: Store, key: string, value: unknown, before?: {value: unknown}}>} Writes */

const VERSION = 1;
/** @type {Store[]} */
const STORES = ["items", "contents", "games"];

/** @type {Map<string, Database>} */
const databases = new Map();

/** Sites on one host share its storage, and are told apart by their paths. @param {string} sitePath */
export function databaseOf(sitePath) {
  const database = databases.get(sitePath) ?? new Database(`diskpack:${sitePath}`);
  databases.set(sitePath, database);
  return database;
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Database {
  /** @type {"full" | "refused" | undefined} Why the latest write is only in memory, if it is. */
  trouble;
  /** @type {Database["trouble"]} */
  #lastTrouble;
  /** @type {Promise<IDBDatabase> | undefined} */
  #connection;
  /** @type {Writes} */
  #held = new Map();
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** Why some of a store is only in memory, if it is. @param {Store} store */
  troubleWith(store) {
    return [...this.#held.values()].find((write) => write.store === store) && this.#lastTrouble;
  }

  /**
   * Run `task` as one transaction, after all that were asked for before it. It may await nothing
   * but the transaction's own reads. If it throws, nothing is written.
   * @template T
   * @param {Store[]} stores @param {(transaction: Transaction) => T | Promise<T>} task
   * @returns {Promise<T>}
   */
  transact(stores, task) {
    const done = this.#latest.then(() => this.#run(stores, task));
    this.#latest = done.catch(() => {});
    return done;
  }

  /** @template T @param {Store[]} stores @param {(transaction: Transaction) => T | Promise<T>} task */
  async #run(stores, task) {
    const real = await this.#begin(stores);
    const writes = new Map([...this.#held].filter(([, { store }]) => stores.includes(store)));
    const transaction = new Transaction(real, writes);
    const value = await task(transaction);
    if (!transaction.hasWritten) return value;
    try {
      await commit(real, writes, this.#held);
      for (const place of writes.keys()) this.#held.delete(place);
      this.trouble = undefined;
    } catch (error) {
      for (const [place, write] of writes) this.#held.set(place, write);
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      this.trouble = this.#lastTrouble = isFull ? "full" : "refused";
    }
    return value;
  }

  /** @param {Store[]} stores */
  async #begin(stores) {
    try {
      this.#connection ??= this.#connect();
      return (await this.#connection).transaction(stores, "readwrite");
    } catch {
      this.#connection = undefined;
      return undefined;
    }
  }

  async #connect() {
    const request = indexedDB.open(this.name, VERSION);
    request.onupgradeneeded = () => {
      for (const store of STORES) request.result.createObjectStore(store);
    };
    const connection = await result(request);
    connection.onclose = connection.onversionchange = () => {
      connection.close();
      this.#connection = undefined;
    };
    return connection;
  }
}

/** @param {IDBTransaction | undefined} real @param {Writes} writes @param {Writes} held */
async function commit(real, writes, held) {
  if (!real) throw new Error("There is no database.");
  for (const [place, { store, key, before }] of writes) {
    if (!before || !held.has(place)) continue;
    const now = await result(real.objectStore(store).get(key));
    if (JSON.stringify(now) !== JSON.stringify(before.value)) {
      throw new Error("A write that was held back would replace another tab's.");
    }
  }
  await new Promise((resolve, reject) => {
    real.oncomplete = resolve;
    real.onabort = () => reject(real.error);
    try {
      for (const { store, key, value } of writes.values()) {
        if (value === undefined) real.objectStore(store).delete(key);
        else real.objectStore(store).put(value, key);
      }
      real.commit();
    } catch (error) {
      reject(error);
      real.abort();
    }
  });
}

/** Values are plain data, and must not be changed once they are given or got. */
export class Transaction {
  hasWritten = false;
  #real;
  #writes;
  /** @type {Map<string, {value: unknown}>} */
  #read = new Map();

  /** @param {IDBTransaction | undefined} real @param {Writes} writes */
  constructor(real, writes) {
    this.#real = real;
    this.#writes = writes;
  }

  /** @param {Store} store @param {string} key @returns {Promise<any>} */
  async get(store, key) {
    const place = `${store}/${key}`;
    if (this.#writes.has(place)) return this.#writes.get(place)?.value;
    const value = this.#real && (await result(this.#real.objectStore(store).get(key)));
    this.#read.set(place, { value });
    return value;
  }

  /** @param {Store} store @returns {Promise<string[]>} */
  async keys(store, prefix = "") {
    const range = () => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const stored = this.#real && (await result(this.#real.objectStore(store).getAllKeys(range())));
    const keys = new Set(stored?.map(String));
    for (const write of this.#writes.values()) {
      if (write.store !== store || !write.key.startsWith(prefix)) continue;
      if (write.value === undefined) keys.delete(write.key);
      else keys.add(write.key);
    }
    return [...keys];
  }

  /** @param {Store} store @param {string} key @param {unknown} value */
  put(store, key, value) {
    const place = `${store}/${key}`;
    const before = this.#writes.get(place)?.before ?? this.#read.get(place);
    this.#writes.set(place, { store, key, value, before });
    this.hasWritten = true;
  }

  /** @param {Store} store @param {string} key */
  delete(store, key) {
    this.put(store, key, undefined);
  }
}
