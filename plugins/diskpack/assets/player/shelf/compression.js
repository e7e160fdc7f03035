/** Bytes as short text that is safe in an address: raw DEFLATE, then base64url. */

/** @param {Uint8Array | string} contents */
export async function compress(contents) {
  const blob = new Blob([/** @type {BlobPart} */ (contents)]);
  const deflated = blob.stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Rejects if the text is damaged, and with a RangeError as soon as it has made too many bytes.
 * @param {string} text @param {number} mostBytes
 */
export async function decompress(text, mostBytes) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const blob = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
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
