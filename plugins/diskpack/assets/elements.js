/**
 * Defines `<diskpack-explorer>` and `<diskpack-listing>`. Every page loads this; only a page that
 * has one of them loads its modules.
 */

/**
 * @param {string} name
 * @param {(element: HTMLElement) => Promise<(signal: AbortSignal) => void>} load Gives the function
 *   that starts the element. Its signal aborts when the element leaves the page.
 */
function define(name, load) {
  customElements.define(
    name,
    class extends HTMLElement {
      /** @type {AbortController | undefined} */
      #life;

      async connectedCallback() {
        if (this.closest(".md-tooltip2, .print-page")) return; // a copy, as for the player
        this.#life = new AbortController();
        const { signal } = this.#life;
        const start = await load(this);
        if (!signal.aborted) start(signal);
      }

      disconnectedCallback() {
        this.#life?.abort();
      }
    },
  );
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
