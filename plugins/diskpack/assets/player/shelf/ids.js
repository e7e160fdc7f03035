/** Names for what is stored. `crypto`'s own digests and UUIDs are missing on a plain HTTP site. */

export function randomId() {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

/** 64-bit FNV-1a. Stored records hold its results, so it can never change. @param {string} text */
export function digest(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  }
  return hash.toString(36);
}
