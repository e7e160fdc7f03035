/** Makes an `<iskra-example>` live: joins its model to an editor, a console and its buttons. */

import { absolute, download } from "../common/files.js";
import { make, makeButton, Parts, setText } from "../common/parts.js";
import { _ } from "../common/words.js";
import { connection } from "../player/engine/connection.js";
import { Published } from "../player/shelf/published.js";
import { Code } from "./code.js";
import { button, Console } from "./console.js";
import { Edits, pageOf, Store } from "./edits.js";
import { Example } from "./model.js";

/** @import { Kept } from "./edits.js" */
/** @typedef {{edits: Edits, place: number}} Placed */

const ON_PAGE = "iskra-example:not(.md-tooltip2 *, .print-page *)";
const ASKS = /INPUT|KEYIN/i;
const BLANK = { image: new Uint8Array() };
// Another tab stores its new text and then removes the old, and this one should see both done.
const SETTLE_MS = 100;
// This file is in assets/diskpack/VERSION/example.
const SITE_PATH = new URL("../../../..", import.meta.url).pathname;

const store = new Store(() => localStorage);
/** @type {WeakMap<Element, Placed>} */
const placed = new WeakMap();

/**
 * It stays as the build wrote it until it is used, or has an edit to show.
 * @param {HTMLElement} element @param {AbortSignal} signal Aborted when it leaves the page.
 */
export function mount(element, signal) {
  if (!placed.has(element)) readPage();
  const { edits, place } = /** @type {Placed} */ (placed.get(element));
  const parts = new Parts(element, signal);
  /** @type {LiveExample | undefined} */
  let made;
  const live = () => (made ??= new LiveExample(parts, edits, place));
  const catchUp = () => {
    const { current, aside } = edits.of(place);
    if (made || current || aside.length) live().model.catchUp();
  };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let settling;
  parts.listen(window, "storage", () => {
    clearTimeout(settling);
    settling = setTimeout(catchUp, SETTLE_MS);
  });
  parts.listen(window, "pageshow", catchUp);
  parts.onClick({ run: () => live().run(), edit: () => live().code.field.focus() });
  parts.ignoreSecondClicks("[data-action=run], [data-action=reset]");
  catchUp();
}

function readPage() {
  const elements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(ON_PAGE)]);
  const originals = elements.map((element) => ({
    source: element.querySelector("[data-part=code]")?.textContent ?? "",
    title: element.querySelector("[data-part=title]")?.textContent ?? "",
    disk: element.dataset.diskId ?? "",
    seed: element.dataset.seed ?? "",
  }));
  const edits = new Edits(store, location.pathname, originals);
  for (const [place, element] of elements.entries()) placed.set(element, { edits, place });
}

/** @param {Published} [published] The pack's, if the example names one. */
async function disksOf(published) {
  if (!published) return { F: BLANK, R: BLANK };
  const [F, R] = await Promise.all([published.image(), published.removable.image()]);
  return { F: { image: F }, R: { image: R } };
}

/** Those of the whole site, since the page of one may have moved or gone. */
function downloadEdits() {
  /** @param {Kept} edit */
  const headed = (edit) => `${`# ${pageOf(edit)} ${edit.title}`.trim()}\n${edit.text.trimEnd()}\n`;
  download("edits.txt", store.under(SITE_PATH).map(headed).join("\n"));
}

class LiveExample {
  #note = make("span", { role: "status" });
  #aside = make("div", { "data-part": "aside" });
  #listedAside = "";
  #parts;
  #console;
  #published;

  /** @param {Parts} parts @param {Edits} edits @param {number} place */
  constructor(parts, edits, place) {
    const { root, signal } = parts;
    const manifestUrl = absolute(root.dataset.manifestUrl);
    /** @type {import("./model.js").View} */
    const view = {
      changed: () => this.#draw(),
      state: (state, error) => this.#enter(state, error),
      progress: (loaded, total) => this.#console.progress(loaded, total),
      frame: (frame) => this.#console.frame(frame),
      refused: () => root.matches(":focus-within") && this.code.goTo(model.faults[0]),
    };
    const { imageUrl: image, driveR } = root.dataset;
    if (image)
      this.#published = new Published({ image, driveR, driveRDisk: driveR }, location.href);
    const disks = () => disksOf(this.#published);
    const model = new Example(edits, place, { connection, manifestUrl, disks }, view);
    this.#parts = parts;
    this.model = model;
    this.code = new Code(parts.get("[data-part=code]"));
    this.#console = new Console(model.machine, signal, () => this.run());
    this.#furnish();
    this.#listen();
    this.#draw();
  }

  /** Only a program that asks takes the focus, which on a phone brings up the keyboard. */
  run() {
    if (ASKS.test(this.model.text)) {
      this.model.run();
      this.#console.keyboard.focus();
    } else {
      if (!this.code.field.matches(":focus")) this.#focusRun();
      this.model.run();
    }
  }

  #furnish() {
    const parts = this.#parts;
    const note = make(
      "div",
      { "data-part": "note" },
      this.#note,
      button("undo-reset", _("Undo")),
      button("download-edits", _("Download all your edits")),
    );
    parts.get("[data-part=code]").after(this.code.element, this.code.messages, note, this.#aside);
    parts.button("edit").before(button("reset", _("Reset")), button("stop", _("Stop")));
    parts.root.append(this.#console.element);
    parts.root.dataset.state = "idle";
  }

  #listen() {
    const parts = this.#parts;
    const { model } = this;
    const { field } = this.code;
    parts.onClick({
      stop: () => model.stop(),
      reset: () => model.reset(),
      "undo-reset": () => [model.type(model.beforeReset ?? model.text), this.#focusRun()],
      "download-edits": downloadEdits,
    });
    parts.listen(field, "focus", () => model.examine());
    parts.listen(field, "input", () => model.type(field.value));
    parts.listen(field, "keydown", (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.run();
    });
    // A theme's one-letter shortcuts listen on the document, and would leave the page.
    parts.listen(parts.root, "keydown", (event) => event.stopPropagation());
    connection.setHidden(document.hidden);
    parts.listen(document, "visibilitychange", () => connection.setHidden(document.hidden));
    parts.signal.addEventListener("abort", () => model.machine.stop());
  }

  #focusRun() {
    this.#parts.button("run").focus({ preventScroll: true });
  }

  /** @param {import("../player/engine/protocol.js").State} state @param {Error} [error] */
  #enter(state, error) {
    const { root } = this.#parts;
    const isOff = !this.model.machine.on;
    if (isOff && this.#console.element.matches(":focus-within")) this.#focusRun();
    if (error) this.#published?.forget();
    root.dataset.state = state;
    this.#console.state(state, error);
    // The program that asks may be one that the example has loaded from its disk.
    const isAsking = state === "input" || state === "key";
    if (isAsking && this.#parts.button("run").matches(":focus")) this.#console.keyboard.focus();
  }

  #draw() {
    const parts = this.#parts;
    const { machine, isEdited, isUnsaved, beforeReset, aside } = this.model;
    this.code.draw(this.model);
    parts.root.toggleAttribute("data-edited", isEdited);
    // A button that was truly disabled would drop the focus.
    parts
      .button("stop")
      .setAttribute("aria-disabled", String(!machine.on || machine.state === "ready"));
    parts.button("undo-reset").hidden = beforeReset === undefined;
    parts.button("download-edits").hidden = !isEdited;
    const kept = isUnsaved
      ? _("This browser will not store your version. Download it to keep it.")
      : _("Your version is kept in this browser.");
    const wasReset = beforeReset === undefined ? "" : _("Your version was removed.");
    setText(this.#note, isEdited ? kept : wasReset);
    const keys = aside.map(({ key }) => key).join();
    if (keys !== this.#listedAside)
      this.#aside.replaceChildren(...aside.map((edit) => this.#offer(edit)));
    this.#listedAside = keys;
  }

  /** @param {Kept} edit */
  #offer(edit) {
    const why = edit.isAside
      ? _("Another version of yours was set aside.")
      : _("You made this edit in an example that has since changed or gone.");
    /** @param {"adopt" | "discard"} action @param {string} label */
    const choice = (action, label) =>
      makeButton(label, () => [this.model[action](edit), this.#focusRun()], {
        "data-action": action,
      });
    return make(
      "div",
      {},
      make("span", {}, why),
      make("samp", { translate: "no" }, edit.text),
      choice("adopt", _("Use it here")),
      choice("discard", _("Delete")),
    );
  }
}
