/** The second drive, R, as the reader works it: changing its disk, and keeping what is written there. */

import { download } from "../../common/files.js";
import { make } from "../../common/parts.js";
import { _ } from "../../common/words.js";
import { RemovableDrive } from "../shelf/removable.js";
import { diskFileName } from "./keeping.js";
import { migrate } from "./migration.js";
import { shelveFile } from "./opening.js";
import { Recorder } from "./recorder.js";
import { titleOf } from "./shelfpanel.js";
import { sentences } from "./strips.js";

/** @import { Bench } from "./bench.js" */

/**
 * @typedef {object} Events
 * @property {() => void} changed Its disk has been written to, or is another.
 * @property {() => void} crossed Another tab wrote to its disk at the same moment.
 * @property {(notice: string) => void} tell
 */

export class SecondDrive {
  /** @type {Bench} */
  #bench;
  #recorder;
  #parts;
  #events;
  /** The version that the machine was last given. */
  #lent = "";
  #chooser = make("input", { type: "file" });

  /** @param {import("../../common/parts.js").Parts} parts @param {Bench} bench Drive F's. @param {Events} events */
  constructor(parts, bench, events) {
    const { shelf, published } = bench;
    const drive = new RemovableDrive(shelf, published, () => this.#show());
    this.drive = drive;
    this.#bench = { ...bench, drive };
    this.#parts = parts;
    this.#events = events;
    this.#recorder = new Recorder(this.#bench, {
      crossed: events.crossed,
      failed: ({ message }) => events.tell(message),
    });
    parts.onClick({
      "open-r": () => this.#chooser.click(),
      "download-r": () => this.#attempt(() => this.#download()),
      "eject-r": () => this.insert(drive.own.id),
    });
    parts.listen(this.#chooser, "change", () => {
      const [file] = this.#chooser.files ?? [];
      if (file) this.#open(file);
      this.#chooser.value = "";
    });
    this.#attempt(() => drive.restore());
  }

  /** Its disk, for a machine that is starting. */
  prepare() {
    return this.drive.inTurn(() => this.drive.refresh().then(() => this.#lend()));
  }

  /** Change the disk. The program goes on, as one that asks for another disk expects. @param {string} id */
  insert(id) {
    return this.#attempt(async () => {
      await this.drive.insert(id);
      await this.drive.remember();
      await this.#update();
    });
  }

  /** @param {Uint8Array} image @param {string} version The last that the machine took. */
  wrote(image, version) {
    this.#recorder.wrote(image, version);
    if (this.#bench.machine.latest?.state !== "running") this.interrupt();
    // The machine declines a new disk while it has a write to tell of.
    if (version !== this.#lent) this.#attempt(() => this.#update());
  }

  /** The next write is a new version. */
  interrupt() {
    this.#recorder.interrupt();
  }

  /** Take up what has been done to its disk elsewhere. */
  catchUp() {
    this.#attempt(async () => {
      if (this.#recorder.isBehind) return; // that write will find out whether it was crossed
      await this.drive.refresh();
      if (!this.#recorder.isCurrent) await this.#update();
    });
  }

  async #lend() {
    const notices = await migrate(this.#bench);
    if (notices.length) this.#events.tell(sentences(notices));
    const loan = await this.#recorder.lend();
    this.#lent = loan.version;
    return loan;
  }

  async #update() {
    const { machine } = this.#bench;
    if (!machine.on) return;
    const { image, version } = await this.#lend();
    machine.control("insert", image, version, "R");
  }

  /** @param {File} file */
  async #open(file) {
    const { name } = file;
    try {
      const { id, notices } = await shelveFile(this.#bench, file, { mustBeDisk: true });
      this.#events.tell(notices.length ? `${name}: ${sentences(notices)}` : "");
      await this.insert(id);
    } catch (error) {
      const cause = /** @type {Error} */ (error).message;
      this.#events.tell(_("%(name)s was not opened: %(cause)s", { name, cause }));
    }
  }

  async #download() {
    const { item, loaded } = this.drive;
    download(diskFileName(item, Boolean(loaded.image)), await this.drive.image());
  }

  #show() {
    const { item, loaded, isOwn, isRepublished } = this.drive;
    const isBlank = !loaded.image && Boolean(item.wasBlank);
    const disk = item.title;
    let text = titleOf(item);
    if (isBlank) text = _("A blank disk");
    else if (!loaded.image) text = _("%(disk)s, as published", { disk });
    else if (isRepublished && !item.wasBlank) {
      text = _("Your copy of %(disk)s, made before it was published anew", { disk });
    }
    this.#parts.get("[data-drive-r-text]").textContent = text;
    this.#parts.button("download-r").hidden = isBlank;
    this.#parts.button("eject-r").hidden = isOwn;
    this.#events.changed();
  }

  /** @param {() => Promise<unknown>} task */
  #attempt(task) {
    return this.drive.inTurn(task).catch(({ message }) => this.#events.tell(message));
  }
}
