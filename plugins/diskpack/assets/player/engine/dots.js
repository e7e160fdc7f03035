/** Unpacks a picture for a canvas. The worker loads this only once a program has drawn. */

/** @param {{bits: Uint8Array, width: number, height: number}} packed One bit a dot, high bit first. */
export function unpack({ bits, width, height }) {
  const image = new ImageData(width, height);
  const rowBytes = Math.ceil(width / 8);
  bits.forEach((byte, at) => {
    const first = Math.floor(at / rowBytes) * width + (at % rowBytes) * 8;
    for (let bit = 0; byte && bit < 8; bit++) {
      if (byte & (0x80 >> bit)) image.data[(first + bit) * 4 + 3] = 255;
    }
  });
  return image;
}
