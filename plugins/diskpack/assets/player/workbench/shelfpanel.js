/** The panel that shows the shelf: each item, its edits that were not run, and its earlier versions. */

import { make, makeButton } from "../../common/parts.js";
import { _, language } from "../../common/words.js";
import { titleOf, versionLabel } from "../model/status.js";
import { newest } from "../shelf/items.js";
import { save } from "./files.js";

/** @import { Thing } from "../model/disks.js" */
/** @import { Item } from "../shelf/items.js" */

/** @param {number} time */
function dated(time) {
  const locale = language() === "en" ? "en-GB" : language();
  return new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** What Delete will take. @param {Thing} thing */
function question({ item, version, draft }) {
  if (draft) return _("Permanently delete this edit of %(name)s?", { name: draft.name });
  const time = version && dated(version.time);
  if (time)
    return _("Permanently delete the version of %(time)s? The other versions are kept.", { time });
  const { versions, drafts } = item;
  return _(
    "Permanently delete “%(title)s”? This deletes its versions (%(versions)s), its edits that were not run (%(drafts)s) and its saved games.",
    { title: titleOf(item), versions: versions.length, drafts: drafts.length },
  );
}

/** @param {Item} item */
const lastUsed = (item) => Math.max(newest(item).time, ...item.drafts.map(({ time }) => time));

/** @param {string} label @param {string} action @param {() => unknown} task */
const button = (label, action, task) => makeButton(label, task, { "data-shelf-action": action });

export class ShelfPanel {
  /** @type {Map<string, {look: string, element: HTMLElement}>} What is drawn, by item. */
  #drawn = new Map();
  #panel;
  #list;
  #model;
  #disks;

  /**
   * @param {import("../../common/parts.js").Parts} parts
   * @param {import("../model/model.js").Model} model @param {import("../model/disks.js").Disks} disks
   */
  constructor(parts, model, disks) {
    this.#panel = parts.panel("shelf");
    this.#list = parts.get("[data-shelf]");
    this.#model = model;
    this.#disks = disks;
    const show = parts.disclose("shelf", async () => {
      await this.#draw();
      this.#panel.scrollIntoView({ block: "nearest" });
    });
    model.on("shelf", () => this.#draw());
    model.on("show shelf", () => show(true));
  }

  /** An item is drawn again only if it looks different, so a busy disk does not take the focus. */
  async #draw() {
    if (this.#panel.hidden) return;
    const items = await this.#model.shelf.all();
    const hadFocus = this.#list.contains(document.activeElement);
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const item of items.sort((a, b) => lastUsed(a) - lastUsed(b))) {
      const isIn = item.id === this.#model.driveF.item.id;
      const earlier = item.versions.slice(0, -1).map(({ id }) => id);
      const isInR = item.id === this.#model.driveR.item.id;
      const look = JSON.stringify([isIn, isInR, earlier, item.drafts, this.#remark(item)]);
      const old = before.get(item.id);
      const wasOpen = Boolean(old?.element.querySelector("details[open]"));
      const element = old?.look === look ? old.element : this.#item(item, isIn, wasOpen);
      if (!old) this.#list.prepend(element);
      else if (element !== old.element) old.element.replaceWith(element);
      this.#drawn.set(item.id, { look, element });
    }
    for (const [id, { element }] of before) if (!this.#drawn.has(id)) element.remove();
    if (hadFocus && document.activeElement === document.body) {
      this.#list.focus({ preventScroll: true });
    }
  }

  /** @param {Item} item */
  #remark(item) {
    const when = dated(lastUsed(item));
    return item.versions.length
      ? `${versionLabel(newest(item))} · ${when}`
      : _("Not yet run · %(time)s", { time: when });
  }

  /** @param {Item} item @param {boolean} isIn @param {boolean} isOpen */
  #item(item, isIn, isOpen) {
    const head = this.#row({ item }, titleOf(item), this.#remark(item), isIn);
    const drafts = item.drafts.toReversed().map((draft) => {
      return this.#row({ item, draft }, _("Edit of %(name)s, not run", draft), dated(draft.time));
    });
    const element = make("div", { role: "listitem", "data-item": item.id }, head, ...drafts);
    const earlier = item.versions.slice(0, -1).reverse();
    if (earlier.length) {
      const summary = _("Earlier versions (%(count)s)", { count: earlier.length });
      const rows = earlier.map((version, newer) => {
        const place = { number: earlier.length - newer, time: dated(version.time) };
        const remark = _("Version %(number)s · %(time)s", place);
        return this.#row({ item, version }, versionLabel(version), remark);
      });
      element.append(
        make("details", isOpen ? { open: "" } : {}, make("summary", {}, summary), ...rows),
      );
    }
    return element;
  }

  /** @param {Thing} thing @param {string} title @param {string} remark */
  #row(thing, title, remark, isIn = false) {
    const { item, version, draft } = thing;
    const { driveR, published } = this.#model;
    const disks = this.#disks;
    const kind = draft ? "draft" : version ? "version" : "item";
    const words = make("span", {}, make("b", {}, title), make("small", {}, remark));
    const row = make("div", { "data-row-of": kind, role: "group", "aria-label": title });
    const buttons = make("div");
    // What is published of another disk is not at hand on this page.
    const { baseImage } = version ?? newest(item);
    const isAtHand = baseImage || item.kind === "opened" || item.disk === published.disk;
    if (isIn) buttons.append(make("em", {}, _("In the drive")));
    else if (isAtHand) {
      buttons.append(
        button(draft ? _("Edit") : _("Put in the drive"), "insert", () => disks.insert(thing)),
      );
    }
    if (kind === "item" && item.id === driveR.item.id) {
      buttons.append(make("em", {}, _("In drive R")));
    } else if (kind === "item" && driveR.takes(item)) {
      buttons.append(button(_("Put in drive R"), "insert-r", () => disks.insert(thing, driveR)));
    }
    if (draft || baseImage)
      buttons.append(button(_("Download"), "download", () => save(disks.downloadFromShelf(thing))));
    const rest = () => row.replaceChildren(words, buttons);
    const ask = button(_("Delete"), "delete", () => {
      const keep = button(_("Keep it"), "keep", () => {
        rest();
        ask.focus();
      });
      const confirm = button(_("Delete permanently"), "confirm", () => disks.remove(thing));
      const asked = make("span", { role: "alert" }, question(thing));
      row.replaceChildren(asked, make("div", {}, confirm, keep));
      keep.focus();
    });
    buttons.append(ask);
    rest();
    return row;
  }
}
