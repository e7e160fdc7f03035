/** Joins the machine to its display, its keyboards and its disk, and decides what Run means. */

import { Parts } from "../common/parts.js";
import { Controls } from "./controls.js";
import { Display } from "./display.js";
import { offerFullScreen } from "./fullscreen.js";
import { Keyboard } from "./keyboard.js";
import { buildKeypad } from "./keypad.js";
import { Machine } from "./machine.js";
import { Published } from "./published.js";
import { offerReplays } from "./replay.js";
import { isSeed } from "./share.js";
import { Workbench } from "./workbench.js";

/** @import { Playthrough } from "./replay.js" */

/** @param {HTMLElement} element @param {AbortSignal} signal Aborted when it leaves the page. */
export function mount(element, signal) {
  const player = new Player(new Parts(element, signal));
  signal.addEventListener("abort", () => player.machine.stop());
}

class Player {
  #display;
  #keyboard;
  #controls;
  #workbench;

  /** @param {Parts} parts */
  constructor(parts) {
    this.parts = parts;
    this.published = new Published(parts.root.dataset);
    this.machine = new Machine(this.published.manifestUrl, {
      state: (state, error) => this.#onState(state, error),
      progress: (loaded, total) => this.#display.progress(loaded, total),
      frame: (frame) => this.#onFrame(frame),
    });
    const focus = () => this.#keyboard.focus();
    const refocus = () => this.machine.on && focus();
    /** @type {import("./keyboard.js").Keys} */
    const keys = {
      type: (text) => this.#type(text),
      press: (key) => this.machine.control("press", key),
      halt: () => this.#halt(),
    };
    this.#keyboard = new Keyboard(parts, keys);
    this.#display = new Display(parts, refocus);
    this.#controls = new Controls(parts, this.published.speed, this.machine, focus);
    this.#workbench = new Workbench(this);
    this.#workbench.restored.then(() => this.machine.on || this.#rest());

    parts.onClick({
      run: () => this.#run(),
      halt: () => this.#halt(),
      restart: () => this.start(),
      retry: () => this.start(),
    });
    parts.listen(parts.get(".iskra-glass"), "click", () => this.#onScreenClick());
    const showTools = parts.disclose("tools");
    this.#offerKeypad(keys);
    offerFullScreen(parts, (full) => {
      if (full) showTools(false); // they would push the screen's last rows off the display
      refocus();
    });
    offerReplays(parts, (playthrough) => this.start(playthrough));
    this.#loadOnIntent();
  }

  /** Start afresh from the disk in the drive. @param {Playthrough} [playthrough] */
  start(playthrough) {
    this.machine.start(this.#launch(playthrough));
    this.#keyboard.focus();
    const { root } = this.parts;
    root.scrollIntoView({ block: root.offsetHeight < innerHeight ? "nearest" : "start" });
  }

  stop() {
    this.machine.stop();
    this.#rest();
  }

  /** The seed that a shared link or the address asks for. */
  seed() {
    const asked = new URLSearchParams(location.search).get("seed") ?? undefined;
    if (asked === undefined || isSeed(asked)) return this.#workbench.drive.seed ?? asked;
    this.#workbench.labels.tell(
      "The seed in the address is not a whole number, so it is not used.",
    );
    return this.#workbench.drive.seed;
  }

  /** @param {Playthrough} [playthrough] @returns {Promise<import("./protocol.js").Launch>} */
  async #launch(playthrough) {
    const { drive } = this.#workbench;
    const [image, gloss] = await Promise.all([this.#workbench.image(), this.published.gloss()]);
    await this.#workbench.listPrograms();
    const isOpened = drive.origin === "opened";
    return {
      image,
      gloss: isOpened ? undefined : gloss,
      program: (isOpened ? undefined : playthrough?.program) ?? drive.program,
      seed: playthrough?.seed ?? this.seed(),
      answers: playthrough?.answers,
      speed: this.#controls.speed,
    };
  }

  /** Run never throws away a game in play, or lines typed at the prompt. Restart does. */
  #run() {
    const { on, state, latest } = this.machine;
    if (state === "ready" && latest?.retyped) this.machine.control("run");
    else if (!on || state === "ready") this.start();
    this.#keyboard.focus();
  }

  #halt() {
    if (this.machine.state === "loading") {
      this.stop();
      this.parts.button("run").focus();
    } else {
      this.machine.control("halt");
      this.#keyboard.focus();
    }
  }

  /** Typing at a machine that is off starts it. @param {string} text */
  #type(text) {
    const wasOn = this.machine.on;
    if (!wasOn) this.start();
    if (wasOn || text !== "\n") this.machine.control("type", text);
  }

  #onScreenClick() {
    const selection = getSelection();
    // Taking the focus would take the selection that the reader has just made.
    if (selection?.type === "Range" && this.parts.root.contains(selection.anchorNode)) return;
    if (this.machine.state === "idle") this.start();
    else this.#keyboard.focus();
  }

  /** @param {import("./protocol.js").State} state @param {Error} [error] */
  #onState(state, error) {
    this.#display.state(state, error);
    this.#controls.enable(this.machine.on);
    if (!this.machine.on) this.#workbench.follow({ retyped: false });
    if (error) this.published.forget();
  }

  /** @param {import("./protocol.js").Frame} frame */
  #onFrame(frame) {
    this.#workbench.follow(frame);
    const { hasPublishedProgram } = this.#workbench.drive;
    this.#display.frame(frame, hasPublishedProgram && frame.program === this.published.program);
  }

  #rest() {
    this.#display.rest(this.#workbench.drive.hasPublishedProgram);
  }

  /** @param {import("./keyboard.js").Keys} keys */
  #offerKeypad(keys) {
    const panel = this.parts.panel("keypad");
    this.parts.disclose("keypad", (open) => {
      if (!panel.hasChildNodes()) buildKeypad(panel, keys);
      this.#keyboard.hideDeviceKeyboard(open);
    });
    // Its keys leave the focus with the machine.
    this.parts.listen(panel, "mousedown", (event) => event.preventDefault());
  }

  /** A pointer moving over the player, or focus in it, shows intent. Scrolling past does not. */
  #loadOnIntent() {
    const { root } = this.parts;
    const { connection } = /** @type {{connection?: {saveData?: boolean}}} */ (navigator);
    if (connection?.saveData || matchMedia("(prefers-reduced-data: reduce)").matches) return;
    let begun = false;
    const load = () => {
      if (begun) return;
      begun = true;
      // A failure is not news until Run is pressed, which tries again.
      Promise.allSettled([this.machine.boot(), this.published.image(), this.published.gloss()]);
    };
    this.parts.listen(root, "focusin", load);
    this.parts.listen(root, "pointermove", (/** @type {PointerEvent} */ { pointerType }) => {
      if (pointerType !== "touch") load();
    });
    if (this.machine.booted || root.matches(":hover, :focus-within")) load();
  }
}
