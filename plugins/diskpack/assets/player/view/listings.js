/** The page's listings of the player's disk, as the player reads and adds to them. */

import { make } from "../../common/parts.js";

/** @import { Published } from "../shelf/published.js" */

const LISTED = ".diskpack-source > :not(.iskra-breakpoints, .iskra-stepbar)";

/** @param {Published} published @returns {HTMLElement[]} */
export function listingsOf({ disk }) {
  const listings = `.diskpack-source[data-disk="${CSS.escape(disk)}"]:not(.md-tooltip2 *)`;
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(listings)]);
}

/** @param {Published} published @param {string | undefined} program */
export function listingOf(published, program) {
  return listingsOf(published).find(({ dataset }) => dataset.program === program);
}

/** @param {HTMLElement | undefined} listing @param {number} line @returns {HTMLElement | undefined} */
export function rowOf(listing, line) {
  return listing?.querySelector(`[data-line="${line}"]`) ?? undefined;
}

/**
 * Words that link to a line, on this page or its program's own. With neither, they are plain.
 * @param {string} words @param {Published} published @param {string | undefined} program @param {number} line
 */
export function linkToLine(words, published, program, line) {
  const row = rowOf(listingOf(published, program), line);
  const page = program && published.catalogue.get(program)?.notes;
  const href = row ? `#${row.id}` : page && `${page}#L${line}`;
  return href ? make("a", { href }, words) : words;
}

/**
 * Make a change above the lines that the reader is looking at, and keep those where they are.
 * Safari does not do this by itself.
 * @param {HTMLElement} player @param {() => void} change
 */
export function keepingStill(player, change) {
  const seen = document.elementFromPoint(innerWidth / 2, innerHeight / 2)?.closest(LISTED);
  const anchor = player.getBoundingClientRect().bottom < innerHeight / 4 ? seen : undefined;
  const before = anchor?.getBoundingClientRect().top ?? 0;
  change();
  if (anchor) scrollBy({ top: anchor.getBoundingClientRect().top - before, behavior: "instant" });
}
