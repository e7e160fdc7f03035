/** A published image, beside the meaning that the build gave to each of its bytes. */

import { fetchBytes } from "../common/files.js";
import { _ } from "../common/words.js";

/**
 * @typedef {object} Token A run of bytes with one meaning. See `iskra.Meaning`.
 * @property {number} sector
 * @property {number} start Its offset in the sector.
 * @property {Uint8Array} bytes
 * @property {string} kind
 * @property {string} label
 * @property {string} part
 * @property {number | null} line
 */

/**
 * @typedef {object} Meanings As `diskpack.site.explained` writes them.
 * @property {string[]} texts
 * @property {[size: number, kind: number, label: number, part: number, line: number | null][][]} sectors
 */

export const SECTOR_SIZE = 256;

export class ExplainedDisk {
  #image;
  #meanings;

  /** @param {Uint8Array} image @param {Meanings} meanings */
  constructor(image, meanings) {
    this.#image = image;
    this.#meanings = meanings;
  }

  /** @param {string} imageUrl @param {string} meaningsUrl */
  static async fetch(imageUrl, meaningsUrl) {
    const [image, json] = await Promise.all([fetchBytes(imageUrl), fetchBytes(meaningsUrl)]);
    /** @type {Meanings} */
    const meanings = JSON.parse(new TextDecoder().decode(json));
    if (image.length !== meanings.sectors.length * SECTOR_SIZE)
      throw new Error(_("it was cut off"));
    return new ExplainedDisk(image, meanings);
  }

  /** @param {number} sector @returns {Token[]} */
  tokens(sector) {
    const { texts, sectors } = this.#meanings;
    let end = 0;
    return sectors[sector].map(([size, kind, label, part, line]) => {
      const start = end;
      end += size;
      const bytes = this.#image.subarray(sector * SECTOR_SIZE).subarray(start, end);
      return {
        sector,
        start,
        bytes,
        line,
        kind: texts[kind],
        label: texts[label],
        part: texts[part],
      };
    });
  }

  /** A BASIC line's tokens, in however many sectors. @param {{first: number, last: number}} file @param {number} line */
  lineTokens({ first, last }, line) {
    const sectors = Array.from({ length: last - first + 1 }, (_, place) => first + place);
    return sectors.flatMap((sector) => this.tokens(sector)).filter((token) => token.line === line);
  }
}
