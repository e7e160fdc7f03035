/** The sector map (`templates/sectors.html`) as a control: which sector is where, and whose. */

/**
 * @typedef {object} Region
 * @property {number} first
 * @property {number} last
 * @property {string} kind
 * @property {boolean} isWithheld
 * @property {string | undefined} name Its file's.
 * @property {string | undefined} url Its file's page, if that is another page.
 */

export const TRACK = 13;

export class SectorMap {
  #banks;
  #cell;
  #cursor;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    this.#cell = Number(svg.dataset.cell);
    this.#cursor = /** @type {SVGRectElement} */ (svg.querySelector(".diskpack-cursor"));
    const banks = /** @type {SVGRectElement[]} */ ([...svg.querySelectorAll(".diskpack-bank")]);
    this.#banks = banks.map(({ dataset, x, y }) => ({
      first: Number(dataset.firstTrack) * TRACK,
      count: Number(dataset.tracks) * TRACK,
      x: x.baseVal.value,
      y: y.baseVal.value,
    }));
    /** @type {Region[]} */
    this.regions = [...svg.querySelectorAll("g")].map((group) => ({
      first: Number(group.dataset.first),
      last: Number(group.dataset.last),
      kind: group.dataset.kind ?? "",
      isWithheld: "withheld" in group.dataset,
      name: group.dataset.name,
      url: group.querySelector("a")?.getAttribute("xlink:href") ?? undefined,
    }));
    this.last = this.regions[this.regions.length - 1].last;
  }

  /** @param {number} sector */
  regionOf(sector) {
    return /** @type {Region} */ (this.regions.find(({ last }) => sector <= last));
  }

  /** @param {MouseEvent} event */
  sectorAt({ clientX, clientY }) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(
      this.svg.getScreenCTM()?.inverse(),
    );
    for (const { first, count, x, y } of this.#banks) {
      const column = Math.floor((point.x - x) / this.#cell);
      const place = Math.floor((point.y - y) / this.#cell) * TRACK + column;
      if (column >= 0 && column < TRACK && place >= 0 && place < count) return first + place;
    }
  }

  /** Where a key leads from a sector, if it is one of the map's. @param {string} key @param {number} sector */
  after(key, sector) {
    const region = this.regionOf(sector);
    return {
      ArrowLeft: sector - 1,
      ArrowRight: sector + 1,
      ArrowUp: sector - TRACK,
      ArrowDown: sector + TRACK,
      PageUp: this.regionOf(sector - 1).first,
      PageDown: region.last + 1,
      Home: 0,
      End: this.last,
    }[key];
  }

  /** @param {number} sector */
  mark(sector) {
    const bank = this.#banks.findLast(({ first }) => first <= sector) ?? this.#banks[0];
    const place = sector - bank.first;
    this.#cursor.x.baseVal.value = bank.x + (place % TRACK) * this.#cell;
    this.#cursor.y.baseVal.value = bank.y + Math.floor(place / TRACK) * this.#cell;
  }
}
