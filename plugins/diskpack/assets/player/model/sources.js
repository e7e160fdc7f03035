/**
 * Programs as text. A listing is the truth: a text is used only while the listing is the one that
 * it gave, or began from. Each function is for a task of the model's.
 */

import { digest } from "../shelf/ids.js";
import { newDraft } from "../shelf/items.js";
import { pack, sourceOf } from "../shelf/packing.js";

/** @import { Fault } from "../engine/protocol.js" */
/** @import { Draft } from "../shelf/items.js" */
/** @import { Drive } from "./drive.js" */

/**
 * @typedef {object} Text A program of the item in the drive, as the editor has it.
 * @property {string} item
 * @property {string} name
 * @property {string} file The digest of its listing.
 * @property {string} saved The source of that listing.
 * @property {string} text That, or the reader's draft.
 * @property {string} [draft] The draft's id.
 */

/** A missing file lists as nothing. @param {Drive} drive @param {Uint8Array | undefined} image @param {string} name @returns {Promise<string>} */
export async function listingOf({ machine }, image, name) {
  return image ? machine.ask("listing", image, name) : "";
}

/** An opened source has no disk until it is assembled. @param {Drive} drive */
async function diskOf(drive) {
  return drive.isUnassembled && drive.item.kind === "opened" ? undefined : drive.image();
}

/**
 * @param {Drive} drive @param {string} name
 * @param {string} [inMemory] The listing to go by, in place of the file's.
 * @returns {Promise<Text>}
 */
export async function textOf(drive, name, inMemory) {
  const listing = inMemory ?? (await listingOf(drive, await diskOf(drive), name));
  const file = digest(listing);
  const saved =
    (await sourceOf(drive.loaded, name, file)) ??
    (await publishedSource(drive, name, listing)) ??
    listing;
  const draft = drive.item.drafts.findLast(
    (each) => each.name === name && !each.isAside && (each.file === file || drive.isUnassembled),
  );
  const text = draft && (await drive.shelf.draftText(drive.item.id, draft.id));
  return { item: drive.item.id, name, file, saved, text: text ?? saved, draft: draft?.id };
}

/** @param {Drive} drive @param {string} name @param {string} listing */
async function publishedSource(drive, name, listing) {
  if (drive.item.kind === "opened") return undefined;
  const isPublished = listing === (await listingOf(drive, await drive.original.image(), name));
  return isPublished ? drive.original.source?.(name) : undefined;
}

/** Tie the drafts that came with no file to the ones that are now on the disk. @param {Drive} drive */
export async function tieDrafts(drive) {
  if (drive.isUnassembled) return;
  for (const { id, name } of drive.item.drafts.filter((draft) => !draft.file)) {
    const file = digest(await listingOf(drive, await drive.image(), name));
    await drive.amend((now) => ({
      ...now,
      drafts: now.drafts.map((draft) => (draft.id === id ? { ...draft, file } : draft)),
    }));
  }
}

/** Keep the text in place of its last draft. Another tab's draft is left alone. @param {Drive} drive @param {Text} edit */
export async function keepDraft(drive, edit) {
  if (edit.item !== drive.item.id && !drive.item.isConflictCopy) return;
  const { name, file, text, saved, draft: replaced } = edit;
  const added = text === saved && !drive.isUnassembled ? [] : [newDraft(name, file)];
  edit.draft = added[0]?.id;
  /** A shared or opened source as it came is not the reader's to type over. @param {Draft} draft */
  const afterwards = (draft) => {
    if (draft.id !== replaced) return [draft];
    return draft.file ? [] : [{ ...draft, isAside: true }];
  };
  await drive.amend(
    (now) => ({ ...now, drafts: [...now.drafts.flatMap(afterwards), ...added] }),
    new Map(added.map(({ id }) => [id, text])),
  );
}

/**
 * The disk in the drive, as it would be with this text saved on it.
 * @param {Drive} drive @param {Pick<Text, "name" | "text">} edit
 * @returns {Promise<{image: Uint8Array, notices: import("../../common/words.js").Message[], warnings: Fault[]}>}
 */
export async function assemble(drive, { name, text }) {
  return drive.machine.ask("install", await diskOf(drive), name, text);
}

/** Save the text on the newest disk. @param {Drive} drive @param {Text} edit @returns {ReturnType<typeof assemble>} */
export async function install(drive, edit) {
  const { name, text } = edit;
  const { isUnassembled, item } = drive;
  const assembled = await assemble(drive, { name, text });
  const file = digest(await listingOf(drive, assembled.image, name));
  const onDisk = isUnassembled || text !== edit.saved ? undefined : await textOf(drive, name);
  if (onDisk?.file === file) return assembled;
  // Typing ties a draft to a file, so one with none is still as it came.
  const isAsItCame = isUnassembled && !item.drafts.some((each) => each.file);
  const next = await pack(drive.loaded, {
    image: assembled.image,
    sources: { [name]: { file, text } },
    cause: isAsItCame && item.kind !== "own" ? item.kind : "edit",
    names: [name],
    base: drive.original.sha256,
  });
  const isAdded = await drive.add(next, (now) => ({
    ...now,
    program: name,
    drafts: now.drafts.filter(({ id }) => id !== edit.draft),
  }));
  if (!isAdded) return install(drive, edit);
  Object.assign(edit, { file, saved: text, draft: undefined });
  return assembled;
}

/** The programs whose text in the editor would not be the one on the disk. @param {Drive} drive */
export async function unrunEdits(drive) {
  const names = [];
  for (const name of new Set(drive.item.drafts.map((draft) => draft.name))) {
    if ((await textOf(drive, name)).draft) names.push(name);
  }
  return names;
}
