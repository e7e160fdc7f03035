/** Links to a line of the listing, `#L120`, or to a range of lines, `#L120-L180`. */

const CITATION = /^#L(\d+)(?:-L?(\d+))?$/;

/** @param {HTMLElement} source @param {AbortSignal} signal */
export function followCitations(source, signal) {
  /** @type {HTMLElement[]} */
  const rows = [...source.querySelectorAll("[data-line]")].filter((e) => e instanceof HTMLElement);

  /** Marks the lines that a fragment names, and gives the first. @param {string} hash */
  function mark(hash) {
    const [, first, last = first] = CITATION.exec(hash) ?? [];
    const ends = [Number(first), Number(last)];
    const cited = rows.filter((row) => {
      const line = Number(row.dataset.line);
      const isCited = Math.min(...ends) <= line && line <= Math.max(...ends);
      return row.toggleAttribute("data-cited", isCited);
    });
    return cited[0];
  }

  /**
   * Left to follow its first link within a page, Material's instant navigation puts the page in
   * anew. That stops the game, and moves the line after it was scrolled to.
   * @param {string} hash
   */
  function goTo(hash) {
    if (hash !== location.hash) {
      // Material goes back to the place in the state, and notes it only once scrolling has paused.
      history.replaceState({ ...history.state, x: scrollX, y: scrollY }, "");
      history.pushState(null, "", hash);
    }
    const row = mark(hash);
    row?.scrollIntoView();
    row?.querySelector("a")?.focus({ preventScroll: true });
  }

  /** A line's own number puts it in the address, and Shift extends that. @param {MouseEvent} event */
  function cite(event) {
    const row = /** @type {Element} */ (event.target).closest("[data-line]");
    const line = Number(row?.getAttribute("data-line"));
    const from = Number((event.shiftKey && CITATION.exec(location.hash)?.[1]) || line);
    const ends = new Set([Math.min(from, line), Math.max(from, line)]);
    history.replaceState(history.state, "", `#${[...ends].map((end) => `L${end}`).join("-")}`);
    mark(location.hash);
    if (event.shiftKey) getSelection()?.removeAllRanges();
  }

  /** @param {Event} event */
  function onClick(event) {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!(link instanceof HTMLAnchorElement && event instanceof MouseEvent)) return;
    const isHere = link.origin === location.origin && link.pathname === location.pathname;
    if (!isHere || !CITATION.test(link.hash)) return;
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (link.matches("[data-line] > .nl:not([data-jump])")) cite(event);
    else goTo(link.hash);
  }

  // The page's notes and the player link to lines too.
  const content = source.closest("article, [role=main]") ?? source.parentElement;
  content?.addEventListener("click", onClick, { signal });
  addEventListener("popstate", () => mark(location.hash), { signal });
  addEventListener("hashchange", showRange, { signal });

  /** The browser finds a single line by itself. */
  function showRange() {
    const row = mark(location.hash);
    if (row && `#${row.id}` !== location.hash) row.scrollIntoView();
  }
  showRange();
}
