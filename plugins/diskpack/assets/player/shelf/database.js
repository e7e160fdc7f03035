/**
 * The site's one IndexedDB database. What the browser will not store is held in memory, where it can
 * be read as usual, and is offered to the browser again with each later write. While the browser
 * will not even read, what it last gave stands in.
 */

/** @typedef {"items" | "contents" | "games"} Store */
/** @typedef {Map<string, {store: Store, key: string, value: unknown, before?: {value: unknown}}>} Writes */
/** @typedef {Map<string, unknown>} Seen The values last read or stored, by store and key. */

const VERSION = 1;
// Some browsers never answer a request to open.
const PATIENCE_MS = 4000;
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
  /** @type {"full" | "refused" | undefined} Why the writes that are held are only in memory. */
  #trouble;
  /** Whether the browser has a database, but did not answer or read at the last try. */
  #isUnreadable = false;
  /** @type {{opening: Promise<IDBDatabase>, givenUp: Promise<undefined>} | undefined} */
  #connection;
  /** @type {Writes} */
  #held = new Map();
  /** @type {Seen} */
  #seen = new Map();
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();
  #factory;

  /** @param {string} name @param {() => IDBFactory} factory It throws where storage is refused. */
  constructor(name, factory = () => indexedDB, patience = PATIENCE_MS) {
    this.name = name;
    this.patience = patience;
    this.#factory = factory;
  }

  /** Why these stores are not all that the reader thinks they are, if so. @param {Store[]} stores */
  troubleWith(stores) {
    if ([...this.#held.values()].some(({ store }) => stores.includes(store))) return this.#trouble;
    return this.#isUnreadable ? "refused" : undefined;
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
    try {
      return await this.#runIn(real, stores, task);
    } catch (error) {
      if (!(real && error instanceof DOMException)) throw error;
      this.#isUnreadable = true;
      return this.#runIn(undefined, stores, task);
    }
  }

  /**
   * @template T @param {IDBTransaction | undefined} real
   * @param {Store[]} stores @param {(transaction: Transaction) => T | Promise<T>} task
   */
  async #runIn(real, stores, task) {
    const writes = new Map([...this.#held].filter(([, { store }]) => stores.includes(store)));
    const transaction = new Transaction(real, writes, this.#seen);
    const value = await task(transaction);
    if (real && transaction.hasRead) this.#isUnreadable = false;
    if (!transaction.hasWritten) return value;
    try {
      await commit(real, writes, this.#held);
      for (const [place, { value }] of writes) {
        if (this.#held.delete(place)) this.#isUnreadable = false;
        see(this.#seen, place, value);
      }
    } catch (error) {
      for (const [place, write] of writes) this.#held.set(place, write);
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      this.#trouble = isFull ? "full" : "refused";
    }
    return value;
  }

  /** @param {Store[]} stores */
  async #begin(stores) {
    try {
      this.#connection ??= {
        opening: this.#connect(),
        givenUp: new Promise((resolve) => setTimeout(resolve, this.patience)),
      };
      const connection = await Promise.race([this.#connection.opening, this.#connection.givenUp]);
      this.#isUnreadable ||= !connection;
      return connection?.transaction(stores, "readwrite");
    } catch {
      this.#connection = undefined;
      return undefined;
    }
  }

  async #connect() {
    const request = this.#factory().open(this.name, VERSION);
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

/** @param {Seen} seen @param {string} place @param {unknown} value */
function see(seen, place, value) {
  if (value === undefined) seen.delete(place);
  else seen.set(place, value);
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
  hasRead = false;
  hasWritten = false;
  #real;
  #writes;
  #seen;
  /** @type {Map<string, {value: unknown}>} */
  #read = new Map();

  /** @param {IDBTransaction | undefined} real @param {Writes} writes @param {Seen} seen */
  constructor(real, writes, seen) {
    this.#seen = seen;
    this.#real = real;
    this.#writes = writes;
  }

  /** @param {Store} store @param {string} key @returns {Promise<any>} */
  async get(store, key) {
    const place = `${store}/${key}`;
    if (this.#writes.has(place)) return this.#writes.get(place)?.value;
    const real = this.#real?.objectStore(store);
    const value = real ? await result(real.get(key)) : this.#seen.get(place);
    see(this.#seen, place, value);
    this.hasRead = true;
    this.#read.set(place, { value });
    return value;
  }

  /** @param {Store} store @returns {Promise<string[]>} */
  async keys(store, prefix = "") {
    const range = () => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const stored = this.#real && (await result(this.#real.objectStore(store).getAllKeys(range())));
    const seen = () =>
      [...this.#seen.keys()].filter((place) => place.startsWith(`${store}/${prefix}`));
    const keys = new Set(
      stored?.map(String) ?? seen().map((place) => place.slice(store.length + 1)),
    );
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
