/** Defines `<iskra-machine>`. Every page loads this; only a page with a player loads the rest. */

/** @type {IskraMachine | undefined} A player taken off the page a moment ago, and still running. */
let leaving;

/** @type {URL | undefined} The address that the tab loaded, until a player has been given it. */
let loaded = new URL(performance.getEntriesByType("navigation")[0]?.name || location.href);

/** A theme that tracks the reader's place replaces the fragment, a share link's too, at any scroll. */
function openedFragment() {
  const first = loaded?.pathname === location.pathname && loaded.hash;
  loaded = undefined;
  return first || location.hash;
}

/** This module is at `assets/diskpack/VERSION/player/`. */
const SITE_PATH = new URL("../../../..", import.meta.url).pathname;

/** Whether the reader has asked to keep the site offline. Until then, none of that is loaded. */
async function hasCopy() {
  try {
    return await caches.has(`diskpack offline ${SITE_PATH}`);
  } catch {
    return false;
  }
}

async function renewCopy() {
  if (window.top === window && (await hasCopy())) (await import("../offline/control.js")).renew();
}

/** @param {HTMLElement} player @param {AbortSignal} signal */
async function offerOffline(player, signal) {
  const text = player.querySelector("[data-offline-text]");
  if (!text) return;
  let wasPressed = false;
  player.querySelector("[data-action=offline]")?.addEventListener("click", () => {
    wasPressed = true;
  });
  await new Promise((wanted) => {
    player.querySelector("[data-action=tools]")?.addEventListener("click", wanted);
    hasCopy().then((has) => has && wanted(undefined));
  });
  try {
    const { offer } = await import("../offline/control.js");
    if (!signal.aborted) offer(player, signal, wasPressed);
  } catch {
    text.textContent = text.getAttribute("data-unloaded");
  }
}

class IskraMachine extends HTMLElement {
  /** @type {AbortController | undefined} Ends everything that the player began. */
  #life;
  #identity = "";

  connectedCallback() {
    if (location.protocol === "file:") return; // runtime/unplayable.js explains
    // Material's instant preview and the print page copy other pages, whose addresses are wrong here.
    if (this.closest(".md-tooltip2, .print-page")) return;
    this.#identity = [location.pathname, this.dataset.sha256, this.dataset.program].join();
    if (this.#life) {
      this.dispatchEvent(new Event("reconnected"));
    } else if (leaving && leaving.#identity === this.#identity) {
      // Material puts in a fresh copy of the page at the first link to a place within it.
      // That must not end a game.
      this.replaceWith(leaving);
    } else {
      this.#mount();
    }
  }

  disconnectedCallback() {
    leaving = this;
    queueMicrotask(() => {
      leaving = undefined;
      if (this.isConnected) return;
      this.#life?.abort();
      this.#life = undefined;
    });
  }

  async #mount() {
    this.#life = new AbortController();
    const { signal } = this.#life;
    const early = this.#keepEarlyClick();
    const fragment = openedFragment();
    try {
      const [{ mount }] = await Promise.all([
        import("./player.js"),
        import("../common/words.js").then((words) => words.useLanguage(this.dataset.language)),
      ]);
      if (signal.aborted) return;
      mount(this, signal, fragment);
      offerOffline(this, signal);
      early()?.click();
    } catch (error) {
      this.#explain();
      console.error(error);
    }
  }

  /** On a slow line, Run can be pressed, and keys typed, before the player has arrived. */
  #keepEarlyClick() {
    /** @type {HTMLElement | null} */
    let clicked = null;
    /** @param {Event} event */
    const keep = ({ target }) => {
      clicked = target instanceof Element ? target.closest("button") : null;
      if (clicked?.dataset.action === "run") this.querySelector("textarea")?.focus();
    };
    this.addEventListener("click", keep);
    // A theme's one-letter shortcuts listen on the document, and must not hear the player's keys.
    for (const type of ["keydown", "keypress", "keyup"]) {
      this.addEventListener(type, (event) => event.stopPropagation());
    }
    return () => {
      this.removeEventListener("click", keep);
      return clicked;
    };
  }

  #explain() {
    this.dataset.state = "failed";
    const failure = this.querySelector("[data-failure-text]");
    failure?.append(failure.getAttribute("data-unloaded") ?? "");
    // A browser remembers a failed import until the page is loaded again.
    this.querySelector("[data-action=retry]")?.addEventListener("click", () => location.reload());
  }
}

customElements.define("iskra-machine", IskraMachine);

renewCopy();
// Reading `serviceWorker` throws in a sandboxed frame.
if (window.top === window) {
  navigator.serviceWorker?.addEventListener("message", ({ data }) => {
    if (data === "diskpack: republished") renewCopy();
  });
}
