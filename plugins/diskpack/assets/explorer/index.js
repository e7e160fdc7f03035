/** Defines `<diskpack-explorer>`. Every page loads this; only a page with a map loads the rest. */

customElements.define(
  "diskpack-explorer",
  class extends HTMLElement {
    /** @type {AbortController | undefined} */
    #life;

    async connectedCallback() {
      if (this.closest(".md-tooltip2, .print-page")) return; // a copy, as for the player
      this.#life = new AbortController();
      const { signal } = this.#life;
      const [{ Explorer }] = await Promise.all([
        import("./explorer.js"),
        import("../common/words.js").then((words) => words.useLanguage(this.dataset.language)),
      ]);
      if (!signal.aborted) new Explorer(this, signal);
    }

    disconnectedCallback() {
      this.#life?.abort();
    }
  },
);
