/** The rules of one live example, with no DOM: its text, its faults and its runs. */

import { Refusal } from "../player/engine/connection.js";
import { Machine } from "../player/engine/machine.js";
import { randomId } from "../player/shelf/ids.js";

/** @import { Fault, Frame, Launch, State } from "../player/engine/protocol.js" */
/** @import { Edits, Kept } from "./edits.js" */

/** @typedef {[kind: string, text: string][]} Colours One row, as `iskra.highlight` cuts it. */

/**
 * @typedef {object} Surroundings
 * @property {import("../player/engine/connection.js").Connection} connection
 * @property {string} manifestUrl
 * @property {() => Promise<Launch["disks"]>} disks As the site publishes them.
 */

/**
 * @typedef {object} View
 * @property {() => void} changed
 * @property {(state: State, error?: Error) => void} state
 * @property {(loaded: number, total: number) => void} progress
 * @property {(frame: Frame) => void} frame
 * @property {() => void} refused Run has met faults.
 */

// A line that is half typed is not yet a mistake.
const PAUSE_MS = 600;

export class Example {
  text = "";
  /** @type {Fault[]} */
  faults = [];
  /** @type {Map<string, Colours>} By the text of each row that the worker has read. */
  colours = new Map();
  /** @type {Kept[]} Edits that are not in use. */
  aside = [];
  /** @type {string | undefined} What Reset took away, until the text next changes. */
  beforeReset;
  /** @type {Kept | undefined} */
  #kept;
  #hasRun = false;
  #isExamining = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;
  #edits;
  #place;
  #disks;
  #view;

  /** @param {Edits} edits @param {number} place @param {Surroundings} surroundings @param {View} view */
  constructor(edits, place, { connection, manifestUrl, disks }, view) {
    this.original = edits.originals[place];
    this.#edits = edits;
    this.#place = place;
    this.#disks = disks;
    this.#view = view;
    /** @type {import("../player/engine/machine.js").Observer} */
    const observer = {
      state: (state, error) => this.#enter(state, error),
      progress: (loaded, total) => view.progress(loaded, total),
      frame: (frame) => {
        this.#hasRun = true;
        view.frame(frame);
      },
    };
    this.machine = new Machine(connection, manifestUrl, observer, randomId());
    this.#read();
  }

  get isEdited() {
    return this.text !== this.original.source;
  }

  /** Whether the browser has not stored the edit. */
  get isUnsaved() {
    return this.#kept !== undefined && this.#edits.store.isOnlyHeld(this.#kept.key);
  }

  /** The first run has the page's seed, and each later one a new seed. */
  run() {
    const source = this.text;
    const seed = this.#hasRun ? undefined : this.original.seed;
    this.examine();
    return this.machine.start(async () => {
      return { disks: await this.#disks(), borrowed: true, source, seed, speed: 0 };
    });
  }

  stop() {
    if (this.machine.state === "loading") this.machine.stop();
    else this.machine.control("halt");
  }

  /** Go back to the example as the page has it. */
  reset() {
    const edited = this.isEdited ? this.text : this.beforeReset;
    this.machine.stop();
    this.#hasRun = false;
    this.#edits.keep(this.#place, this.original.source, this.#kept);
    this.#read();
    this.beforeReset = edited;
    this.#view.changed();
  }

  /** @param {string} text */
  type(text, replaced = this.#kept) {
    this.#edits.keep(this.#place, text, replaced);
    this.catchUp();
    this.examine();
  }

  /** Go on with an edit that was set aside. The present one is set aside in turn. @param {Kept} edit */
  adopt(edit) {
    this.type(edit.text, edit);
  }

  /** @param {Kept} edit */
  discard(edit) {
    this.#edits.store.put(edit.key);
    this.catchUp();
  }

  /** Take what is stored, which another tab may have changed. */
  catchUp() {
    this.#read();
    this.#view.changed();
  }

  /** Colour the text, and find its faults. This starts Python. */
  async examine() {
    if (this.#isExamining) return;
    this.#isExamining = true;
    const { text } = this;
    /** @type {{colours: Colours[], faults: Fault[]} | undefined} A failure is news only at Run. */
    const found = await this.machine.ask("examine", text).catch(() => undefined);
    this.#isExamining = false;
    if (!found) return;
    if (text !== this.text) return void this.examine();
    this.colours = new Map(text.split("\n").map((row, at) => [row, found.colours[at]]));
    this.#view.changed();
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#mark(found.faults), PAUSE_MS);
  }

  #read() {
    const { current, aside } = this.#edits.of(this.#place);
    const text = current?.text ?? this.original.source;
    if (text !== this.text) {
      clearTimeout(this.#pause);
      Object.assign(this, { text, faults: [], beforeReset: undefined });
    }
    this.#kept = current;
    this.aside = aside;
  }

  /** @param {Fault[]} faults */
  #mark(faults) {
    if (JSON.stringify(faults) === JSON.stringify(this.faults)) return;
    this.faults = faults;
    this.#view.changed();
  }

  /** @param {State} state @param {Error} [error] */
  #enter(state, error) {
    if (error instanceof Refusal && error.faults.length) {
      this.machine.stop();
      this.#mark(error.faults);
      this.#view.refused();
    } else {
      this.#view.state(state, error);
      this.#view.changed();
    }
  }
}
