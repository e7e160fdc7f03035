// The Keep offline button, and what is said beside it. `player/index.js` loads this when More is
// opened, or if the reader has a copy.

import { download, fetchBytes } from "../common/files.js";
import { make, Parts, setText } from "../common/parts.js";
import { _, megabytes, N_ } from "../common/words.js";
import { Keeper } from "./keeper.js";

const OBSTACLES = {
  preview: N_("A preview cannot be kept offline. The published site can."),
  frame: N_("To keep this offline, open it on its own site, outside this frame."),
  insecure: N_("A browser can keep a site offline only if its address begins with https."),
  unsupported: N_("This browser cannot keep a site offline, or cannot in a private window."),
  refused: N_("This browser does not let the site store a copy. Check its settings for site data."),
  "other worker": N_("This site has a service worker of its own, which a copy would replace."),
};
const FAILURES = {
  network: N_("The download was interrupted. Check your connection and try again."),
  full: N_("There is not enough storage. Free some space and try again."),
  mismatch: N_(
    "The site's file %(path)s is missing or has changed. Try again later. If it happens again, tell the site's publisher.",
  ),
  refused: OBSTACLES.refused,
};

/** This module is at `assets/diskpack/VERSION/offline/`. */
const ROOT = new URL("../../../..", import.meta.url).href;
const keeper = new Keeper(ROOT);

// Chromium takes a download link straight to the network, past the service worker.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a[download]");
  if (!(keeper.copy && link instanceof HTMLAnchorElement && link.href.startsWith(ROOT))) return;
  event.preventDefault();
  const name = link.download || decodeURIComponent(link.pathname.replace(/.*\//, ""));
  fetchBytes(link.href).then(
    (bytes) => download(name, bytes),
    () => location.assign(link.href), // The page there says why.
  );
});

export function renew() {
  return keeper.renew();
}

/**
 * @param {HTMLElement} player @param {AbortSignal} signal Aborted when it leaves the page.
 * @param {boolean} wasPressed Before this module arrived.
 */
export function offer(player, signal, wasPressed) {
  new Control(new Parts(player, signal), wasPressed);
}

class Control {
  #parts;
  #disk;
  #bar = make("progress", { "aria-label": _("Keep offline") });
  /** @type {"preview" | "frame" | undefined} */
  #obstacle;

  /** @param {Parts} parts @param {boolean} wasPressed */
  constructor(parts, wasPressed) {
    this.#parts = parts;
    this.#disk = parts.root.dataset.disk ?? "";
    if (parts.get("[data-offline-tools]").dataset.offlineTools === "preview") {
      this.#obstacle = "preview";
    } else if (window.top !== window) {
      this.#obstacle = "frame";
    } else {
      parts.listen(keeper, "changed", () => this.#draw());
      const checked = keeper.isChecked && keeper.summary ? Promise.resolve() : keeper.renew();
      let isWanted = wasPressed;
      checked.then(() => isWanted && !keeper.has(this.#disk) && this.#press());
      parts.listen(parts.button("offline"), "click", (/** @type {MouseEvent} */ { detail }) => {
        if (detail > 1) return; // A double click must not undo its first half.
        if (keeper.isChecked || keeper.progress) this.#press();
        else isWanted = true;
      });
    }
    this.#draw();
  }

  #press() {
    if (keeper.progress) {
      keeper.cancel();
    } else if (keeper.has(this.#disk)) {
      keeper.remove(this.#disk);
    } else {
      keeper.keep(this.#disk);
      navigator.storage?.persist?.().catch(() => {});
    }
  }

  #draw() {
    const parts = this.#parts;
    const [state, label, text] = this.#describe();
    parts.root.dataset.offline = state;
    setText(parts.button("offline"), label);
    setText(parts.get("[data-offline-text]"), text);
    const bar = this.#bar;
    const { loaded = 0, total = 0 } = keeper.progress ?? {};
    if (state !== "keeping") bar.remove();
    else if (!bar.isConnected) parts.button("offline").after(bar);
    if (total) bar.value = loaded / total;
    else bar.removeAttribute("value");
  }

  /** @returns {[state: string, label: string, text: string]} */
  #describe() {
    const { copy, summary, progress, failure } = keeper;
    const keep = summary?.disks ? _("Keep this disk offline") : _("Keep offline");
    const obstacle = this.#obstacle ?? keeper.obstacle;
    if (obstacle) return ["unavailable", keep, _(OBSTACLES[obstacle])];
    if (progress) {
      const text = keeper.has(this.#disk) ? _("Updating your copy…") : _("Downloading…");
      return ["keeping", _("Cancel"), text];
    }
    if (!keeper.isChecked) return ["checking", keep, ""];
    const trouble = failure && _(FAILURES[failure.kind], failure);
    if (!copy || !keeper.has(this.#disk)) return ["none", keep, trouble ?? this.#offered()];
    const size = megabytes(Object.values(copy.files).reduce((sum, file) => sum + file.size, 0));
    const kept = copy.disks
      ? _("This disk works with no network. Your copy takes %(size)s MB.", { size })
      : _("This site works with no network. Your copy takes %(size)s MB.", { size });
    const text = trouble ? `${trouble} ${_("Your earlier copy still works.")}` : kept;
    return [
      "kept",
      copy.asked.length > 1 && copy.disks ? _("Remove this disk") : _("Remove the copy"),
      text,
    ];
  }

  #offered() {
    const { copy, summary } = keeper;
    if (!summary) return this.#parts.get("[data-offline-text]").dataset.unloaded ?? "";
    if (!summary.disks) {
      return _("Downloads the whole site: up to %(size)s MB.", { size: megabytes(summary.size) });
    }
    const size = megabytes((summary.disks[this.#disk] ?? 0) + (copy ? 0 : summary.size));
    return _("The archive is large, so this downloads one disk: up to %(size)s MB.", { size });
  }
}
