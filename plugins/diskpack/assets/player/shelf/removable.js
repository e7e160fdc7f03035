/** Drive R: the disk that the pack names or a blank one, unless the reader has put in another. */

import { Drive } from "./drive.js";
import { blankItem, newest, ownItem } from "./items.js";

/** @import { Item } from "./items.js" */

export class RemovableDrive extends Drive {
  #key;

  /** @param {import("./shelf.js").Shelf} shelf @param {import("./published.js").Published} published @param {() => void} changed */
  constructor(shelf, published, changed) {
    const { disk } = published.removable;
    super(shelf, published.removable, changed);
    // A published disk has one copy, whichever drive it is written to in.
    this.item = this.own = disk ? ownItem(disk) : blankItem(published.disk);
    // It outlasts the tab, as the games do that were played with that disk.
    this.#key = `diskpack:${published.sitePath}:${published.disk}:drive R`;
  }

  /** Whether it can have this item: any other than its own must be a whole disk. @param {Item} item */
  takes(item) {
    const { ground, unmigrated } = newest(item);
    return item.id === this.own.id || (ground !== undefined && !unmigrated);
  }

  /** @override @param {string} id */
  async insert(id) {
    await super.insert(id);
    if (!this.takes(this.item)) await super.insert(this.own.id);
  }

  /** Put in what the reader last had in it on this disk's pages. */
  restore() {
    let id;
    try {
      id = localStorage.getItem(this.#key);
    } catch {} // where storage is refused, nothing was kept
    return this.insert(id ?? this.own.id);
  }

  /** @override */
  async remember() {
    try {
      localStorage.setItem(this.#key, this.item.id);
    } catch {} // the shelf says that storage is refused
  }
}
