/**
 * Defines the explorer's, the listing's and an example's elements. Every page loads this; only a
 * page that has one of them loads its modules.
 */

/**
 * @param {string} name
 * @param {(element: HTMLElement) => Promise<(signal: AbortSignal) => void>} load Gives the function
 *   that starts the element. Its signal aborts when the element leaves the page.
 * @param {(element: HTMLElement) => unknown} [identify] For an element that must outlast the fresh
 *   copy of the page that Material puts in at the first link to a place within it.
 */
function define(name, load, identify) {
  /** @type {Set<Loading>} Those taken off the page a moment ago. */
  const leaving = new Set();

  class Loading extends HTMLElement {
    /** @type {AbortController | undefined} */
    #life;
    #identity = "";

    async connectedCallback() {
      // Material's instant preview and the print page copy other pages, whose addresses are wrong here.
      if (this.#life || this.closest(".md-tooltip2, .print-page")) return;
      this.#identity = identify ? JSON.stringify([location.pathname, identify(this)]) : "";
      const former = identify && [...leaving].find((each) => each.#identity === this.#identity);
      if (former) {
        leaving.delete(former);
        return this.replaceWith(former);
      }
      this.#life = new AbortController();
      const { signal } = this.#life;
      const start = await load(this);
      if (!signal.aborted) start(signal);
    }

    disconnectedCallback() {
      if (!this.#life) return;
      leaving.add(this);
      queueMicrotask(() => {
        leaving.delete(this);
        if (this.isConnected) return;
        this.#life?.abort();
        this.#life = undefined;
      });
    }
  }
  customElements.define(name, Loading);
}

define("diskpack-explorer", async (element) => {
  const [{ Explorer }] = await Promise.all([
    import("./explorer/explorer.js"),
    import("./common/words.js").then((words) => words.useLanguage(element.dataset.language)),
  ]);
  return (signal) => new Explorer(element, signal);
});

define("diskpack-listing", async (element) => {
  const [{ followCitations }, { offerMarking }] = await Promise.all([
    import("./listing/citations.js"),
    import("./listing/variables.js"),
  ]);
  return (signal) => {
    const source = element.closest(".diskpack-source");
    if (!(source instanceof HTMLElement)) return;
    source.dataset.scripted = "";
    followCitations(source, signal);
    offerMarking(source, signal);
  };
});

// How the keys begin under which `example/edits.js` stores a reader's edits.
const EDITS = "diskpack:edit:";
/** Once the examples' modules are here, they may be holding edits that could not be stored. */
let hasExampleModules = false;

function mayHaveEdits() {
  const page = `${EDITS}${location.pathname.replace(/index\.html$/, "")}#`;
  try {
    return hasExampleModules || Object.keys(localStorage).some((key) => key.startsWith(page));
  } catch {
    return false;
  }
}

addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(EDITS) || !mayHaveEdits()) return;
  for (const each of document.querySelectorAll("iskra-example")) {
    each.dispatchEvent(new Event("wanted"));
  }
});

define("iskra-example", loadExample, (element) => element.textContent);

/**
 * An example loads nothing until a button of its own is pressed, or there is an edit to show.
 * @param {HTMLElement} element @returns {Promise<(signal: AbortSignal) => void>}
 */
async function loadExample(element) {
  /** @type {HTMLElement | undefined} */
  let pressed;
  for (const button of element.querySelectorAll("button")) {
    button.hidden = false;
    button.onclick = () => {
      pressed = button;
      element.dispatchEvent(new Event("wanted"));
    };
  }
  if (!mayHaveEdits()) await new Promise((wanted) => element.addEventListener("wanted", wanted));
  element.ariaBusy = "true";
  try {
    const [{ mount }] = await Promise.all([
      import("./example/example.js"),
      import("./common/words.js").then((words) => words.useLanguage(element.dataset.language)),
    ]);
    hasExampleModules = true;
    return (signal) => {
      mount(element, signal);
      pressed?.click();
    };
  } catch (error) {
    console.error(error);
    return () => {
      const explain = () => element.querySelector("[data-unloaded]")?.removeAttribute("hidden");
      // A browser remembers a failed import until the page is loaded again.
      const reload = () => location.reload();
      explain();
      for (const button of element.querySelectorAll("button")) button.onclick = reload;
    };
  } finally {
    element.ariaBusy = null;
  }
}
