/** What the reader can do with the things on the shelf. Each function is for a task of the drive's. */

import { download } from "../../common/files.js";
import { _, N_ } from "../../common/words.js";
import { AS_PUBLISHED, again } from "../shelf/packing.js";

/** @import { Item } from "../shelf/items.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Thing } from "./shelfpanel.js" */

const GONE = N_("That is no longer on the shelf: another tab has deleted it.");

/** @param {Item} item @param {boolean} isChanged */
export function diskFileName({ kind, title, disk }, isChanged) {
  const stem = kind === "opened" ? title.replace(/\.\w+$/, "") : disk;
  return isChanged ? `${stem}-changed.dsk` : `${stem}.dsk`;
}

/** Make an earlier version its item's newest, or a draft the editor's. @param {Bench} bench @param {Thing} thing */
export async function bringForward({ shelf }, { item, version, draft }) {
  if (version) {
    const found = await shelf.load(item.id, version.id);
    if (!found) throw new Error(_(GONE));
    const next = again(found.loaded, version.ground ? "restored" : "reverted");
    /** @param {Item} now */
    const add = (now) => ({ ...now, versions: [...now.versions, next.version] });
    await shelf.change(item, add, next.contents);
  }
  if (draft) {
    const untied = { ...draft, file: undefined, isAside: false };
    await shelf.change(item, (now) => {
      const others = now.drafts.filter(({ id }) => id !== draft.id);
      if (others.length === now.drafts.length) throw new Error(_(GONE));
      return { ...now, drafts: [...others, untied] };
    });
  }
}

/** Go back to the published disk, with the changes as an earlier version. @param {Bench} bench */
export function revert({ shelf, drive }) {
  return shelf.change(drive.own, ({ versions, drafts, ...rest }) => {
    const added = versions.at(-1)?.ground ? [again(AS_PUBLISHED, "reverted").version] : [];
    const aside = drafts.map((draft) => ({ ...draft, isAside: true }));
    return { ...rest, versions: [...versions, ...added], drafts: aside };
  });
}

/** @param {Bench} bench @param {Thing} thing */
export async function downloadThing({ shelf }, { item, version, draft }) {
  const contents = draft
    ? await shelf.draftText(item.id, draft.id)
    : (await shelf.load(item.id, version?.id))?.loaded.image;
  if (contents === undefined) throw new Error(_(GONE));
  download(draft ? `${draft.name}.bas` : diskFileName(item, true), contents);
}

/** Delete no more than the reader was shown. @param {Bench} bench @param {Thing} thing */
export async function remove({ shelf }, { item, version, draft }) {
  const part = version ?? draft;
  /** @param {Item} each */
  const shown = ({ versions, drafts }) => [versions.length, drafts.map(({ id }) => id)].join();
  await shelf.change(item, (now) => {
    if (!part && shown(now) !== shown(item)) {
      throw new Error(_("That item has just changed, so it was not deleted."));
    }
    /** @param {{id: string}} each */
    const stays = ({ id }) => part !== undefined && id !== part.id;
    return { ...now, versions: now.versions.filter(stays), drafts: now.drafts.filter(stays) };
  });
  if (!part) await shelf.dropGames(item.id);
}
