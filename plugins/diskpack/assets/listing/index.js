/** Defines `<diskpack-listing>`. Every page loads this; only a page with a listing loads the rest. */

customElements.define(
  "diskpack-listing",
  class extends HTMLElement {
    /** @type {AbortController | undefined} */
    #life;

    async connectedCallback() {
      const source = this.closest(".diskpack-source");
      if (!(source instanceof HTMLElement)) return;
      if (this.closest(".md-tooltip2, .print-page")) return; // a copy, as for the player
      this.#life = new AbortController();
      const { signal } = this.#life;
      const [{ followCitations }, { offerMarking }] = await Promise.all([
        import("./citations.js"),
        import("./variables.js"),
      ]);
      if (signal.aborted) return;
      source.dataset.scripted = "";
      followCitations(source, signal);
      offerMarking(source, signal);
    }

    disconnectedCallback() {
      this.#life?.abort();
    }
  },
);
