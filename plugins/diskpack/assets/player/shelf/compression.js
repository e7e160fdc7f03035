/** Raw DEFLATE, as bytes or as base64url text that is safe in an address. */

/** @param {Uint8Array | string} contents */
export async function deflate(contents) {
  const blob = new Blob([/** @type {BlobPart} */ (contents)]);
  const deflated = blob.stream().pipeThrough(new CompressionStream("deflate-raw"));
  return new Uint8Array(await new Response(deflated).arrayBuffer());
}

/**
 * Rejects if the bytes are damaged, and with a RangeError as soon as it has made too many.
 * @param {Uint8Array} bytes
 */
export async function inflate(bytes, mostBytes = Infinity) {
  const blob = new Blob([/** @type {BlobPart} */ (bytes)]);
  const reader = blob.stream().pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const chunks = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > mostBytes) throw new RangeError(`more than ${mostBytes} bytes`);
    chunks.push(read.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** @param {Uint8Array | string} contents */
export async function compress(contents) {
  const bytes = await deflate(contents);
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text @param {number} mostBytes */
export async function decompress(text, mostBytes) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return inflate(
    Uint8Array.from(binary, (character) => character.charCodeAt(0)),
    mostBytes,
  );
}
