/** A drive, F or R: which item of the shelf is in it, kept in step with the shelf. */

import { blankItem, newest, ownItem } from "../shelf/items.js";
import { AS_PUBLISHED } from "../shelf/packing.js";
import { Writes } from "./writes.js";

/** @import { Item } from "../shelf/items.js" */
/** @import { Loaded } from "../shelf/packing.js" */
/** @import { Contents } from "../shelf/shelf.js" */

/**
 * @typedef {object} Bay What both drives work with.
 * @property {import("../shelf/published.js").Published} published
 * @property {import("../shelf/shelf.js").Shelf} shelf
 * @property {import("../engine/machine.js").Machine} machine
 * @property {(kind: "session" | "local") => Storage} storage It throws where storage is refused.
 * @property {() => void} changed
 */

/** Its asynchronous methods are for the model's tasks, which run one at a time. */
export class Drive {
  /** The item's newest version. */
  loaded = AS_PUBLISHED;
  #bay;

  /** @param {"F" | "R"} letter @param {Bay} bay */
  constructor(letter, bay) {
    this.letter = letter;
    this.#bay = bay;
    this.shelf = bay.shelf;
    this.machine = bay.machine;
    /** @type {import("../shelf/published.js").Original} The disk as it is published. */
    this.original = letter === "F" ? bay.published : bay.published.removable;
    // A published disk has one copy, whichever drive it is written to in.
    this.own = this.original.disk ? ownItem(this.original.disk) : blankItem(bay.published.disk);
    this.item = this.own;
    /** @type {Writes} */
    this.writes = new Writes(this);
  }

  /** Whether it holds the disk that the page gives it, changed or not. */
  get isOwn() {
    return this.item.id === this.own.id;
  }

  /** Whether it holds a file of the reader's, or a copy of another pack's disk. */
  get isForeign() {
    return this.item.kind === "opened" || this.item.disk !== this.own.disk;
  }

  /** Whether it holds only a shared or opened source, that is not yet on a disk. */
  get isUnassembled() {
    return !this.isOwn && this.item.versions.length === 0;
  }

  /** Whether the reader's changes were made to an earlier release of the disk. */
  get isRepublished() {
    const { image, version } = this.loaded;
    return this.isOwn && image !== undefined && version.base !== this.original.sha256;
  }

  /** The program that Run starts. */
  get program() {
    return this.item.kind === "own" && !this.isForeign ? this.original.program : this.item.program;
  }

  /** Whether it has this program as it was published. @param {string} [name] */
  hasPublished(name = "") {
    return this.isOwn && !this.isRepublished && !this.loaded.version.altered.includes(name);
  }

  /** Drive R assembles nothing, so any item but its own must be a whole disk. @param {Item} item */
  takes(item) {
    const { baseImage, unmigrated } = newest(item);
    return this.letter === "F" || item.id === this.own.id || (Boolean(baseImage) && !unmigrated);
  }

  async image() {
    return this.loaded.image ?? this.original.image();
  }

  /** Put in the item of that id or, if there is none that it takes, its own disk. @param {string} id */
  async insert(id) {
    const found = await this.shelf.load(id);
    if (found && this.takes(found.item)) this.hold(found.item, found.loaded);
    else if (id === this.own.id) this.hold(this.own, AS_PUBLISHED);
    else await this.insert(this.own.id);
  }

  /** Put in what the reader last had in it; else a file that was left open on this page. */
  async restore() {
    const remembered = this.#memory((storage, key) => storage.getItem(key));
    const leftOpen = remembered || this.letter === "R" ? [] : await this.shelf.all();
    await this.insert(remembered ?? leftOpen.find(this.#isLeftHere)?.id ?? this.own.id);
  }

  /** Have `restore` find what is now in the drive. */
  async remember() {
    const { id, kind } = this.item;
    const { disk, program } = this.original;
    this.#memory((storage, key) => storage.setItem(key, id));
    for (const item of this.letter === "F" ? await this.shelf.all() : []) {
      const isHere = this.#isLeftHere(item);
      if (isHere === (item.id === id && kind === "opened") || item.disk !== disk) continue;
      await this.shelf.change(item, (now) => ({ ...now, page: isHere ? undefined : program }));
    }
  }

  /** Take up what other tabs, or the other drive, have done to the item. */
  async refresh() {
    const item = await this.shelf.get(this.item.id);
    if (item && newest(item).id === this.loaded.version.id) this.hold(item, this.loaded);
    else await this.insert(this.item.id);
  }

  /** @param {Item} item @param {Loaded} loaded */
  hold(item, loaded) {
    this.item = item;
    this.loaded = loaded;
    this.#bay.changed();
  }

  /** Change anything about the item but its disk. @param {(now: Item) => Item} alter @param {Contents} [contents] */
  async amend(alter, contents) {
    const item = await this.shelf.change(this.item, alter, contents);
    if (item) this.hold(item, this.loaded);
  }

  /**
   * Add a version that builds on the one in the drive.
   * @param {Loaded} next @param {(now: Item) => Item} alter What else changes with it.
   * @returns {Promise<boolean>} False if another tab wrote first. The drive then has that tab's disk.
   */
  async add(next, alter) {
    const item = await this.shelf.append(this.item, this.loaded, next, alter);
    if (item) this.hold(item, next);
    else await this.insert(this.item.id);
    return item !== undefined;
  }

  /** @param {Item} item */
  #isLeftHere = ({ disk, page }) => disk === this.original.disk && page === this.original.program;

  /**
   * A tab has its own disk in F on each page. The one in R holds for all of a pack's pages and tabs.
   * @template T @param {(storage: Storage, key: string) => T} use
   */
  #memory(use) {
    const { sitePath, disk, program } = this.#bay.published;
    const prefix = `diskpack:${sitePath}:${disk}:drive`;
    try {
      return this.letter === "F"
        ? use(this.#bay.storage("session"), `${prefix}:${program}`)
        : use(this.#bay.storage("local"), `${prefix} R`);
    } catch {
      return undefined; // where storage is refused, a reload has nothing to find
    }
  }
}
