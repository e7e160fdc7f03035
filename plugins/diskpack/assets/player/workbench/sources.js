/**
 * Programs as text. The disk is the truth: a text is used only while the file is the one that it
 * gave, or began from. Each function is for a task of the drive's.
 */

import { digest } from "../shelf/ids.js";
import { newDraft } from "../shelf/items.js";
import { pack, sourceOf } from "../shelf/packing.js";

/** @import { Fault } from "../engine/protocol.js" */
/** @import { Bench } from "./bench.js" */

/**
 * @typedef {object} Text A program of the item in the drive, as the editor has it.
 * @property {string} item
 * @property {string} name
 * @property {string} file The digest of the file's listing.
 * @property {string} saved The file's source.
 * @property {string} text That, or the reader's draft.
 * @property {string} [draft] The draft's id.
 */

/** A missing file lists as nothing. @param {Bench["machine"]} machine @param {Uint8Array | undefined} image @param {string} name */
export async function fileOf(machine, image, name) {
  /** @type {string} */
  const listing = image ? await machine.ask("listing", image, name) : "";
  return { listing, file: digest(listing) };
}

/** An opened source has no disk until it is assembled. @param {Bench} bench */
async function diskOf({ drive }) {
  return drive.isUnassembled && drive.item.kind === "opened" ? undefined : drive.image();
}

/** @param {Bench} bench @param {string} name @returns {Promise<Text>} */
export async function textOf(bench, name) {
  const { drive, shelf, machine } = bench;
  const { listing, file } = await fileOf(machine, await diskOf(bench), name);
  const saved =
    (await sourceOf(drive.loaded, name, file)) ??
    (await publishedSource(bench, name, file)) ??
    listing;
  const draft = drive.item.drafts.findLast(
    (each) => each.name === name && !each.isAside && (each.file === file || drive.isUnassembled),
  );
  const text = draft && (await shelf.draftText(drive.item.id, draft.id));
  return { item: drive.item.id, name, file, saved, text: text ?? saved, draft: draft?.id };
}

/** @param {Bench} bench @param {string} name @param {string} file @returns {Promise<string | undefined>} */
async function publishedSource({ drive, published, machine }, name, file) {
  if (drive.item.kind === "opened") return undefined;
  if (drive.loaded.image && file !== (await fileOf(machine, await published.image(), name)).file) {
    return undefined;
  }
  const bytes = await published.source(name);
  return bytes && machine.ask("decode", bytes);
}

/** Tie the drafts that came with no file to the ones that are now on the disk. @param {Bench} bench */
export async function tieDrafts({ drive, machine }) {
  if (drive.isUnassembled) return;
  for (const { id, name } of drive.item.drafts.filter((draft) => !draft.file)) {
    const { file } = await fileOf(machine, await drive.image(), name);
    await drive.amend((now) => ({
      ...now,
      drafts: now.drafts.map((draft) => (draft.id === id ? { ...draft, file } : draft)),
    }));
  }
}

/** Keep the text in place of its last draft. Another tab's draft is left alone. @param {Bench} bench @param {Text} edit */
export async function keepDraft({ drive }, edit) {
  if (edit.item !== drive.item.id && !drive.item.isSecond) return;
  const { name, file, text, saved, draft: replaced } = edit;
  const added = text === saved && !drive.isUnassembled ? [] : [newDraft(name, file)];
  edit.draft = added[0]?.id;
  await drive.amend(
    (now) => ({ ...now, drafts: [...now.drafts.filter(({ id }) => id !== replaced), ...added] }),
    new Map(added.map(({ id }) => [id, text])),
  );
}

/**
 * The disk in the drive, as it would be with this text saved on it.
 * @param {Bench} bench @param {Pick<Text, "name" | "text">} edit
 * @returns {Promise<{image: Uint8Array, notices: string[], warnings: Fault[]}>}
 */
export async function assemble(bench, { name, text }) {
  return bench.machine.ask("install", await diskOf(bench), name, text);
}

/** Save the text on the newest disk. @param {Bench} bench @param {Text} edit @returns {ReturnType<typeof assemble>} */
export async function install(bench, edit) {
  const { drive, machine, published } = bench;
  const { name, text } = edit;
  const assembled = await assemble(bench, { name, text });
  const { file } = await fileOf(machine, assembled.image, name);
  const isUnchanged = !drive.isUnassembled && file === edit.file && text === edit.saved;
  if (isUnchanged) return assembled;
  const { kind } = drive.item;
  const next = await pack(drive.loaded, {
    image: assembled.image,
    sources: { [name]: { file, text } },
    cause: drive.isUnassembled && kind !== "own" ? kind : "edit",
    names: [name],
    base: published.sha256,
  });
  const isAdded = await drive.add(next, (now) => ({
    ...now,
    program: name,
    drafts: now.drafts.filter(({ id }) => id !== edit.draft),
  }));
  if (!isAdded) return install(bench, edit);
  Object.assign(edit, { file, saved: text, draft: undefined });
  return assembled;
}

/** The texts that would be in the editor, and are not on the disk. @param {Bench} bench */
export async function unrunEdits(bench) {
  const edits = [];
  for (const name of new Set(bench.drive.item.drafts.map((draft) => draft.name))) {
    edits.push(await textOf(bench, name));
  }
  return edits.filter(({ draft }) => draft);
}
