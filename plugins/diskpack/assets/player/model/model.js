/**
 * The player's rules, with no DOM: the two drives, the game, and what Run and Undo mean.
 * `disks.js` and `editing.js` are its parts, and `status.js` puts it into words.
 */

import { _, N_ } from "../../common/words.js";
import { Refusal } from "../engine/connection.js";
import { Machine } from "../engine/machine.js";
import { newest } from "../shelf/items.js";
import { isSeed } from "../shelf/sharelink.js";
import { Shelf } from "../shelf/shelf.js";
import { Autosave } from "./autosave.js";
import { Breakpoints } from "./breakpoints.js";
import { Drive } from "./drive.js";
import { BUILD_SEED, EarlyAnswer } from "./early.js";
import { migrate } from "./migration.js";
import { Notices, sentences } from "./notices.js";
import { tieDrafts } from "./sources.js";

/** @import { Frame, Halted, InMemory, Launch, Origin, State } from "../engine/protocol.js" */
/** @import { Game } from "../shelf/games.js" */

/** @typedef {{program?: string, seed?: string, answers: string[]}} Playthrough */

/**
 * Which game to start. "go on" shows the stored one as it was left, and "continue" also ends its
 * halt. Both start afresh if its program has changed, and "old game" goes on even then.
 * @typedef {"go on" | "continue" | "old game" | "new" | "undo" | Playthrough} Wish
 */

/**
 * @typedef {object} Tab What the model needs of its surroundings.
 * @property {import("../shelf/database.js").Database} database
 * @property {import("../engine/connection.js").Connection} connection
 * @property {import("./drive.js").Bay["storage"]} storage
 * @property {AbortSignal} signal Aborted when the player leaves the page.
 * @property {() => string | undefined} seed The address's.
 * @property {() => number} speed
 */

/**
 * @typedef {"changed" | "shelf" | "state" | "progress" | "frame" | "starting" | "rested"
 *   | "echo" | "left link" | "show shelf"} Happening Anything that can be derived may have "changed".
 */

const DISK_KEPT = N_(
  "Undo left the disk unchanged, because other work has since been saved on it.",
);
const CONFLICT = N_(
  "Another tab changed this disk at the same time. Both versions are kept on your shelf, and this tab continues with a conflict copy.",
);

export class Model {
  /** @type {Game | undefined} The stored game, from when the machine is off until it runs again. */
  stored;
  canUndo = false;
  /** What stands in place of the caption, until the reader's next move. */
  remark = "";
  /** @type {string | undefined} Why the machine refused the stored game. */
  damage;
  /** Whether the page's own disk has changes, while another is in the drive. */
  hasOwnChanges = false;
  /** @type {() => Promise<void>} Puts a shared or opened source on its disk. `Editing` sets it. */
  assembleFirst = async () => {};
  /** @type {Map<Happening, ((...values: any[]) => void)[]>} */
  #listeners = new Map();
  /** @type {Promise<unknown>} */
  #lastTask = Promise.resolve();
  #isCatchingUp = false;
  #isRestoring = false;
  #tab;

  /** @param {import("../shelf/published.js").Published} published @param {Tab} tab */
  constructor(published, tab) {
    const changed = () => this.emit("changed");
    const shelfChanged = () => [this.emit("shelf"), changed()];
    this.published = published;
    this.#tab = tab;
    this.machine = new Machine(tab.connection, published.manifestUrl, {
      state: (state, error) => this.#onState(state, error),
      progress: (loaded, total) => this.emit("progress", loaded, total),
      frame: (frame) => this.#onFrame(frame),
      held: () => this.emit("echo"),
      ending: () => this.autosave.save(),
    });
    this.shelf = new Shelf(tab.database, tab.signal, shelfChanged, () => this.catchUp());
    const { shelf, machine } = this;
    const bay = { published, shelf, machine, storage: tab.storage, changed: shelfChanged };
    this.driveF = new Drive("F", bay);
    this.driveR = new Drive("R", bay);
    this.drives = [this.driveF, this.driveR];
    // A game is no loss worth a notice until it has an answer.
    const trouble = () => tab.database.troubleWith(this.canUndo ? ["items", "games"] : ["items"]);
    this.notices = new Notices(trouble, changed);
    this.autosave = new Autosave(machine, tab.database, published.program ?? "", {
      item: () => this.driveF.item.id,
      edition: () => this.#runningEdition(),
      saved: (game) => {
        if (machine.on) this.canUndo = game.hasPast;
        changed();
      },
    });
    this.breakpoints = new Breakpoints(bay, (name) => this.driveF.hasPublished(name), changed);
    this.early = new EarlyAnswer(machine);
    this.on("changed", () => this.breakpoints.tellMachine());
    tab.signal.addEventListener("abort", () => machine.stop());
  }

  /** @param {Happening} happening @param {(...values: any[]) => void} listener */
  on(happening, listener) {
    this.#listeners.set(happening, [...(this.#listeners.get(happening) ?? []), listener]);
  }

  /** @param {Happening} happening @param {unknown[]} values */
  emit(happening, ...values) {
    for (const listener of this.#listeners.get(happening) ?? []) listener(...values);
  }

  /** Whether the stored game can go on, but the disk now has another edition of its program. */
  get isOutdated() {
    return this.stored !== undefined && this.#isOutdated(this.stored);
  }

  /** The screen of the stored game that Continue goes on with, if there is one. */
  get still() {
    return this.isOutdated || this.damage ? undefined : this.stored?.still;
  }

  /**
   * The one record of where the game came from, whether it runs or waits for Continue. A replay on
   * a borrowed disk has none, since it has nothing to do with the reader's.
   * @returns {Origin | undefined}
   */
  get origin() {
    const { latest } = this.machine;
    if (latest) return latest.borrowed ? undefined : latest.origin;
    return this.stored?.now?.borrowed ? undefined : this.still?.origin;
  }

  /** Whether what runs is the program of this name as it was published. @param {string} [name] */
  runsPublished(name) {
    const { borrowed, origin } = this.machine.latest ?? {};
    return Boolean(borrowed) || (this.driveF.hasPublished(name) && !origin?.isStale);
  }

  /**
   * Where the machine is halted. It is `listed` if a published listing shows that very program.
   * @returns {(Halted & {listed?: string}) | undefined}
   */
  get halt() {
    const { halted, program } = this.machine.latest ?? {};
    const listed = halted?.isOnF && this.runsPublished(program) ? program : undefined;
    return halted && { ...halted, listed };
  }

  /** The program and the seed of the game that `origin` describes. @returns {Promise<InMemory | undefined>} */
  async inMemory() {
    const { machine, still, stored } = this;
    if (machine.latest) return machine.latest.borrowed ? undefined : machine.query("in_memory");
    if (!still || stored?.now?.borrowed) return undefined;
    return machine.ask("in memory at", stored?.now).catch(() => undefined); // Continue says why
  }

  /** The seed that a shared link or the address asks for. */
  seed() {
    const [{ seed }, asked] = [this.driveF.item, this.#tab.seed()];
    if (asked === undefined || isSeed(asked)) return seed ?? asked;
    this.notices.tell(_("The seed in the address is not a whole number, so it is not used."));
    return seed;
  }

  /** Run a task after all earlier ones. Only a task may change a drive. @template T @param {() => Promise<T>} task */
  inTurn(task) {
    const done = this.#lastTask.then(task);
    this.#lastTask = done.catch(() => {});
    return done;
  }

  /** As `inTurn`, and tell the reader if it fails. The editor shows faults. @template T @param {() => Promise<T>} task */
  attempt(task) {
    return this.inTurn(task).catch((error) => {
      this.notices.tell(error instanceof Refusal && error.faults.length ? "" : error.message);
      return undefined;
    });
  }

  /** @param {string} notice */
  tellOfShelf(notice) {
    this.notices.tell(notice, { label: _("Show the shelf"), take: () => this.emit("show shelf") });
  }

  /** Run never throws away a game that can go on, or lines typed at the prompt. Restart does. */
  run() {
    const { on, state, latest } = this.machine;
    const atRun = state === "ready" ? latest?.atRun : undefined;
    if (!on) this.start("continue");
    else if (atRun === "start") this.start("new");
    else if (atRun) this.machine.control(atRun);
    else this.takeOver();
  }

  takeOver() {
    if (this.machine.latest?.replaying) this.machine.control("take_over");
  }

  /** Typing at a machine that is off starts it. @param {string} text */
  type(text) {
    const wasOn = this.machine.on;
    this.remark = "";
    if (!wasOn) this.start("go on");
    if (wasOn || text !== "\n") this.machine.control("type", text);
  }

  /** @param {Wish} wish @param {string} [program] In place of the drive's own. */
  async start(wish, program) {
    if (this.early.echo) this.machine.stop(); // What was typed at that screen is for no other game.
    const wasOn = this.machine.on;
    if (wish === "undo") this.takeOver();
    if (wish !== "go on" && wish !== "continue") this.stored = undefined;
    this.remark = "";
    this.damage = undefined;
    const started = this.machine.start(() => this.#launch(wish, wasOn, program));
    this.emit("starting");
    if (!(await started)) return;
    this.remark = _(DISK_KEPT);
    this.emit("changed");
  }

  /** The reader has acted, so the machine's next write is a new version. */
  interrupt() {
    for (const drive of this.drives) drive.writes.interrupt();
  }

  /**
   * Show what Run would begin with, unless it has been pressed meanwhile.
   * @param {boolean} [isGivenUp] Whether the stored game is to be left only for Undo.
   */
  async rest(isGivenUp) {
    const peek = () => this.autosave.peek(this.#tab.seed() ?? "");
    if (isGivenUp) await (await peek()).shelve();
    const [game] = await Promise.all([peek(), this.#lookAtOwnDisk()]);
    if (this.machine.on) return this.emit("changed");
    Object.assign(this, { stored: game, canUndo: game.hasPast, damage: undefined, remark: "" });
    this.emit("rested");
    this.emit("changed");
  }

  /** Convert what an earlier player stored, the first time that it is used. For a task. */
  async prepare(drive = this.driveF) {
    const notices = await migrate(drive);
    if (notices.length) this.notices.tell(sentences(notices));
    if (drive === this.driveF) await tieDrafts(drive);
  }

  /** As `prepare`, and see that drive F has a disk. For a task. */
  async prepareToRun() {
    await this.prepare();
    if (this.driveF.isUnassembled) await this.assembleFirst();
  }

  /** Take up what has been done to the drives' items, and pass new disks on to the machine. */
  catchUp() {
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    this.attempt(async () => {
      this.#isCatchingUp = false;
      const { id, title } = this.driveF.item;
      // A pending write will find out by itself whether another tab came first.
      const drives = () => this.drives.filter(({ writes }) => !writes.arePending);
      for (const drive of drives()) await drive.refresh();
      await this.#lookAtOwnDisk();
      this.emit("shelf");
      if (this.driveF.item.id !== id) {
        this.notices.tell(_("Another tab has deleted %(title)s from the shelf.", { title }));
        this.machine.stop();
        this.emit("left link");
        return this.rest();
      }
      for (const drive of this.machine.on ? drives() : []) {
        if (drive.writes.isMachineCurrent && !this.#isOneDisk(drive)) continue;
        this.machine.control("insert", drive.letter, await this.#lend(drive));
      }
    });
  }

  /** Whether this is drive R, with the same item as F. @param {Drive} drive */
  #isOneDisk(drive) {
    return drive === this.driveR && drive.item.id === this.driveF.item.id;
  }

  /** @param {Drive} drive @returns {Promise<Launch["disks"]["R"]>} */
  async #lend(drive) {
    if (this.#isOneDisk(drive)) return void drive.writes.forgetLoan();
    await this.prepare(drive);
    return drive.writes.lend();
  }

  async #lookAtOwnDisk() {
    const own = this.driveF.isOwn ? undefined : await this.shelf.get(this.driveF.own.id);
    this.hasOwnChanges = Boolean(own && newest(own).baseImage);
  }

  /** @param {Wish} wish @param {boolean} wasOn @param {string} [program] @returns {Promise<Launch>} */
  async #launch(wish, wasOn, program) {
    const { published, driveF, driveR } = this;
    this.#isRestoring = false;
    /** @returns {Promise<Launch["disks"]>} */
    const lendBoth = async () => {
      await this.prepareToRun();
      return { F: await driveF.writes.lend(), R: await this.#lend(driveR) };
    };
    if (!wasOn && (wish === "go on" || wish === "continue")) this.#askEarly();
    const [disks, gloss] = await Promise.all([this.inTurn(lendBoth), published.gloss()]);
    const game = await this.autosave.open(this.#tab.seed() ?? "", wasOn);
    const playthrough = typeof wish === "object" ? wish : undefined;
    const undoing = wish === "undo" && game.undo();
    const canGoOn = game.still !== undefined && !this.#isOutdated(game);
    const goesOn = wish === "undo" || wish === "old game" || (canGoOn && wish !== "new");
    if (playthrough || !goesOn) game.end();
    this.#isRestoring = game.now !== undefined;
    this.canUndo = game.hasPast;
    this.emit("changed");
    // A playthrough is true only of the program that was published, with the pack's disk in R.
    const isAsRecorded = driveF.hasPublished(published.program) && driveR.isOwn;
    const borrowed = game.now?.borrowed ?? (playthrough && !isAsRecorded);
    for (const { letter, original } of borrowed ? this.drives : []) {
      disks[letter] = { image: await original.image() };
    }
    return {
      disks,
      borrowed,
      mark: game.mark,
      moment: game.now,
      undoing,
      continuing: wish === "continue" || wish === "old game",
      gloss: driveF.isForeign && !borrowed ? undefined : gloss,
      program: playthrough?.program ?? program ?? driveF.program,
      seed: playthrough?.seed ?? this.seed(),
      answers: playthrough?.answers,
      speed: this.#tab.speed(),
      breakpoints: this.breakpoints.forLaunch(Boolean(borrowed)),
      ...(await this.early.settle()),
    };
  }

  /** It waits for the shelf, which decides what will run, but for no download. */
  #askEarly() {
    const { runs } = this.machine;
    this.attempt(async () => {
      const game = await this.autosave.peek(this.#tab.seed() ?? "");
      if (runs !== this.machine.runs) return;
      if (game.still && !this.#isOutdated(game)) this.early.begin(game.still.line, game.still);
      else if (this.#startsAsBuilt()) this.early.begin(this.published.firstLine);
      this.emit("echo");
    });
  }

  #startsAsBuilt() {
    return (
      this.drives.every((it) => it.isOwn && !it.isRepublished && !it.loaded.version.baseImage) &&
      this.driveF.program === this.published.program &&
      (this.seed() ?? BUILD_SEED) === BUILD_SEED &&
      Object.values(this.breakpoints.forLaunch(false)).flat().length === 0
    );
  }

  /** Names the text that a program has on the disk in drive F, where that is known. @param {string} [name] */
  #editionOf(name = "") {
    const { isOwn, isRepublished, loaded } = this.driveF;
    const published = isOwn && !isRepublished ? this.published.catalogue.get(name) : undefined;
    return loaded.version.sources[name]?.file ?? published?.edition;
  }

  #runningEdition() {
    const { origin } = this;
    if (!origin || origin.isRetyped) return undefined;
    return origin.isStale ? "no longer on the disk" : this.#editionOf(origin.program);
  }

  /** @param {Game} game */
  #isOutdated({ still, edition }) {
    const now = this.#editionOf(still?.origin?.program);
    return Boolean(still && edition && now && edition !== now);
  }

  /** @param {State} state @param {Error} [error] */
  #onState(state, error) {
    const isUnrestorable = this.#isRestoring && error instanceof Refusal;
    if (isUnrestorable) this.damage = error.message;
    if (error) this.published.forget();
    if (!this.machine.on) this.stored = undefined;
    this.emit("state", ...(isUnrestorable ? ["idle"] : [state, error]));
    this.emit("changed");
  }

  /** @param {Frame} frame */
  #onFrame(frame) {
    this.#isRestoring = false;
    this.stored = undefined;
    for (const drive of this.drives) {
      const written = frame.written[drive.letter];
      if (written && drive.writes.add(written)) this.attempt(() => this.#storeWrite(drive));
      if (written && frame.state !== "running") drive.writes.interrupt();
    }
    this.emit("frame", frame);
    this.emit("changed");
    this.autosave.notice(frame);
  }

  /** @param {Drive} drive */
  async #storeWrite(drive) {
    const isConflicted = await drive.writes.storeNext();
    if (isConflicted) {
      await drive.remember();
      this.tellOfShelf(_(CONFLICT));
      if (drive === this.driveF) this.emit("left link");
    }
    const isShared = this.#isOneDisk(this.driveR);
    if (isConflicted || isShared || !drive.writes.isMachineCurrent) this.catchUp();
  }
}
