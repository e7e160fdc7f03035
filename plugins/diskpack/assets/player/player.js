/** Joins the machine to its display and its keyboards, and decides what Run means. */

import { Parts } from "../common/parts.js";
import { Machine } from "./engine/machine.js";
import { Controls } from "./input/controls.js";
import { Keyboard } from "./input/keyboard.js";
import { buildKeypad } from "./input/keypad.js";
import { offerReplays } from "./input/replay.js";
import { Published } from "./shelf/published.js";
import { Display } from "./view/display.js";
import { offerFullScreen } from "./view/fullscreen.js";
import { Workbench } from "./workbench/workbench.js";

/** @import { Frame, Launch, State } from "./engine/protocol.js" */
/** @import { Keys } from "./input/keyboard.js" */
/** @import { Playthrough } from "./input/replay.js" */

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

  /** @param {Parts} parts */
  constructor(parts) {
    this.#parts = parts;
    this.#published = new Published(parts.root.dataset);
    this.#machine = new Machine(this.#published.manifestUrl, {
      state: (state, error) => this.#onState(state, error),
      progress: (loaded, total) => this.#display.progress(loaded, total),
      frame: (frame) => this.#onFrame(frame),
    });
    const focus = () => this.#keyboard.focus();
    const refocus = () => this.#machine.on && focus();
    /** @type {Keys} */
    const keys = {
      type: (text) => this.#type(text),
      press: (key) => this.#machine.control("press", key),
      halt: () => this.#halt(),
    };
    this.#keyboard = new Keyboard(parts, keys);
    this.#display = new Display(parts, refocus);
    this.#controls = new Controls(parts, this.#published.speed, this.#machine, focus);
    this.#workbench = new Workbench(parts, this.#published, this.#machine, {
      run: () => this.#start(),
      diskChanged: () => this.#stop(),
    });
    this.#workbench.restored.then(() => this.#machine.on || this.#rest());

    parts.onClick({
      run: () => this.#run(),
      halt: () => this.#halt(),
      restart: () => this.#start(),
      retry: () => this.#start(),
    });
    parts.listen(parts.get(".iskra-glass"), "click", () => this.#onScreenClick());
    const showTools = parts.disclose("tools");
    this.#offerKeypad(keys);
    offerFullScreen(parts, (full) => {
      if (full) showTools(false); // they would push the screen's last rows off the display
      refocus();
    });
    offerReplays(parts, (playthrough) => this.#start(playthrough));
    this.#loadOnIntent();
    parts.signal.addEventListener("abort", () => this.#machine.stop());
  }

  /** Start afresh from the disk in the drive. @param {Playthrough} [playthrough] */
  #start(playthrough) {
    this.#machine.start(this.#launch(playthrough));
    this.#keyboard.focus();
    const { root } = this.#parts;
    root.scrollIntoView({ block: root.offsetHeight < innerHeight ? "nearest" : "start" });
  }

  #stop() {
    this.#machine.stop();
    this.#rest();
  }

  /** @param {Playthrough} [playthrough] @returns {Promise<Launch>} */
  async #launch(playthrough) {
    const [{ image, program, isOpened }, gloss] = await Promise.all([
      this.#workbench.prepare(),
      this.#published.gloss(),
    ]);
    return {
      image,
      gloss: isOpened ? undefined : gloss,
      program: (isOpened ? undefined : playthrough?.program) ?? program,
      seed: playthrough?.seed ?? this.#workbench.seed(),
      answers: playthrough?.answers,
      speed: this.#controls.speed,
    };
  }

  /**
   * Run never throws away a game in play, or lines typed at the prompt. Restart does.
   * After a STOP, with which old programs hold a screenful, it goes on.
   */
  #run() {
    const { on, state, latest } = this.#machine;
    if (state === "ready" && latest?.stopped) this.#machine.control("resume");
    else if (state === "ready" && latest?.retyped) this.#machine.control("run");
    else if (!on || state === "ready") this.#start();
    this.#keyboard.focus();
  }

  #halt() {
    if (this.#machine.state === "loading") {
      this.#stop();
      this.#parts.button("run").focus();
    } else {
      this.#machine.control("halt");
      this.#keyboard.focus();
    }
  }

  /** Typing at a machine that is off starts it. @param {string} text */
  #type(text) {
    const wasOn = this.#machine.on;
    if (!wasOn) this.#start();
    if (wasOn || text !== "\n") this.#machine.control("type", text);
  }

  #onScreenClick() {
    const selection = getSelection();
    // Taking the focus would take the selection that the reader has just made.
    if (selection?.type === "Range" && this.#parts.root.contains(selection.anchorNode)) return;
    if (this.#machine.state === "idle") this.#start();
    else this.#keyboard.focus();
  }

  /** @param {State} state @param {Error} [error] */
  #onState(state, error) {
    this.#display.state(state, error);
    this.#controls.enable(this.#machine.on);
    if (!this.#machine.on) this.#workbench.follow({ retyped: false });
    if (error) this.#published.forget();
  }

  /** @param {Frame} frame */
  #onFrame(frame) {
    this.#workbench.follow(frame);
    const { hasPublishedProgram } = this.#workbench;
    this.#display.frame(frame, hasPublishedProgram && frame.program === this.#published.program);
  }

  #rest() {
    this.#display.rest(this.#workbench.hasPublishedProgram);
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
  }
}
