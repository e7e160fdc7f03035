/** Joins the machine to its display and its keyboards, and decides what Run means. */

import { Parts } from "../common/parts.js";
import { _, N_ } from "../common/words.js";
import { Refusal } from "./engine/connection.js";
import { Machine } from "./engine/machine.js";
import { Controls } from "./input/controls.js";
import { Keyboard } from "./input/keyboard.js";
import { buildKeypad } from "./input/keypad.js";
import { offerRecording } from "./input/recording.js";
import { offerReplays } from "./input/replay.js";
import { Keeper } from "./keeper.js";
import { Published } from "./shelf/published.js";
import { Caption } from "./view/caption.js";
import { Display } from "./view/display.js";
import { offerFullScreen } from "./view/fullscreen.js";
import { Workbench } from "./workbench/workbench.js";

/** @import { Frame, Launch, State } from "./engine/protocol.js" */
/** @import { Keys } from "./input/keyboard.js" */
/** @import { Playthrough } from "./input/replay.js" */
/** @typedef {"go on" | "new" | "undo" | Playthrough} Wish Which game to start. */

const NO_ENTRY = {};
const DISK_KEPT = N_("The disk is not taken back, since other work has been saved on it.");

/** @param {HTMLElement} element @param {AbortSignal} signal Aborted when it leaves the page. */
export function mount(element, signal) {
  new Player(new Parts(element, signal));
}

class Player {
  #parts;
  #published;
  #machine;
  #display;
  #keyboard;
  #controls;
  #workbench;
  #keeper;
  #caption;
  /** The item whose game is shown. */
  #item = "";
  #isRestoring = false;

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#published = new Published(parts.root.dataset);
    this.#machine = new Machine(this.#published.manifestUrl, {
      state: (state, error) => this.#onState(state, error),
      progress: (loaded, total) => this.#display.progress(loaded, total),
      frame: (frame) => this.#onFrame(frame),
      ending: () => this.#keeper.keepAll(),
    });
    const focus = () => this.#keyboard.focus();
    const refocus = () => this.#machine.on && focus();
    /** @type {Keys} */
    const keys = {
      type: (text) => this.#type(text),
      press: (key) => this.#machine.control("press", key),
      halt: () => this.#halt("step"),
    };
    this.#keyboard = new Keyboard(parts, keys);
    this.#display = new Display(parts, refocus);
    this.#caption = new Caption(parts);
    this.#controls = new Controls(parts, this.#published.speed, this.#machine, focus);
    this.#workbench = new Workbench(parts, this.#published, this.#machine, {
      run: () => this.#start("new"),
      diskChanged: () => this.#onDiskChanged(),
      gameKept: () => this.#keeper.settle(),
      diskUpdated: (image, version) => this.#machine.control("insert", image, version),
    });
    this.#keeper = new Keeper(this.#machine, this.#published, this.#workbench, (can) =>
      this.#offerUndo(can),
    );
    this.#workbench.restored.then(() => this.#rest());

    parts.onClick({
      run: () => this.#run(),
      halt: () => this.#halt("halt"),
      undo: () => this.#start("undo"),
      restart: () => this.#start("new"),
      "new-game": () => this.#start("new"),
      menu: () => this.#start("new"),
      retry: () => this.#start("go on"),
      "take-over": () => this.#run(),
    });
    parts.ignoreSecondClicks("[data-action=halt]", focus);
    parts.listen(document, "visibilitychange", () => this.#keeper.keep());
    parts.listen(parts.get(".iskra-glass"), "click", () => this.#onScreenClick());
    const showTools = parts.disclose("tools");
    this.#offerKeypad(keys);
    offerFullScreen(parts, (full) => {
      if (full) showTools(false); // they would push the screen's last rows off the display
      refocus();
    });
    offerReplays(parts, (playthrough) => this.#start(playthrough));
    offerRecording(parts, this.#published, this.#machine, this.#workbench);
    this.#loadOnIntent();
    parts.signal.addEventListener("abort", () => this.#machine.stop());
  }

  /** @param {Wish} wish */
  async #start(wish) {
    const wasOn = this.#machine.on;
    this.#caption.remark("");
    const started = this.#machine.start(() => this.#launch(wish, wasOn));
    this.#keyboard.focus();
    const { root } = this.#parts;
    root.scrollIntoView({ block: root.offsetHeight < innerHeight ? "nearest" : "start" });
    if (await started) this.#caption.remark(_(DISK_KEPT));
  }

  #stop() {
    this.#machine.stop();
    this.#rest();
  }

  /** @param {Wish} wish @param {boolean} wasOn @returns {Promise<Launch>} */
  async #launch(wish, wasOn) {
    this.#isRestoring = false;
    const { second } = this.#workbench;
    const [own, removable, gloss] = await Promise.all([
      this.#workbench.prepare(),
      second.prepare(),
      this.#published.gloss(),
    ]);
    const game = await this.#keeper.open(wasOn);
    const playthrough = typeof wish === "object" ? wish : undefined;
    const undoing = wish === "undo" && game.undo();
    const goesOn = wish === "undo" || (wish === "go on" && game.still !== undefined);
    if (!goesOn) game.end();
    this.#isRestoring = game.now !== undefined;
    this.#item = this.#workbench.item;
    this.#offerUndo(game.hasPast);
    // A playthrough is true only of the program that was published, with the pack's disk in R.
    const isAsRecorded = this.#workbench.hasPublishedProgram && second.drive.isOwn;
    const borrowed = game.now?.borrowed ?? (playthrough && !isAsRecorded);
    return {
      image: borrowed ? await this.#published.image() : own.image,
      version: own.version,
      removable: borrowed ? { image: await this.#published.removable.image() } : removable,
      borrowed,
      mark: game.mark,
      moment: game.now,
      undoing,
      gloss: own.isOpened && !borrowed ? undefined : gloss,
      program: playthrough?.program ?? own.program,
      seed: playthrough?.seed ?? this.#workbench.seed(),
      answers: playthrough?.answers,
      speed: this.#controls.speed,
    };
  }

  /** Run never throws away a game that can go on, or lines typed at the prompt. Restart does. */
  #run() {
    const { on, state, latest } = this.#machine;
    const atRun = state === "ready" ? latest?.atRun : undefined;
    if (!on) this.#start("go on");
    else if (atRun === "start") this.#start("new");
    else if (atRun) this.#machine.control(atRun);
    else if (latest?.replaying) this.#machine.control("take_over");
    this.#keyboard.focus();
  }

  /** @param {"halt" | "step"} control Only "step" moves a halted program on. */
  #halt(control) {
    if (this.#machine.state === "loading") {
      this.#stop();
      this.#parts.button("run").focus();
    } else {
      this.#machine.control(control);
      this.#keyboard.focus();
    }
  }

  /** @param {boolean} can */
  #offerUndo(can) {
    this.#parts.button("undo").disabled = !can;
  }

  /** Typing at a machine that is off starts it. @param {string} text */
  #type(text) {
    const wasOn = this.#machine.on;
    this.#caption.remark("");
    if (!wasOn) this.#start("go on");
    if (wasOn || text !== "\n") this.#machine.control("type", text);
  }

  #onScreenClick() {
    const selection = getSelection();
    // Taking the focus would take the selection that the reader has just made.
    if (selection?.type === "Range" && this.#parts.root.contains(selection.anchorNode)) return;
    if (this.#machine.state === "idle") this.#start("go on");
    if (this.#machine.latest?.replaying) this.#machine.control("take_over");
    this.#keyboard.focus();
  }

  /** @param {State} state @param {Error} [error] */
  #onState(state, error) {
    const isUnrestorable = this.#isRestoring && error instanceof Refusal;
    this.#display.state(isUnrestorable ? "idle" : state, isUnrestorable ? undefined : error);
    this.#controls.enable(this.#machine.on);
    this.#parts.root.removeAttribute("data-kept");
    if (isUnrestorable) this.#caption.damaged(error.message);
    else if (!this.#machine.on || this.#caption.isOfStoredGame) this.#caption.clear();
    if (!this.#machine.on) this.#workbench.follow({ retyped: false });
    if (error) this.#published.forget();
  }

  /** @param {Frame} frame */
  #onFrame(frame) {
    const { image, version, program, filedAs, retyped, borrowed } = frame;
    this.#isRestoring = false;
    if (image) this.#workbench.wrote(image, version);
    if (frame.removable)
      this.#workbench.second.wrote(frame.removable.image, frame.removable.version);
    if (!borrowed) this.#workbench.follow({ program, retyped });
    const isPublished = borrowed || this.#workbench.hasPublishedProgram;
    const isListed = program && (borrowed || this.#workbench.isPublished(program));
    const entry = this.#published.catalogue.get(filedAs);
    const isGuest = isPublished && filedAs !== this.#published.program;
    this.#controls.follow(entry ?? NO_ENTRY);
    this.#caption.frame(frame, isGuest ? entry : undefined);
    this.#display.frame(frame, isListed ? { program, ...entry } : undefined);
    this.#keeper.notice(frame);
  }

  /** The same item again means that the reader has gone back to its published program. */
  async #onDiskChanged() {
    this.#machine.stop();
    if (this.#workbench.item === this.#item) await (await this.#keeper.peek()).shelve();
    await this.#rest();
  }

  /** Show what Run would begin with: the stored game, or else the first screen. */
  async #rest() {
    this.#item = this.#workbench.item;
    const { still, isDamaged, hasPast } = await this.#keeper.peek();
    if (this.#machine.on) return;
    this.#parts.root.toggleAttribute("data-kept", still !== undefined);
    this.#offerUndo(hasPast);
    if (still) {
      this.#caption.stored();
      await this.#display.recall(still);
    } else {
      if (isDamaged) this.#caption.damaged();
      else this.#caption.clear();
      this.#display.rest(this.#workbench.hasPublishedProgram);
    }
  }

  /** @param {Keys} keys */
  #offerKeypad(keys) {
    const panel = this.#parts.panel("keypad");
    this.#parts.disclose("keypad", (open) => {
      if (!panel.hasChildNodes()) buildKeypad(panel, keys);
      this.#keyboard.hideDeviceKeyboard(open);
    });
    // Its keys leave the focus with the machine.
    this.#parts.listen(panel, "mousedown", (event) => event.preventDefault());
  }

  /** A pointer moving over the player, or focus in it, shows intent. Scrolling past does not. */
  #loadOnIntent() {
    const { root } = this.#parts;
    if (root.closest("#diskpack-embedded")) return; // a guest in another's page waits to be asked
    const { connection } = /** @type {{connection?: {saveData?: boolean}}} */ (navigator);
    if (connection?.saveData || matchMedia("(prefers-reduced-data: reduce)").matches) return;
    let begun = false;
    const load = () => {
      if (begun) return;
      begun = true;
      // A failure is not news until Run is pressed, which tries again.
      Promise.allSettled([this.#machine.boot(), this.#published.image(), this.#published.gloss()]);
    };
    this.#parts.listen(root, "focusin", load);
    this.#parts.listen(root, "pointermove", (/** @type {PointerEvent} */ { pointerType }) => {
      if (pointerType !== "touch") load();
    });
    if (this.#machine.booted || root.matches(":hover, :focus-within")) load();
    // So does having played before, and then there is no runtime to download.
    this.#machine.isKept().then((isKept) => isKept && load());
  }
}
