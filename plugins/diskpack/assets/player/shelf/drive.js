/** Which item is in the drive, kept in step with the shelf. Its tasks run one at a time, in order. */

import { newest, ownItem } from "./items.js";
import { AS_PUBLISHED } from "./packing.js";

/** @import { Item } from "./items.js" */
/** @import { Loaded } from "./packing.js" */
/** @import { Contents, Shelf } from "./shelf.js" */

export class Drive {
  item;
  /** The item's newest version. */
  loaded = AS_PUBLISHED;
  #shelf;
  #published;
  #changed;
  /** @type {Promise<unknown>} */
  #latest = Promise.resolve();

  /** @param {Shelf} shelf @param {import("./published.js").Original} published @param {() => void} changed */
  constructor(shelf, published, changed) {
    this.#shelf = shelf;
    this.#published = published;
    this.#changed = changed;
    this.own = ownItem(published.disk);
    this.item = this.own;
  }

  /** Whether it holds the page's own disk, changed or not. */
  get isOwn() {
    return this.item.id === this.own.id;
  }

  /** Whether it holds only a shared or opened source, that is not yet on a disk. */
  get isUnassembled() {
    return !this.isOwn && this.item.versions.length === 0;
  }

  /** The program that Run starts. */
  get program() {
    const { kind, disk, program } = this.item;
    return kind === "own" && disk === this.own.disk ? this.#published.program : program;
  }

  /** Whether the reader's changes were made to an earlier release of the disk. */
  get isRepublished() {
    const { image, version } = this.loaded;
    return this.isOwn && image !== undefined && version.base !== this.#published.sha256;
  }

  /** The disk as it is published. */
  get original() {
    return this.#published;
  }

  async image() {
    return this.loaded.image ?? this.#published.image();
  }

  /** Run a task after all earlier ones. Only a task may call the methods below. @template T @param {() => Promise<T>} task */
  inTurn(task) {
    const done = this.#latest.then(task);
    this.#latest = done.catch(() => {});
    return done;
  }

  /** The item that this tab last had here; else a file that was left open on this page. */
  async leftHere() {
    const items = await this.#shelf.all();
    const remembered = this.#session((storage, key) => storage.getItem(key));
    const { disk, program } = this.#published;
    return items.find((item) =>
      remembered ? item.id === remembered : item.disk === disk && item.page === program,
    );
  }

  /** Put in the item of that id or, if there is none, the page's own disk. @param {string} id */
  async insert(id) {
    const found = (await this.#shelf.load(id)) ?? (await this.#shelf.load(this.own.id));
    this.hold(found?.item ?? this.own, found?.loaded ?? AS_PUBLISHED);
  }

  /** Have a reload, and for an opened file a later visit, find what is now in the drive. */
  async remember() {
    const { id, kind } = this.item;
    const { disk, program } = this.#published;
    this.#session((storage, key) => storage.setItem(key, id));
    for (const item of await this.#shelf.all()) {
      const isHere = item.disk === disk && item.page === program;
      if (isHere === (item.id === id && kind === "opened") || item.disk !== disk) continue;
      await this.#shelf.change(item, (now) => ({ ...now, page: isHere ? undefined : program }));
    }
  }

  /** Take up what other tabs have done to the item. */
  async refresh() {
    const item = await this.#shelf.get(this.item.id);
    if (item && newest(item).id === this.loaded.version.id) this.hold(item, this.loaded);
    else await this.insert(this.item.id);
  }

  /** @param {Item} item @param {Loaded} loaded */
  hold(item, loaded) {
    this.item = item;
    this.loaded = loaded;
    this.#changed();
  }

  /** Change anything about the item but its disk. @param {(now: Item) => Item} alter @param {Contents} [contents] */
  async amend(alter, contents) {
    const item = await this.#shelf.change(this.item, alter, contents);
    if (item) this.hold(item, this.loaded);
  }

  /**
   * Add a version that builds on the one in the drive.
   * @param {Loaded} next @param {(now: Item) => Item} [alter] What else changes with it.
   * @returns {Promise<boolean>} False if another tab wrote first. The drive then has that tab's disk.
   */
  async add(next, alter = (now) => now) {
    const item = await this.#shelf.change(
      this.item,
      (now) =>
        newest(now).id === this.loaded.version.id
          ? alter({ ...now, versions: [...now.versions, next.version] })
          : undefined,
      next.contents,
    );
    if (item) this.hold(item, next);
    else await this.insert(this.item.id);
    return item !== undefined;
  }

  /** @template T @param {(storage: Storage, key: string) => T} use */
  #session(use) {
    const { sitePath, disk, program } = this.#published;
    try {
      return use(sessionStorage, `diskpack:${sitePath}:${disk}:drive:${program}`);
    } catch {
      return undefined; // where storage is refused, a reload has nothing to find
    }
  }
}
