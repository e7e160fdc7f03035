/** The beep, and its mute. */

import { preference } from "../shelf/preferences.js";

// The length is the machine's. Its pitch is not recorded, so this one is our choice.
const SECONDS = 0.2;
const HERTZ = 880;
const VOLUME = 0.04;

/** @type {AudioContext | undefined} A browser allows only a few, so all players share one. */
let audio;

export class Beeper {
  #muted = preference("muted", false);
  #sounding = false;

  /** @param {import("../../common/parts.js").Parts} parts */
  constructor(parts) {
    const show = () => parts.button("mute").setAttribute("aria-pressed", String(this.#muted.value));
    show();
    parts.onClick({
      mute: () => {
        this.#muted.set(!this.#muted.value);
        show();
      },
    });
  }

  beep() {
    if (this.#muted.value || this.#sounding || typeof AudioContext === "undefined") return;
    audio ??= new AudioContext();
    const context = audio;
    const tone = new OscillatorNode(context, { type: "square", frequency: HERTZ });
    tone.connect(new GainNode(context, { gain: VOLUME })).connect(context.destination);
    this.#sounding = true;
    tone.onended = () => {
      this.#sounding = false;
      context.suspend(); // a running context keeps the CPU awake, even in silence
    };
    context.resume();
    tone.start();
    tone.stop(context.currentTime + SECONDS);
  }
}
