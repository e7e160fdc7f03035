/** Making the disk one's own: joins the drive and the shelf to the editor, sharing and the strips. */

import { download } from "../../common/files.js";
import { _, N_ } from "../../common/words.js";
import { Refusal } from "../engine/connection.js";
import { Drive } from "../shelf/drive.js";
import { newest } from "../shelf/items.js";
import { moveReleased } from "../shelf/released.js";
import { isLink, isSeed } from "../shelf/sharelink.js";
import { Shelf } from "../shelf/shelf.js";
import { Editing, refusal } from "./editing.js";
import { describeFault } from "./editor.js";
import { bringForward, diskFileName, downloadThing, remove, revert } from "./keeping.js";
import { migrate } from "./migration.js";
import { acceptFiles, shelveFile, UnknownEncoding } from "./opening.js";
import { ProgramList } from "./programs.js";
import { Recorder } from "./recorder.js";
import { SecondDrive } from "./second.js";
import { SharePanel, shelveLink } from "./sharing.js";
import { ShelfPanel } from "./shelfpanel.js";
import { tieDrafts, unrunEdits } from "./sources.js";
import { Strips, sentences } from "./strips.js";

/** @import { Parts } from "../../common/parts.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Thing } from "./shelfpanel.js" */

/**
 * @typedef {object} Events
 * @property {() => void} run A new game should start.
 * @property {() => void} diskChanged Another disk is in the drive.
 * @property {() => Promise<void>} gameKept Settles once a game that has stopped is stored.
 * @property {(image: Uint8Array, version: string) => void} [diskUpdated] Another tab wrote to this one.
 */

// What a program is called when there is none to take the name from.
const UNNAMED = "PROGRAM";
const CROSSED = N_(
  "Another tab changed this disk at the same moment. Both are kept on your shelf, and this tab goes on with a second copy.",
);
const TROUBLES = {
  full: N_(
    "This browser's storage is full, so your changes are not saved. Download the disk to keep them, or delete something from your shelf.",
  ),
  refused: N_(
    "This browser refuses storage, so your changes are not saved. Download the disk to keep them.",
  ),
};

/** Faults are shown in the editor. @param {unknown} error */
const hasFaults = (error) => error instanceof Refusal && error.faults.length > 0;

export class Workbench {
  /** @type {Bench} */
  #bench;
  #events;
  #strips;
  #sharePanel;
  #shelfPanel;
  #programs;
  #editing;
  #recorder;
  #retyped = false;
  /** @type {string | undefined} The program that the machine last loaded. */
  #followed;
  /** @type {string | undefined} The program that the next run starts with, if not the drive's own. */
  #next;
  /** What was said of the text that last ran. */
  #warning = "";
  #shownVersion = "";
  #hasOwnChanges = false;
  #hasAskedToPersist = false;
  #isCatchingUp = false;

  /** @param {Parts} parts @param {Bench["published"]} published @param {Bench["machine"]} machine @param {Events} events */
  constructor(parts, published, machine, events) {
    const shelf = new Shelf(published.sitePath, parts.signal, {
      changed: () => this.#showShelf(),
      changedElsewhere: () => this.#catchUp(),
    });
    const drive = new Drive(shelf, published, () => this.#showDrive());
    const bench = { published, shelf, drive, machine };
    this.#bench = bench;
    this.#events = events;
    this.#strips = new Strips(parts);
    this.#sharePanel = new SharePanel(parts, published);
    this.#programs = new ProgramList(parts, (program) => this.#startProgram(program));
    this.second = new SecondDrive(parts, bench, {
      changed: () => this.#shelfPanel.draw(),
      crossed: () => this.#tellOfShelf(_(CROSSED)),
      tell: (notice) => this.#strips.tell(notice),
    });
    this.#shelfPanel = new ShelfPanel(parts, bench, this.second.drive, {
      insertR: ({ item }) => this.second.insert(item.id),
      insert: (thing) => this.#insert(thing),
      download: (thing) => this.#attempt(() => downloadThing(bench, thing)),
      remove: (thing) => this.#remove(thing),
    });
    this.#editing = new Editing(parts, bench, {
      withDisk: (task) => this.#withDisk(task),
      name: () => this.#name,
      typed: () => this.#outdateText(),
      run: (name, warning) => this.#runEdit(name, warning),
    });
    this.#recorder = new Recorder(bench, {
      crossed: (hasOtherDisk) => this.#onCrossed(hasOtherDisk),
      failed: (error) => this.#strips.tell(error.message),
    });
    parts.ignoreSecondClicks(":is(.iskra-label, [data-shelf]) button, [data-action=run-edit]");
    parts.onClick({
      share: () =>
        this.#sharePanel
          .offer(drive.inTurn(() => this.#toShare()))
          .catch((error) => this.#strips.tell(error.message)),
      download: () => this.#attempt(() => this.#download()),
      "download-changed": () => this.#attempt(() => this.#download()),
      revert: () => this.#revert(),
    });
    acceptFiles(parts, (file) => this.#open(file));
    for (const type of ["keydown", "input", "pointerdown"]) {
      const options = { capture: true, signal: parts.signal };
      parts.root.addEventListener(type, () => this.#recorder.interrupt(), options);
      parts.root.addEventListener(type, () => this.second.interrupt(), options);
    }
    parts.listen(window, "hashchange", () => this.#followLink());
    parts.listen(window, "pageshow", () => this.#catchUp()); // a page that was put away heard nothing
    /** Settles once an earlier visit's disk, or the address's shared program, is in the drive. */
    this.restored = this.#attempt(() => this.#restore());
  }

  /** The id of what is in the drive. */
  get item() {
    return this.#bench.drive.item.id;
  }

  /** Whether the program of the page is as it was published. */
  get hasPublishedProgram() {
    return this.isPublished(this.#bench.published.program);
  }

  /** Whether the drive has this program as it was published. @param {string} [name] */
  isPublished(name = "") {
    const { isOwn, isRepublished, loaded } = this.#bench.drive;
    return isOwn && !isRepublished && !loaded.version.altered.includes(name);
  }

  /** Make the disk in the drive ready to run, and lend it to the machine. */
  prepare() {
    const { drive, published } = this.#bench;
    return drive.inTurn(async () => {
      await drive.refresh();
      await this.#assembled();
      const program = this.#next ?? drive.program;
      this.#next = undefined;
      const isOpened = drive.item.kind === "opened" || drive.item.disk !== published.disk;
      if (isOpened) await this.#offerPrograms();
      return { ...(await this.#recorder.lend()), program, isOpened };
    });
  }

  /** The seed that a shared link or the address asks for. */
  seed() {
    const { seed } = this.#bench.drive.item;
    const asked = new URLSearchParams(location.search).get("seed") ?? undefined;
    if (asked === undefined || isSeed(asked)) return seed ?? asked;
    this.#strips.tell(_("The seed in the address is not a whole number, so it is not used."));
    return seed;
  }

  /** The machine has changed its disk. @param {Uint8Array} image @param {string} version The last that it was given. */
  wrote(image, version) {
    this.#recorder.wrote(image, version);
    if (this.#bench.machine.latest?.state !== "running") this.#recorder.interrupt();
  }

  /** @param {{program?: string, retyped: boolean}} frame */
  follow({ program = this.#followed, retyped }) {
    if (program === this.#followed && retyped === this.#retyped) return;
    const name = this.#name;
    this.#followed = program;
    this.#retyped = retyped;
    this.#label();
    if (name === this.#name) return;
    this.#sharePanel.close();
    this.#editing.refresh();
  }

  /** The program that Edit and Share take. */
  get #name() {
    return this.#followed ?? this.#bench.drive.program ?? UNNAMED;
  }

  /** Run a task of the drive's, and tell the reader if it fails. @template T @param {() => Promise<T>} task */
  #attempt(task) {
    return this.#bench.drive.inTurn(task).catch((error) => {
      this.#strips.tell(hasFaults(error) ? "" : error.message);
      return undefined;
    });
  }

  /** @template T @param {() => Promise<T>} task */
  #withDisk(task) {
    return this.#attempt(() => this.#ready().then(task));
  }

  async #ready() {
    const notices = await migrate(this.#bench);
    if (notices.length) this.#strips.tell(sentences(notices));
    await tieDrafts(this.#bench);
  }

  /** A shared or opened source is assembled the first time that its disk is wanted. */
  async #assembled() {
    await this.#ready();
    if (this.#bench.drive.isUnassembled) await this.#editing.installFirst();
  }

  async #restore() {
    const { shelf, published, drive } = this.#bench;
    /** @param {Error} error */
    const tell = (error) => void this.#strips.tell(error.message);
    await moveReleased(shelf, published).catch(tell);
    const link = location.hash;
    const linked = isLink(link) ? await shelveLink(this.#bench, link).catch(tell) : undefined;
    await drive.insert(linked ?? (await drive.leftHere())?.id ?? drive.own.id);
    if (linked) await drive.remember();
    await this.#showShelf();
  }

  #label() {
    this.#strips.label(this.#bench.drive, this.#retyped, this.#hasOwnChanges);
  }

  #showDrive() {
    const { drive, machine } = this.#bench;
    const { id, cause } = drive.loaded.version;
    this.#label();
    this.#shelfPanel.draw();
    if (id === this.#shownVersion) return;
    this.#shownVersion = id;
    this.#editing.refresh();
    if (!machine.booted) return;
    this.#offerPrograms().catch(() => {}); // Run says what is wrong with a disk
    if (this.#hasAskedToPersist || !["edit", "machine", "opened"].includes(cause)) return;
    this.#hasAskedToPersist = true;
    navigator.storage?.persist?.().catch(() => {});
  }

  async #showShelf() {
    const { shelf, drive } = this.#bench;
    const trouble = shelf.trouble ? _(TROUBLES[shelf.trouble]) : "";
    this.#strips.warn(trouble);
    this.#editing.editor.warn(trouble);
    this.#shelfPanel.draw();
    if (drive.isOwn) return;
    const own = await shelf.get(drive.own.id);
    this.#hasOwnChanges = own !== undefined && newest(own).ground !== undefined;
    this.#label();
  }

  async #offerPrograms() {
    const { drive, machine, published } = this.#bench;
    const { item, loaded, program } = drive;
    const isListed = loaded.image && (item.kind === "opened" || item.disk !== published.disk);
    const names = isListed ? await machine.ask("programs", loaded.image) : [];
    if (drive.loaded === loaded) this.#programs.offer(names, program);
  }

  /** Take up what another tab has done, and pass a new disk on to the machine. */
  #catchUp() {
    this.second.catchUp();
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    this.#attempt(async () => {
      this.#isCatchingUp = false;
      const { drive, machine } = this.#bench;
      const { id, title } = drive.item;
      this.#showShelf();
      if (this.#recorder.isBehind) return; // that write will find out whether it was crossed
      await drive.refresh();
      if (drive.item.id !== id) {
        this.#strips.tell(_("Another tab has deleted %(title)s from the shelf.", { title }));
        this.#leaveDisk();
        this.#events.diskChanged();
      } else if (machine.on && !this.#recorder.isCurrent) {
        await this.#ready();
        await this.#update();
      }
    });
  }

  async #update() {
    const { image, version } = await this.#recorder.lend();
    this.#events.diskUpdated?.(image, version);
  }

  /** @param {boolean} hasOtherDisk Whether the machine has been given the other tab's meanwhile. */
  #onCrossed(hasOtherDisk) {
    this.#tellOfShelf(_(CROSSED));
    this.#dropLink();
    this.#showShelf();
    if (hasOtherDisk) this.#update();
  }

  /** @param {string} notice */
  #tellOfShelf(notice) {
    this.#strips.tell(notice, {
      label: _("Show the shelf"),
      take: () => this.#shelfPanel.show(true),
    });
  }

  #outdateText() {
    this.#sharePanel.close();
    this.#strips.retract(this.#warning);
  }

  /** @param {string} name @param {string} warning */
  #runEdit(name, warning) {
    this.#sharePanel.close();
    this.#warning = warning;
    this.#strips.tell(warning);
    this.#next = name;
    this.#events.run();
  }

  async #toShare() {
    await this.#ready();
    const { machine } = this.#bench;
    const name = this.#name;
    const source = await (this.#retyped && machine.on ? machine.listing() : this.#editing.text());
    const seed = machine.latest?.seed ?? this.seed() ?? String(Date.now() % 1_000_000);
    const checked = await machine.ask("install", undefined, name, source).catch(refusal);
    const [fault] = checked.faults ?? checked.warnings;
    const why = fault ? describeFault(fault, source) : checked.message;
    const file = await this.#bench.published.source(name)?.catch(() => undefined);
    const isPublished = file !== undefined && new TextDecoder().decode(file) === source;
    return { shared: { name, source, seed }, fault: why, isPublished };
  }

  async #download() {
    const { drive } = this.#bench;
    const isReady = await this.#assembled().then(
      () => true,
      (error) => {
        if (!drive.loaded.version.unmigrated) throw error;
        this.#strips.tell(
          _("%(cause)s “iskra migrate” converts the downloaded file.", { cause: error.message }),
        );
      },
    );
    download(diskFileName(drive.item, Boolean(drive.loaded.image)), await drive.image());
    const names = isReady ? (await unrunEdits(this.#bench)).map(({ name }) => name) : [];
    if (!names.length) return;
    this.#warning = _(
      "Your edit of %(names)s has not been run, so it is not on the downloaded disk. The shelf has its text.",
      { names: names.join(", ") },
    );
    this.#tellOfShelf(this.#warning);
  }

  /** @param {File} file @param {string} [encoding] */
  async #open(file, encoding) {
    this.#strips.tell(_("Opening %(name)s…", { name: file.name }));
    const opened = await shelveFile(this.#bench, file, { encoding }).catch((cause) => {
      const readings = cause instanceof UnknownEncoding ? cause.readings : {};
      this.#strips.tell(
        _("%(name)s was not opened: %(cause)s", { name: file.name, cause: cause.message }),
        ...Object.entries(readings).map(([name, line]) => ({
          label: `${name.toUpperCase()}: ${line}`,
          take: () => this.#open(file, name),
        })),
      );
    });
    if (!opened) return;
    await this.#swap(async () => opened.id);
    if (opened.notices.length) this.#strips.tell(`${file.name}: ${sentences(opened.notices)}`);
    if (await this.#attempt(() => this.#assembled().then(() => true))) this.#events.run();
  }

  async #followLink() {
    const link = location.hash;
    const id = isLink(link) && (await this.#attempt(() => shelveLink(this.#bench, link)));
    // Going back from a place in the page to the link's own address must not end its game.
    if (id && id !== this.item) await this.#swap(async () => id, true);
  }

  /** @param {string} [program] */
  async #startProgram(program) {
    const { drive } = this.#bench;
    await this.#attempt(() => drive.amend((now) => ({ ...now, program })));
    this.#followed = undefined;
    this.#editing.refresh();
    this.#events.run();
  }

  async #revert() {
    const { drive } = this.#bench;
    const { isOwn, item, loaded } = drive;
    const drafts = item.drafts.filter(({ isAside }) => !isAside).map(({ name }) => name);
    const names = [...new Set([...loaded.version.altered, ...drafts])].join(", ");
    await this.#swap(async () => {
      if (isOwn) await revert(this.#bench);
      return drive.own.id;
    });
    if (!isOwn)
      this.#tellOfShelf(
        _("%(title)s is out of the drive, and stays on your shelf.", { title: item.title }),
      );
    else if (names) {
      this.#tellOfShelf(
        _("The whole disk is as published. Your changes to %(names)s stay on your shelf.", {
          names,
        }),
      );
    } else if (loaded.image) {
      this.#tellOfShelf(_("The whole disk is as published. Your changes stay on your shelf."));
    }
  }

  /** @param {Thing} thing */
  async #insert(thing) {
    await this.#swap(() => bringForward(this.#bench, thing).then(() => thing.item.id));
    if (!thing.draft) return;
    this.#followed = thing.draft.name;
    this.#editing.editor.show(true);
  }

  /** @param {Thing} thing */
  async #remove(thing) {
    const { item, version, draft } = thing;
    // A game that is stored after its item has gone would stay for ever.
    const task = () => this.#events.gameKept().then(() => remove(this.#bench, thing));
    const isAll = !version && (!draft || this.#bench.drive.isUnassembled);
    if (item.id === this.item && isAll) {
      await this.#swap(() => task().then(() => item.id));
      return this.second.catchUp();
    }
    await this.#attempt(task);
    this.#catchUp();
    if (draft && item.id === this.item) this.#editing.reload();
  }

  /**
   * Stop the machine, and once all that it wrote is kept, change the disk.
   * @param {() => Promise<string>} choose Gives the id of the item to put in.
   */
  #swap(choose, keepsLink = false) {
    const { drive, machine } = this.#bench;
    machine.stop();
    return this.#attempt(async () => {
      this.#strips.tell("");
      const before = this.item;
      await drive.insert(await choose());
      this.#leaveDisk(keepsLink);
      // A Run that was pressed meanwhile is waiting for this disk, and must not be stopped.
      if (!machine.on) this.#events.diskChanged();
      else if (this.item === before) this.#events.run();
      await drive.remember();
      await this.#showShelf();
    });
  }

  #leaveDisk(keepsLink = false) {
    if (!keepsLink) this.#dropLink();
    this.#followed = this.#next = undefined;
    this.#sharePanel.close();
    this.#programs.offer([]);
    if (this.#bench.machine.booted) this.#offerPrograms().catch(() => {});
    this.#editing.reload();
  }

  #dropLink() {
    if (!isLink(location.hash)) return;
    history.replaceState(history.state, "", location.pathname + location.search);
  }
}
