/** Joins the model to the display, the keyboards and the buttons. */

import { Parts } from "../common/parts.js";
import { KeptRuntime } from "../runtime/kept.js";
import { connection } from "./engine/connection.js";
import { offerBreakpoints } from "./input/breakpoints.js";
import { Controls } from "./input/controls.js";
import { Keyboard, onScreenClick } from "./input/keyboard.js";
import { offerKeypad } from "./input/keypad.js";
import { offerRecording } from "./input/recording.js";
import { offerReplays } from "./input/replay.js";
import { Model } from "./model/model.js";
import { databaseOf } from "./shelf/database.js";
import { Published } from "./shelf/published.js";
import { Display } from "./view/display.js";
import { offerFullScreen } from "./view/fullscreen.js";
import { Inspector } from "./view/inspector.js";
import { mountWorkbench } from "./workbench/workbench.js";

/** @import { Frame } from "./engine/protocol.js" */
/** @import { Keys } from "./input/keyboard.js" */

const NO_ENTRY = {};

/**
 * @param {HTMLElement} element @param {AbortSignal} signal Aborted when it leaves the page.
 * @param {string} fragment The address's, as the reader opened it.
 */
export function mount(element, signal, fragment) {
  new Player(new Parts(element, signal), fragment);
}

class Player {
  #parts;
  #model;
  #display;
  #keyboard;
  #controls;

  /** @param {Parts} parts @param {string} fragment */
  constructor(parts, fragment) {
    const published = new Published(parts.root.dataset, location.href);
    const model = new Model(published, {
      database: databaseOf(published.sitePath),
      connection,
      storage: (kind) => (kind === "local" ? localStorage : sessionStorage),
      signal: parts.signal,
      seed: () => new URLSearchParams(location.search).get("seed") ?? undefined,
      speed: () => this.#controls.speed,
    });
    const focus = () => this.#keyboard.focus();
    const refocus = () => model.machine.on && focus();
    /** @type {Keys} */
    const keys = {
      type: (text) => model.type(text),
      press: (key) => model.machine.control("press", key),
      halt: () => this.#halt("step"),
    };
    this.#parts = parts;
    this.#model = model;
    this.#keyboard = new Keyboard(parts, keys);
    this.#display = new Display(parts, refocus);
    this.#controls = new Controls(parts, published.speed, model.machine, focus);
    this.#follow(model);
    mountWorkbench(parts, model, fragment);

    const run = () => [model.run(), focus()];
    parts.onClick({
      run,
      "take-over": run,
      halt: () => this.#halt("halt"),
      undo: () => model.start("undo"),
      restart: () => model.start("new"),
      "new-game": () => model.start("new"),
      "old-game": () => model.start("old game"),
      menu: () => model.start("new"),
      retry: () => model.start("go on"),
    });
    parts.ignoreSecondClicks("[data-action=halt], [data-action=run]", focus);
    connection.setHidden(document.hidden);
    parts.listen(document, "visibilitychange", () => {
      model.autosave.save();
      connection.setHidden(document.hidden);
    });
    onScreenClick(parts, () => this.#onScreenClick());
    const showTools = parts.disclose("tools");
    offerKeypad(parts, this.#keyboard, keys);
    offerFullScreen(parts, (full) => {
      if (full) showTools(false); // they would push the screen's last rows off the display
      refocus();
    });
    offerReplays(parts, (playthrough) => model.start(playthrough));
    offerRecording(parts, model);
    offerBreakpoints(parts, model);
    new Inspector(parts, model, () => this.#comeBack());
    this.#loadOnIntent();
  }

  /** @param {Model} model */
  #follow(model) {
    const { root } = this.#parts;
    const { machine, published, driveF } = model;
    model.on("state", (state, error) => {
      this.#display.state(state, error);
      this.#controls.enable(machine.on);
    });
    model.on("echo", () => {
      const { echo } = model.early;
      if (echo) this.#display.echo(echo);
    });
    model.on("progress", (loaded, total) => this.#display.progress(loaded, total));
    model.on("starting", () => {
      this.#keyboard.focus();
      this.#scrollIntoView();
    });
    model.on("frame", (/** @type {Frame} */ frame) => {
      this.#controls.follow(published.catalogue.get(frame.origin.program) ?? NO_ENTRY);
      this.#display.frame(frame);
    });
    model.on("rested", () => {
      if (model.still) this.#display.recall(model.still);
      else this.#display.rest(driveF.hasPublished(published.program));
    });
    model.on("changed", () => {
      root.toggleAttribute("data-kept", !machine.on && model.still !== undefined);
      this.#parts.button("undo").disabled = !model.canUndo;
    });
  }

  #scrollIntoView() {
    const { root } = this.#parts;
    root.scrollIntoView({ block: root.offsetHeight < innerHeight ? "nearest" : "start" });
  }

  /** From the listing. A phone's keyboard would hide a halted program's variables. */
  #comeBack() {
    if (this.#model.halt) this.#parts.button("halted-step").focus({ preventScroll: true });
    else this.#keyboard.focus();
    this.#scrollIntoView();
  }

  /** @param {"halt" | "step"} control Only "step" moves a halted program on. */
  #halt(control) {
    const { machine } = this.#model;
    if (machine.state === "loading") {
      machine.stop();
      this.#model.rest();
      this.#parts.button("run").focus();
    } else {
      machine.control(control);
      this.#keyboard.focus();
    }
  }

  #onScreenClick() {
    if (this.#model.machine.state === "idle") this.#model.start("go on");
    this.#model.takeOver();
    this.#keyboard.focus();
  }

  /** A pointer moving over the player, or focus in it, shows intent. Scrolling past does not. */
  #loadOnIntent() {
    const { root } = this.#parts;
    const { machine, published } = this.#model;
    if (root.closest("#diskpack-embedded")) return; // a guest in another's page waits to be asked
    const { connection: link } = /** @type {{connection?: {saveData?: boolean}}} */ (navigator);
    if (link?.saveData || matchMedia("(prefers-reduced-data: reduce)").matches) return;
    let begun = false;
    const load = () => {
      if (begun) return;
      begun = true;
      // A failure is not news until Run is pressed, which tries again.
      Promise.allSettled([machine.boot(), published.image(), published.gloss()]);
    };
    this.#parts.listen(root, "focusin", load);
    this.#parts.listen(root, "pointermove", (/** @type {PointerEvent} */ { pointerType }) => {
      if (pointerType !== "touch") load();
    });
    if (machine.booted || root.matches(":hover, :focus-within")) load();
    // So does having played before, and then there is no runtime to download.
    new KeptRuntime(published.manifestUrl).isKept().then((isKept) => isKept && load());
  }
}
