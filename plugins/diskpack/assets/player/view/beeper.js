/** The beep, and its mute. */

import { preference } from "../shelf/preferences.js";

// The length is the machine's. Its pitch is not recorded, so this one is our choice.
const SECONDS = 0.2;
const HERTZ = 880;
const VOLUME = 0.04;

/** @type {AudioContext | undefined} A browser allows only a few, so all players share one. */
let audio;
/** @type {OscillatorNode | undefined} The beep that has not yet ended. */
let tone;

export class Beeper {
  #muted = preference("muted", false);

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
    if (this.#muted.value || typeof AudioContext === "undefined") return;
    audio ??= new AudioContext();
    const context = audio;
    if (tone && context.state === "running") return;
    // A beep that the browser refused is still waiting, and must not sound on top of this one.
    tone?.disconnect();
    tone = new OscillatorNode(context, { type: "square", frequency: HERTZ });
    tone.connect(new GainNode(context, { gain: VOLUME })).connect(context.destination);
    tone.onended = () => {
      tone = undefined;
      context.suspend(); // a running context keeps the CPU awake, even in silence
    };
    context.resume().catch(() => {});
    tone.start();
    tone.stop(context.currentTime + SECONDS);
  }
}
