/** The records of the shelf. One that has been stored must open in every later release. */

import { digest, randomId } from "./ids.js";

/**
 * @typedef {object} Item A disk of the reader's.
 * @property {string} id
 * @property {"own" | "shared" | "opened"} kind "own" is a copy of a published disk.
 * @property {string} disk The published disk on whose pages it was made.
 * @property {string} title A disk's id, a shared program's name or a file's.
 * @property {Version[]} versions The oldest first. A shared or opened source has none until it runs.
 * @property {Draft[]} drafts
 * @property {boolean} [isConflictCopy] Whether it was split off when two tabs wrote at once.
 * @property {boolean} [wasBlank] Whether it began as the blank disk in drive R.
 * @property {string} [program] What Run starts, if this is not the page's own disk.
 * @property {string} [seed] A shared program's.
 * @property {string} [page] The program on whose page an opened file was left in the drive.
 */

/**
 * @typedef {object} Version A state of the disk. Its bytes and texts are contents, named here by id.
 * @property {string} id
 * @property {number} time
 * @property {"opened" | "shared" | "edit" | "machine" | "undone" | "reverted" | "restored" | "moved" | "converted"} cause
 * @property {string[]} names The files that it changed.
 * @property {string[]} [removed] Those of them that it no longer has.
 * @property {string[]} altered The files that it and those before it changed.
 * @property {Record<string, {file: string, text: string}>} sources The editor's text of a program,
 *   and the digest of the listing that it gave.
 * @property {string} [baseImage] A deflated image. With none, this is the disk as it is published.
 * @property {string} [difference] This image XOR that one, deflated.
 * @property {string} [base] The SHA-256 of the published image that it descends from.
 * @property {boolean} [unmigrated] Whether it has the wrong numbers that release 0.1 wrote.
 */

/**
 * @typedef {object} Draft Editor text that has not been run.
 * @property {string} id Also that of its text. Each change gives a new one.
 * @property {number} time
 * @property {string} name The program's.
 * @property {string} [file] The digest of the listing that it began from, once that is known.
 * @property {boolean} [isAside] Whether the reader has since gone back to the published disk.
 */

/** @type {Version} What an item builds on before it has a version. */
export const PUBLISHED = {
  id: "published",
  time: 0,
  cause: "reverted",
  names: [],
  altered: [],
  sources: {},
};

/** Version 1 of the database has other names for two fields. @param {any} record @returns {Item} */
export function fromRecord({ isSecond, versions, ...item }) {
  /** @param {any} version */
  const renamed = ({ ground, ...version }) => ({ ...version, baseImage: ground });
  return { ...item, isConflictCopy: isSecond, versions: versions.map(renamed) };
}

/** @param {Item} item */
export function toRecord({ isConflictCopy, versions, ...item }) {
  const renamed = versions.map(({ baseImage, ...version }) => ({ ...version, ground: baseImage }));
  return { ...item, isSecond: isConflictCopy, versions: renamed };
}

/** @param {Item} item */
export const newest = (item) => item.versions.at(-1) ?? PUBLISHED;

/** @param {string} disk @returns {Item} */
export function ownItem(disk) {
  return { id: `own:${disk}`, kind: "own", disk, title: disk, versions: [], drafts: [] };
}

/** @param {string} disk @param {string} link @param {{name: string, seed: string}} shared @returns {Item} */
export function sharedItem(disk, link, { name, seed }) {
  const id = `shared:${disk}:${digest(link)}`;
  return { ...ownItem(disk), id, kind: "shared", title: name, program: name, seed };
}

/** @param {string} disk @param {string} title @param {string} [program] @returns {Item} */
export function openedItem(disk, title, program) {
  return { ...ownItem(disk), id: randomId(), kind: "opened", title, program };
}

/** The disk in drive R on the pages of a pack that names none. @param {string} disk @returns {Item} */
export function blankItem(disk) {
  return { ...openedItem(disk, `${disk}-R.dsk`), id: `blank:${disk}`, wasBlank: true };
}

/** @param {string} name @param {string} [file] @returns {Draft} */
export function newDraft(name, file) {
  return { id: randomId(), time: Date.now(), name, file };
}

/** @param {Version} version @returns {string[]} */
export function contentsOfVersion({ baseImage, difference, sources }) {
  const texts = Object.values(sources).map(({ text }) => text);
  return [baseImage, difference, ...texts].filter((id) => id !== undefined);
}

/** @param {Item} item */
export function contentsOf({ versions, drafts }) {
  return new Set([...versions.flatMap(contentsOfVersion), ...drafts.map(({ id }) => id)]);
}
