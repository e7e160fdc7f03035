/** The sector explorer: joins the map, the chosen sector's bytes and the page's listing. */

import { absolute } from "../common/files.js";
import { make, Parts } from "../common/parts.js";
import { _, N_ } from "../common/words.js";
import { ExplainedDisk } from "./disk.js";
import { Listing } from "./listing.js";
import { SectorMap, TRACK } from "./map.js";
import { byPart, byteCells, glossed } from "./views.js";

/** @import { Token } from "./disk.js" */

/** @type {Record<string, string>} */
const OWNERS = { index: N_("the index"), free: N_("free"), stray: N_("used, in no file") };

export class Explorer {
  #parts;
  #map;
  #listing;
  #urls;
  #sector;
  /** @type {Promise<ExplainedDisk> | undefined} */
  #disk;

  /** @param {HTMLElement} element @param {AbortSignal} signal */
  constructor(element, signal) {
    const root = /** @type {HTMLElement} */ (element.parentElement);
    const parts = new Parts(root, signal);
    this.#parts = parts;
    this.#map = new SectorMap(/** @type {SVGSVGElement} */ (root.querySelector("svg")));
    this.#urls = {
      image: absolute(root.dataset.imageUrl),
      meanings: absolute(root.dataset.meaningsUrl),
    };
    /** @type {HTMLElement | null} */
    const source = document.querySelector(".diskpack-source");
    this.#listing = source && new Listing(source, signal, (line) => this.#openLine(line));
    this.#sector = this.#listedFile()?.first ?? 0;

    this.#listenToMap();
    this.#listenToPanel();
    this.#map.svg.tabIndex = 0;
    element.hidden = false;
  }

  get #isOpen() {
    return !this.#parts.panel("explorer").hidden;
  }

  #listenToMap() {
    const { svg } = this.#map;
    this.#parts.listen(svg, "click", (/** @type {MouseEvent} */ event) => {
      // Until the explorer is open, a file with a page of its own is a link to that page.
      const isLink = /** @type {Element} */ (event.target).closest("a") && !this.#isOpen;
      const sector = this.#map.sectorAt(event);
      if (isLink || sector === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      this.#choose(sector);
      this.#parts
        .get(".diskpack-explorer-bar:has([data-place])")
        .scrollIntoView({ block: "nearest" });
    });
    this.#parts.listen(svg, "keydown", (/** @type {KeyboardEvent} */ event) => {
      const next = event.key === "Enter" ? this.#sector : this.#map.after(event.key, this.#sector);
      if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (event.key === "Enter") this.#reveal(next);
      else this.#choose(this.#isOpen ? next : this.#sector);
    });
  }

  /** Choose a sector, and bring its bytes into view. @param {number} sector */
  async #reveal(sector) {
    await this.#choose(sector);
    this.#parts.panel("explorer").scrollIntoView({ block: "nearest" });
  }

  #listenToPanel() {
    const parts = this.#parts;
    parts.onClick({
      explore: () => (this.#isOpen ? this.#setOpen(false) : this.#choose(this.#sector)),
      previous: () => this.#choose(this.#sector - 1),
      next: () => this.#choose(this.#sector + 1),
    });
    /** @param {string} name @param {(value: number) => unknown} task */
    const onNumber = (name, task) => {
      const field = this.#field(name);
      let isTaken = false;
      const take = () => {
        isTaken = true;
        if (field.value && field.reportValidity()) task(field.valueAsNumber);
      };
      parts.listen(field, "input", () => {
        isTaken = false;
      });
      // A click elsewhere tells of the change again. To redraw then would take its target away.
      parts.listen(field, "change", () => isTaken || take());
      parts.listen(field, "keydown", (/** @type {KeyboardEvent} */ { key }) => {
        if (key === "Enter") take();
      });
    };
    onNumber("sector", (sector) => this.#choose(sector));
    onNumber("line", (line) => this.#findLine(line));
    /** @param {string} selector @param {boolean} reveal @returns {(event: Event) => void} */
    const picking = (selector, reveal) => (event) => {
      const token = /** @type {Element} */ (event.target).closest(selector);
      if (token) this.#pick(Number(token.getAttribute("data-start")), reveal);
    };
    const panel = parts.panel("explorer");
    parts.listen(panel, "click", picking("[data-start]", true));
    parts.listen(panel, "pointermove", picking("[data-start]:not([data-picked])", false));
  }

  /** @param {string} name @returns {HTMLInputElement} */
  #field(name) {
    return this.#parts.get(`[data-field=${name}]`);
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#parts.panel("explorer").hidden = !open;
    this.#parts.button("explore").setAttribute("aria-expanded", String(open));
    this.#parts.root.toggleAttribute("data-exploring", open);
  }

  /** @param {(message: string) => void} complain */
  async #load(complain) {
    this.#disk ??= ExplainedDisk.fetch(this.#urls.image, this.#urls.meanings);
    try {
      return await this.#disk;
    } catch (error) {
      this.#disk = undefined;
      const cause = /** @type {Error} */ (error).message;
      complain(
        _("The bytes could not be loaded (%(cause)s). Check your connection, then choose again.", {
          cause,
        }),
      );
    }
  }

  /** @param {(Node | string)[]} contents */
  #say(...contents) {
    this.#parts.get("[data-place]").replaceChildren(...contents);
  }

  /** @param {number} sector @param {Token} [token] One to pick out. */
  async #choose(sector, token) {
    if (sector < 0 || sector > this.#map.last) return;
    this.#sector = sector;
    this.#setOpen(true);
    this.#map.mark(sector);
    this.#field("sector").value = String(sector);
    if (!this.#disk) this.#say(_("Loading…"));
    const disk = await this.#load((message) => this.#say(message));
    if (!disk || sector !== this.#sector) return;

    const { name, kind, isWithheld, first, last, url } = this.#map.regionOf(sector);
    const owner =
      name === undefined ? _(OWNERS[kind]) : url ? make("a", { href: url }, name) : name;
    const share =
      name === undefined
        ? ""
        : _(", %(place)s of %(count)s", { place: sector - first + 1, count: last - first + 1 });
    const place = _("Sector %(sector)s, on track %(track)s: ", {
      sector,
      track: Math.floor(sector / TRACK),
    });
    const scratched = kind === "scratched" ? _(" (scratched)") : "";
    this.#say(place, owner, scratched, isWithheld ? _(", withheld") : "", share);
    const tokens = disk.tokens(sector);
    this.#parts.get("[data-bytes]").replaceChildren(...byteCells(tokens));
    const meanings = this.#parts.get("[data-meanings]");
    meanings.replaceChildren(...byPart(tokens).map((run) => this.#partView(run)));
    meanings.scrollTop = 0;
    if (token) this.#pick(token.start, true);
  }

  /** @param {Token[]} run */
  #partView(run) {
    const [{ part, line, sector }] = run;
    const title = make("div", { class: "diskpack-part" }, make("span", {}, part));
    if (line !== null) title.append(...this.#sourceLink(sector, line));
    return make("div", {}, title, glossed(run));
  }

  /** @param {number} sector @param {number} line */
  #sourceLink(sector, line) {
    const region = this.#map.regionOf(sector);
    const row = region === this.#listedFile() && this.#listing?.row(line);
    if (!row && !region.url) return [];
    const link = make("a", { href: `${row ? "" : region.url}#L${line}` }, _("in the source"));
    link.setAttribute("aria-label", _("Line %(line)s in the source", { line }));
    if (row) {
      link.addEventListener("click", async (event) => {
        // Material would put in a fresh copy of the page, with the explorer closed.
        event.preventDefault();
        event.stopPropagation();
        await this.#openLine(line);
        row.nextElementSibling?.querySelector("button")?.focus({ preventScroll: true });
        row.scrollIntoView();
      });
    }
    return [link];
  }

  /** Pick out a token in both views. @param {number} start @param {boolean} reveal */
  #pick(start, reveal) {
    const panel = this.#parts.panel("explorer");
    for (const each of panel.querySelectorAll("[data-start]")) {
      each.toggleAttribute("data-picked", each.getAttribute("data-start") === String(start));
    }
    const meanings = this.#parts.get("[data-meanings]");
    const token = /** @type {HTMLElement} */ (meanings.querySelector("[data-picked]"));
    const below = token.offsetTop - meanings.scrollTop;
    if (reveal && (below < 0 || below + token.offsetHeight > meanings.clientHeight)) {
      meanings.scrollTop = token.offsetTop - meanings.clientHeight / 3;
    }
  }

  /** The file of the program whose source is on this page. */
  #listedFile() {
    const name = this.#listing?.program;
    return this.#map.regions.find((each) => each.kind === "program" && each.name === name);
  }

  /** @param {number} line */
  async #openLine(line) {
    const disk = await this.#load((message) => this.#listing?.tell(line, message));
    const file = this.#listedFile();
    if (!disk) return;
    this.#listing?.open(line, file ? disk.lineTokens(file, line) : [], async (token) => {
      await this.#choose(token.sector, token);
      this.#parts.get("[data-meanings]").focus({ preventScroll: true });
      this.#parts.panel("explorer").scrollIntoView({ block: "center" });
    });
  }

  /** In the program of the chosen sector, or else in this page's. @param {number} line */
  async #findLine(line) {
    const region = this.#map.regionOf(this.#sector);
    const file = ["program", "scratched"].includes(region.kind) ? region : this.#listedFile();
    if (!file) return this.#say(_("Choose a sector of a program first."));
    const disk = await this.#load((message) => this.#say(message));
    const [token] = disk?.lineTokens(file, line) ?? [];
    if (token) await this.#choose(token.sector, token);
    else if (disk) this.#say(_("%(name)s has no line %(line)s.", { name: file.name, line }));
  }
}
