/** The strip that says what is being played, when that is not simply the page's own program. */

import { _, explained, language, reworded } from "../../common/words.js";

/** @import { Frame } from "../engine/protocol.js" */
/** @import { Entry } from "../shelf/published.js" */

const BUTTONS = ["take-over", "new-game", "menu"];

/** @param {NonNullable<Frame["failure"]>} failure */
function explanation({ code, message }) {
  const cause = reworded(message);
  const meaning = code && explained(code);
  if (!meaning) return _("Stopped: %(cause)s.", { cause });
  return cause === message ? `${meaning}.` : `${meaning} (${cause}).`;
}

export class Caption {
  /** Whether it speaks of a stored game, which the start of a run makes stale. */
  isOfStoredGame = false;
  #parts;
  /** What stands in place of all else, until the reader's next move. */
  #remark = "";

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    this.#parts = parts;
  }

  clear() {
    this.#show("");
  }

  stored() {
    this.#show(_("Your game is as you left it. Continue goes on from here."));
    this.isOfStoredGame = true;
  }

  /** @param {string} [cause] */
  damaged(cause = _("it is damaged, or a newer release stored it")) {
    this.#show(_("Your stored game cannot be restored: %(cause)s.", { cause }), "new-game");
    this.isOfStoredGame = true;
  }

  /** @param {string} remark */
  remark(remark) {
    this.#remark = remark;
    if (remark) this.#show(remark);
  }

  /** @param {Frame} frame @param {Entry} [guest] The program, if the page's own has loaded it. */
  frame({ replaying, borrowed, filedAs, atRun, state, failure }, guest) {
    if (this.#remark) return this.#show(this.#remark);
    if (replaying) {
      return this.#show(_("A replay is running. A key, a click or a tap takes over."), "take-over");
    }
    // The screen has the machine's own words, which say little to one who reads no English.
    if (failure && language() !== "en") {
      return this.#show(explanation(failure), guest && "menu");
    }
    if (borrowed) {
      return this.#show(
        _("This game is on the published disk. What it saves is not put on yours."),
      );
    }
    if (!guest) return this.clear();
    const title = guest.title ?? filedAs;
    const hasEnded = state === "ready" && atRun !== "resume";
    const text = hasEnded
      ? _("%(title)s has ended.", { title })
      : _("Now playing: %(title)s.", { title });
    this.#show(text, state === "ready" ? "menu" : undefined, guest.notes);
  }

  /** @param {string} text @param {string} [action] The button to offer. @param {string} [notes] */
  #show(text, action, notes) {
    const parts = this.#parts;
    this.isOfStoredGame = false;
    const words = parts.get("[data-game-text]");
    parts.get("[data-game]").hidden = !text;
    if (words.textContent !== text) words.textContent = text;
    for (const name of BUTTONS) parts.button(name).hidden = name !== action;
    const link = parts.get("[data-game-notes]");
    link.hidden = !notes;
    if (notes) link.setAttribute("href", notes);
  }
}
