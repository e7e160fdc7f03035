/** What the reader can do with disks: open, swap, download and delete them. */

import { _, N_ } from "../../common/words.js";
import { newDraft, openedItem, sharedItem } from "../shelf/items.js";
import { AS_PUBLISHED, again, pack } from "../shelf/packing.js";
import { moveReleased } from "../shelf/released.js";
import { isLink, readLink } from "../shelf/sharelink.js";
import { sentences } from "./notices.js";
import { unrunEdits } from "./sources.js";

/** @import { Draft, Item, Version } from "../shelf/items.js" */
/** @import { Drive } from "./drive.js" */

/** @typedef {{item: Item, version?: Version, draft?: Draft}} Thing An item, or one part of it. */
/** @typedef {{name: string, contents: Uint8Array | string}} Download */

const MOST_FILE_BYTES = 1_000_000;
const GONE = N_("That is no longer on the shelf: another tab has deleted it.");

/** @param {Item} item @param {string} suffix */
function fileName({ kind, title, disk }, suffix) {
  return `${kind === "opened" ? title.replace(/\.\w+$/, "") : disk}${suffix}.dsk`;
}

export class Disks {
  #model;
  #editing;
  #drive;
  #shelf;

  /** @param {import("./model.js").Model} model @param {import("./editing.js").Editing} editing */
  constructor(model, editing) {
    this.#model = model;
    this.#editing = editing;
    this.#drive = model.driveF;
    this.#shelf = model.shelf;
  }

  /**
   * Put in the disks of an earlier visit, or the address's shared program.
   * @param {string} fragment @param {() => Storage} localStorage
   */
  restore(fragment, localStorage) {
    const model = this.#model;
    /** @param {Error} error */
    const tell = (error) => void model.notices.tell(error.message);
    return model.attempt(async () => {
      await moveReleased(this.#shelf, model.published, localStorage).catch(tell);
      const linked = isLink(fragment) && (await this.#shelveLink(fragment).catch(tell));
      await (linked ? this.#drive.insert(linked) : this.#drive.restore());
      if (linked) await this.#drive.remember();
      await model.driveR.restore();
      await model.rest();
    });
  }

  /** @param {string} fragment */
  async followLink(fragment) {
    const id = isLink(fragment) && (await this.#model.attempt(() => this.#shelveLink(fragment)));
    // Going back from a place in the page to the link's own address must not end its game.
    if (id && id !== this.#drive.item.id) await this.#swap(async () => id, { keepsLink: true });
  }

  /** Put a file of the reader's on the shelf and in a drive. @param {File} file @param {string} [encoding] */
  async open(file, drive = this.#drive, encoding = undefined) {
    const model = this.#model;
    const { name } = file;
    /** @param {string} cause @param {import("./notices.js").Offer[]} offers */
    const refuse = (cause, ...offers) =>
      model.notices.tell(_("%(name)s was not opened: %(cause)s", { name, cause }), ...offers);
    if (file.size > MOST_FILE_BYTES) return refuse(_("it is over 1 MB, far larger than a disk."));
    model.notices.tell(_("Opening %(name)s…", { name }));
    const opened = await file
      .arrayBuffer()
      .then((bytes) => model.machine.ask("open", name, new Uint8Array(bytes), encoding))
      .catch(({ message }) => refuse(message));
    if (!opened) return;
    if (drive.letter === "R" && !opened.image) return refuse(_("drive R takes only a disk image."));
    if (opened.readings) {
      const offers = Object.entries(opened.readings).map(([each, line]) => ({
        label: `${each.toUpperCase()}: ${line}`,
        take: () => this.open(file, drive, each),
      }));
      const why = _(
        "it is not Unicode text. Choose the encoding in which this line looks correct:",
      );
      return refuse(why, ...offers);
    }
    const item = openedItem(model.published.disk, name, opened.program);
    const first =
      opened.image && (await pack(AS_PUBLISHED, { image: opened.image, cause: "opened" }));
    if (first) await this.#shelf.append(item, AS_PUBLISHED, first);
    else await this.#shelveText(item, opened.source);
    await this.insert({ item }, drive);
    model.notices.tell(opened.notices.length ? `${name}: ${sentences(opened.notices)}` : "");
    if (drive.letter === "R") return;
    if (await model.attempt(() => model.prepareToRun().then(() => true))) model.start("new");
  }

  /** Drive R changes while the program goes on, as one that asks for a disk expects. @param {Thing} thing */
  async insert(thing, drive = this.#drive) {
    const { item, draft } = thing;
    if (drive.letter === "R") {
      await this.#model.attempt(() => drive.insert(item.id).then(() => drive.remember()));
      return this.#model.catchUp();
    }
    await this.#swap(() => this.#bringForward(thing).then(() => item.id));
    if (draft) this.#editing.open(draft.name);
  }

  /** Go back to the page's disk; or on that one, to how it was published. Nothing is deleted. */
  async revert() {
    const { isOwn, item, loaded, own } = this.#drive;
    const drafts = item.drafts.filter(({ isAside }) => !isAside).map(({ name }) => name);
    const names = [...new Set([...loaded.version.altered, ...drafts])].join(", ");
    /** @param {Item} now */
    const putAside = (now) => {
      const added = now.versions.at(-1)?.baseImage ? [again(AS_PUBLISHED, "reverted").version] : [];
      const aside = now.drafts.map((draft) => ({ ...draft, isAside: true }));
      return { ...now, versions: [...now.versions, ...added], drafts: aside };
    };
    await this.#swap(async () => {
      if (isOwn) await this.#shelf.change(own, putAside);
      return own.id;
    });
    /** @param {string} notice */
    const tell = (notice) => this.#model.tellOfShelf(notice);
    if (!isOwn) {
      tell(_("%(title)s is out of the drive, and stays on your shelf.", { title: item.title }));
    } else if (names) {
      tell(
        _(
          "The disk is back to its published version. Your changes to %(names)s stay on your shelf.",
          {
            names,
          },
        ),
      );
    } else if (loaded.image) {
      tell(_("The disk is back to its published version. Your changes stay on your shelf."));
    }
  }

  /** Delete no more than the reader was shown. @param {Thing} thing */
  async remove({ item, version, draft }) {
    const model = this.#model;
    const part = version ?? draft;
    /** @param {Item} each */
    const shown = ({ versions, drafts }) => [versions.length, drafts.map(({ id }) => id)].join();
    const task = async () => {
      await model.autosave.settled; // a game that is stored after its item has gone would stay for ever
      await this.#shelf.change(item, (now) => {
        if (!part && shown(now) !== shown(item)) {
          throw new Error(_("That item has just changed, so it was not deleted."));
        }
        /** @param {{id: string}} each */
        const stays = ({ id }) => part !== undefined && id !== part.id;
        return { ...now, versions: now.versions.filter(stays), drafts: now.drafts.filter(stays) };
      });
      if (!part) await this.#shelf.dropGames(item.id);
      return item.id;
    };
    const isIn = item.id === this.#drive.item.id;
    const isAll = !version && (!draft || this.#drive.isUnassembled);
    await (isIn && isAll ? this.#swap(task) : model.attempt(task));
    model.catchUp();
    if (isIn && draft) this.#editing.reload();
  }

  /** Start one of an opened disk's programs, or with none the prompt. @param {string} [program] */
  async startProgram(program) {
    await this.#model.attempt(() => this.#drive.amend((now) => ({ ...now, program })));
    this.#model.start("new");
  }

  /** The programs to choose from: only a disk that is not the page's has a list. @returns {Promise<string[]>} */
  async programs() {
    const { isForeign, loaded, machine } = this.#drive;
    const isListed = isForeign && loaded.image && machine.booted;
    return isListed ? machine.ask("programs", loaded.image).catch(() => []) : []; // Run says why
  }

  /** The disk in a drive. @param {Drive} drive @returns {Promise<Download | undefined>} */
  download(drive) {
    return this.#model.attempt(async () => {
      if (drive.letter === "F") await this.#assembleForDownload();
      const name = fileName(drive.item, drive.loaded.image ? "-changed" : "");
      return { name, contents: await drive.image() };
    });
  }

  /** @param {Thing} thing @returns {Promise<Download | undefined>} */
  downloadFromShelf({ item, version, draft }) {
    return this.#model.attempt(async () => {
      const contents = draft
        ? await this.#shelf.draftText(item.id, draft.id)
        : (await this.#shelf.load(item.id, version?.id))?.loaded.image;
      if (contents === undefined) throw new Error(_(GONE));
      const number = item.versions.findIndex(({ id }) => id === version?.id) + 1;
      const suffix = number ? `-version-${number}` : "-changed";
      return { name: draft ? `${draft.name}.bas` : fileName(item, suffix), contents };
    });
  }

  async #assembleForDownload() {
    try {
      await this.#model.prepareToRun();
    } catch (error) {
      if (!this.#drive.loaded.version.unmigrated) throw error;
      const cause = /** @type {Error} */ (error).message;
      const notice = _("%(cause)s “iskra migrate” converts the downloaded file.", { cause });
      return this.#model.notices.tell(notice);
    }
    const names = (await unrunEdits(this.#drive)).join(", ");
    if (!names) return;
    this.#editing.warning = _(
      "Your edit of %(names)s has not been run, so it is not on the downloaded disk. The shelf has its text.",
      { names },
    );
    this.#model.tellOfShelf(this.#editing.warning);
  }

  /**
   * Stop the machine, and once all that it wrote is stored, change the disk in drive F.
   * @param {() => Promise<string>} choose Gives the id of the item to put in.
   */
  #swap(choose, { keepsLink = false } = {}) {
    const model = this.#model;
    model.machine.stop();
    return model.attempt(async () => {
      model.notices.tell("");
      const before = this.#drive.item.id;
      await this.#drive.insert(await choose());
      await this.#drive.remember();
      await model.driveR.refresh();
      if (!keepsLink) model.emit("left link");
      this.#editing.reload();
      // With the same item, another version has come in, and the game belongs to the last one.
      const isSame = this.#drive.item.id === before;
      await model.rest(isSame && !model.machine.on);
      // A Run that was pressed meanwhile is waiting for this disk.
      if (isSame && model.machine.on) model.start("new");
    });
  }

  /** Make an earlier version its item's newest, or a draft the editor's. @param {Thing} thing */
  async #bringForward({ item, version, draft }) {
    if (version) {
      const found = await this.#shelf.load(item.id, version.id);
      if (!found) throw new Error(_(GONE));
      const next = again(found.loaded, version.baseImage ? "restored" : "reverted");
      /** @param {Item} now */
      const add = (now) => ({ ...now, versions: [...now.versions, next.version] });
      await this.#shelf.change(item, add, next.contents);
    }
    if (draft) {
      const untied = { ...draft, file: item.versions.length ? undefined : draft.file };
      await this.#shelf.change(item, (now) => {
        const others = now.drafts.filter(({ id }) => id !== draft.id);
        if (others.length === now.drafts.length) throw new Error(_(GONE));
        return { ...now, drafts: [...others, { ...untied, isAside: false }] };
      });
    }
  }

  /** Put a link's program on the shelf, unless it is there. @param {string} link */
  async #shelveLink(link) {
    const shared = await readLink(link);
    const item = sharedItem(this.#model.published.disk, link, shared);
    await this.#shelveText(item, shared.source);
    return item.id;
  }

  /** @param {Item} item @param {string} source */
  #shelveText(item, source) {
    const draft = newDraft(item.program ?? "");
    /** @param {Item} now */
    const add = (now) =>
      now.versions.length || now.drafts.length ? undefined : { ...now, drafts: [draft] };
    return this.#shelf.change(item, add, new Map([[draft.id, source]]));
  }
}
