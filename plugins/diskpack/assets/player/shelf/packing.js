/** Versions as they are stored: an item's first image whole, and each later one as a difference. */

import { deflate, inflate } from "./compression.js";
import { randomId } from "./ids.js";
import { contentsOfVersion, PUBLISHED } from "./items.js";

/** @import { Version } from "./items.js" */

/**
 * @typedef {object} Loaded A version with all that it needs, so that no deletion can undermine it.
 * @property {Version} version
 * @property {Map<string, Uint8Array>} contents As they are stored.
 * @property {Uint8Array} [baseImage]
 * @property {Uint8Array} [image] Absent where it is the published one.
 */

/**
 * @typedef {Pick<Version, "cause"> & Partial<Pick<Version, "names" | "removed" | "base" | "unmigrated">> &
 *   {image: Uint8Array, sources?: Record<string, {file: string, text: string}>}} Change
 */

/** @type {Loaded} */
export const AS_PUBLISHED = { version: PUBLISHED, contents: new Map() };

/** @param {Uint8Array} bytes @param {Uint8Array} baseImage */
const xor = (bytes, baseImage) => bytes.map((byte, at) => byte ^ baseImage[at]);

/** @param {Loaded} parent @param {Change} change @returns {Promise<Loaded>} */
export async function pack(parent, { image, sources = {}, names = [], base, ...facts }) {
  const known = new Map(parent.contents);
  /** @param {Uint8Array | string} contents */
  const store = async (contents) => {
    const id = randomId();
    known.set(id, await deflate(contents));
    return id;
  };
  /** @type {Version} */
  const version = {
    id: randomId(),
    time: Date.now(),
    ...facts,
    names,
    altered: [...new Set([...parent.version.altered, ...names])],
    sources: { ...parent.version.sources },
    baseImage: parent.version.baseImage ?? (await store(image)),
    difference: parent.baseImage && (await store(xor(image, parent.baseImage))),
    base: parent.version.base ?? base,
  };
  for (const [name, { file, text }] of Object.entries(sources)) {
    version.sources[name] = { file, text: await store(text) };
  }
  const needed = contentsOfVersion(version);
  const contents = new Map([...known].filter(([id]) => needed.includes(id)));
  return { version, contents, baseImage: parent.baseImage ?? image, image };
}

/** @param {Version} version @param {Loaded["contents"]} contents @returns {Promise<Loaded>} */
export async function unpack(version, contents) {
  const [baseImage, difference] = await Promise.all(
    [version.baseImage, version.difference].map((id) => inflated(contents, id)),
  );
  const image = baseImage && difference ? xor(difference, baseImage) : baseImage;
  return { version, contents, baseImage, image };
}

/** The same disk, as a new version. @param {Loaded} loaded @param {Version["cause"]} cause @returns {Loaded} */
export function again(loaded, cause) {
  return { ...loaded, version: { ...loaded.version, id: randomId(), time: Date.now(), cause } };
}

/** The editor's text of a program, if it gave this `file`. @param {Loaded} loaded @param {string} name @param {string} file */
export async function sourceOf({ version, contents }, name, file) {
  const source = version.sources[name];
  if (source?.file !== file) return undefined;
  return new TextDecoder().decode(await inflated(contents, source.text));
}

/** @param {Loaded["contents"]} contents @param {string} [id] */
function inflated(contents, id) {
  const bytes = id && contents.get(id);
  return bytes ? inflate(bytes) : undefined;
}
