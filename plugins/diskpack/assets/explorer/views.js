/** Draws tokens: as a grid of a sector's bytes, and as bytes with their meaning beneath. */

import { make } from "../common/parts.js";
import { ngettext } from "../common/words.js";

/** @import { Token } from "./disk.js" */

/** @param {number} byte */
const hex = (byte) => byte.toString(16).toUpperCase().padStart(2, "0");

/** @param {Token} token @returns {Record<string, string>} */
const attributesOf = ({ kind, start }) => ({ "data-kind": kind, "data-start": String(start) });

/** One cell for each byte. @param {Token[]} tokens */
export function byteCells(tokens) {
  return tokens.flatMap((token) =>
    Array.from(token.bytes, (byte) => make("span", attributesOf(token), hex(byte))),
  );
}

/** @param {Token[]} tokens */
export function glossed(tokens) {
  const items = tokens.map((token) => {
    // Bytes that mean nothing are in the grid, and would only bury the rest here.
    const isIdle = ["unused", "raw"].includes(token.kind) && token.bytes.length > 4;
    const bytes = isIdle
      ? ngettext("%(num)s byte", "%(num)s bytes", token.bytes.length)
      : Array.from(token.bytes, hex).join(" ");
    return make(
      "span",
      { class: "diskpack-token", ...attributesOf(token) },
      make("span", {}, bytes),
      make("span", {}, token.label),
    );
  });
  return make("span", { class: "diskpack-tokens" }, ...items);
}

/** Runs of tokens that belong to one line, entry or table. @param {Token[]} tokens */
export function byPart(tokens) {
  /** @type {Token[][]} */
  const runs = [];
  for (const token of tokens) {
    const run = runs.at(-1);
    if (run?.[0].part === token.part) run.push(token);
    else runs.push([token]);
  }
  return runs;
}
