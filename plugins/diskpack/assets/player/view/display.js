/** Everything that shows what the machine is doing, fed from its states and frames. */

import { _, megabytes } from "../../common/words.js";
import { withEcho } from "../model/early.js";
import { Beeper } from "./beeper.js";
import { Roll } from "./roll.js";
import { Screen } from "./screen.js";
import { Sheet } from "./sheet.js";
import { Speech } from "./speech.js";
import { Subtitles } from "./subtitles.js";

/** @import { Frame, State, Still } from "../engine/protocol.js" */
/** @import { Echo } from "../model/early.js" */

const BLANK = { rows: [""], inverse: [] };

export class Display {
  #parts;
  #screen;
  #subtitles;
  #speech;
  #beeper;
  #transcript;
  #printer;
  #sheet;
  #unfinished = "";
  /** @type {Still | undefined} */
  #recalled;
  /** @type {Pick<Still, "rows" | "inverse"> | undefined} The screen that early keys are echoed on. */
  #underEcho;
  #isNewRun = true;

  /** @param {import("../../common/parts.js").Parts} parts @param {() => void} refocus */
  constructor(parts, refocus) {
    this.#parts = parts;
    this.#screen = new Screen(parts);
    if (parts.root.dataset.gloss) this.#subtitles = new Subtitles(parts, refocus);
    this.#speech = new Speech(parts);
    this.#beeper = new Beeper(parts);
    this.#transcript = new Roll(parts, "transcript");
    this.#printer = new Roll(parts, "printer");
    this.#sheet = new Sheet(parts);
    this.rest(true);
    if (visualViewport) {
      parts.listen(visualViewport, "resize", () => {
        this.#screen.followCursor(this.#subtitles?.bottom);
      });
    }
  }

  /** The machine is off. @param {boolean} published Whether the build's first screen is true. */
  rest(published) {
    this.#recalled = undefined;
    const shown = published ? this.#screen.first : BLANK;
    this.#screen.draw(shown);
    this.#screen.restPicture(published);
    this.#subtitles?.draw(shown.rows, published ? this.#subtitles.first : []);
  }

  /** Blank the screen, and throw away what earlier runs put on paper. */
  clear() {
    this.rest(false);
    this.#transcript.clear();
    this.#printer.clear();
    this.#printer.show(false);
    this.#sheet.clear();
  }

  /** The machine is off, and a stored game is shown. @param {Still} still */
  async recall(still) {
    this.#screen.draw(still);
    this.#screen.restPicture(false);
    this.#recalled = still;
    if (still.picture) {
      const { unpack } = await import("../engine/dots.js");
      if (this.#recalled !== still) return;
      const drawings = { picture: unpack(still.picture) };
      this.#screen.drawPicture({ drawings, narrow: still.narrow, state: "idle" });
    }
    this.#subtitles?.draw(still.rows, still.subtitles, still.program);
  }

  /** The machine is loading, and its question can be answered. @param {Echo} echo */
  echo(echo) {
    if (!this.#underEcho) {
      this.#underEcho = echo.still ?? this.#screen.first;
      this.#parts.root.toggleAttribute("data-early", true);
      if (echo.still) this.recall(echo.still);
      else this.rest(true);
    }
    this.#screen.draw(withEcho(this.#underEcho, echo));
    this.#screen.followCursor();
  }

  /** @param {State} state @param {Error} [error] */
  state(state, error) {
    const parts = this.#parts;
    // A start that ends with no machine drops the keys that were held for it.
    if (this.#underEcho && ["idle", "failed"].includes(state)) this.#screen.draw(this.#underEcho);
    this.#underEcho = undefined;
    parts.root.removeAttribute("data-early");
    parts.root.dataset.state = state;
    parts.get("[data-failure-text]").textContent = error?.message ?? "";
    parts.get("[data-loading-text]").textContent =
      state === "loading" ? _("Loading the machine") : "";
    if (["idle", "loading", "failed"].includes(state)) this.#endRun();
  }

  /** @param {number} loaded @param {number} total */
  progress(loaded, total) {
    const bar = /** @type {HTMLProgressElement} */ (this.#parts.get("[data-loading] progress"));
    if (total) Object.assign(bar, { max: total, value: loaded });
    else bar.removeAttribute("value");
    // This goes in an attribute so that a screen reader is not read every step of the way.
    const amount =
      loaded < total
        ? _("%(loaded)s of %(total)s MB", { loaded: megabytes(loaded), total: megabytes(total) })
        : _("Starting…");
    this.#parts.get("[data-loading]").dataset.amount = total ? amount : _("Connecting…");
  }

  /** @param {Frame} frame */
  frame(frame) {
    this.#recalled = undefined;
    // A run's first frame says nothing of a picture that it does not have.
    if (this.#isNewRun && !frame.drawings.picture) this.#screen.restPicture(false);
    this.#isNewRun = false;
    this.#screen.draw(frame);
    this.#screen.drawPicture(frame);
    if (frame.drawings.plotter) this.#sheet.draw(frame.drawings.plotter);
    this.#subtitles?.draw(frame.rows, frame.subtitles, frame.program);
    this.#speech.hear(frame, this.#subtitles?.on ?? false);
    this.#parts.root.toggleAttribute("data-stopped", frame.atRun === "resume");
    this.#unfinished = frame.unfinished;
    this.#transcript.add(frame.finished.map((row) => `${row}\n`).join(""), frame.unfinished);
    this.#print(frame.printer);
    if (frame.beeped) this.#beeper.beep();
    if (frame.state === "running") return;
    this.#subtitles?.markRead();
    // Only new output brings its English up: a reader who has scrolled back may type in peace.
    this.#screen.followCursor(frame.spoken.length ? this.#subtitles?.bottom : undefined);
  }

  /** The printer's panel opens by itself, once, or its output would go unnoticed. @param {string} text */
  #print(text) {
    const isFirst = text !== "" && this.#printer.text === "";
    this.#printer.add(text);
    if (isFirst) this.#printer.show(true);
  }

  #endRun() {
    this.#isNewRun = true;
    this.#parts.root.removeAttribute("data-stopped");
    this.#speech.clear();
    if (this.#unfinished) this.#transcript.add(`${this.#unfinished}\n\n`);
    this.#unfinished = "";
  }
}
