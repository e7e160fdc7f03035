/**
 * The reader's breakpoints in the programs of the published disk. They last as long as the tab, on
 * all of the disk's pages, since a run may chain from one program to another.
 */

/** @typedef {{program: string, line: number}} Breakpoint */

const STORED_FORMAT = 1;

export class Breakpoints {
  /** @type {Breakpoint[]} By program, and then by line. Each change makes a new array. */
  all = [];
  #isBorrowed = false;
  #told = "";
  #bay;
  #hasPublished;
  #changed;

  /**
   * @param {import("./drive.js").Bay} bay
   * @param {(program: string) => boolean} hasPublished Whether drive F has it as it is listed.
   * @param {() => void} changed
   */
  constructor(bay, hasPublished, changed) {
    this.#bay = bay;
    this.#hasPublished = hasPublished;
    this.#changed = changed;
    this.all = this.#stored() ?? [];
  }

  /** @param {Breakpoint} breakpoint */
  has(breakpoint) {
    return this.all.some((each) => !order(each, breakpoint));
  }

  /** @param {Breakpoint} breakpoint @param {boolean} isSet */
  set(breakpoint, isSet) {
    const others = this.all.filter((each) => order(each, breakpoint));
    this.#replace(isSet ? [...others, breakpoint].sort(order) : others);
  }

  clear() {
    this.#replace([]);
  }

  /** Take up what the tab's other pages have done, while this one was put away. */
  recall() {
    this.#replace(this.#stored() ?? this.all);
  }

  /** Whether it is passed over, as the listing's lines are not the disk's. @param {Breakpoint} breakpoint */
  isIgnored({ program }) {
    return !(this.#isBorrowed && this.#bay.machine.on) && !this.#hasPublished(program);
  }

  /** @param {boolean} isBorrowed Whether the run is on the published disk, whatever is in drive F. */
  forLaunch(isBorrowed) {
    this.#isBorrowed = isBorrowed;
    this.tellMachine(); // or one that was held back while it loaded would have the last word
    return this.#inForce();
  }

  tellMachine() {
    const lines = this.#inForce();
    if (JSON.stringify(lines) === this.#told) return;
    this.#told = JSON.stringify(lines);
    this.#bay.machine.control("breakpoints", lines);
  }

  #inForce() {
    /** @type {Map<string, number[]>} */
    const lines = new Map();
    for (const { program, line } of this.all.filter((each) => !this.isIgnored(each))) {
      lines.set(program, [...(lines.get(program) ?? []), line]);
    }
    return Object.fromEntries(lines);
  }

  /** @param {Breakpoint[]} all */
  #replace(all) {
    this.all = all;
    const records = all.map((each) => ({ ...each, edition: this.#editionOf(each.program) }));
    try {
      this.#bay.storage("session").setItem(this.#key, JSON.stringify(records));
    } catch {} // where storage is refused, they last only for the page
    this.#changed();
  }

  /** Without those of a program that has been published anew. @returns {Breakpoint[] | undefined} */
  #stored() {
    try {
      /** @type {(Breakpoint & {edition: string})[]} */
      const records = JSON.parse(this.#bay.storage("session").getItem(this.#key) ?? "[]");
      return records
        .filter(({ program, edition }) => edition && edition === this.#editionOf(program))
        .map(({ program, line }) => ({ program, line }));
    } catch {
      return undefined;
    }
  }

  /** @param {string} program */
  #editionOf(program) {
    return this.#bay.published.catalogue.get(program)?.edition;
  }

  get #key() {
    const { sitePath, disk } = this.#bay.published;
    return `diskpack:breakpoints ${STORED_FORMAT}:${sitePath}:${disk}`;
  }
}

/** @param {Breakpoint} one @param {Breakpoint} other */
function order(one, other) {
  return one.program.localeCompare(other.program) || one.line - other.line;
}
