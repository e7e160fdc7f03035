"""Changes a shared tab's size or its monospace font, for as long as a test needs."""

import base64
import contextlib

from tests.browser.driver import ROOT

# One font file, made to pass for others: a letter's width, ascent and descent, in ems.
FACES = {"narrow": (0.5, 0.8, 0.2), "usual": (0.6, 1.069, 0.293), "wide": (0.66, 0.92, 0.24)}
SET_FACE = """async ([files, width, ascent, descent]) => {
  const size = width / 0.6, percent = (share) => `${100 * share}%`;
  for (const [unicodeRange, file] of Object.entries(files)) {
    const face = new FontFace("Tried", `url(data:font/woff2;base64,${file})`, {
      unicodeRange,
      sizeAdjust: percent(size),
      ascentOverride: percent(ascent / size),
      descentOverride: percent(descent / size),
    });
    document.fonts.add(await face.load());
  }
  document.body.style.setProperty("--diskpack-font-mono", "Tried");
}"""
UNSET_FACE = """() => {
  document.fonts.clear();
  document.body.style.removeProperty("--diskpack-font-mono");
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def font_file(alphabet):
    path = ROOT / f"docs/assets/fonts/ibm-plex-mono-{alphabet}-400-normal.woff2"
    return base64.b64encode(path.read_bytes()).decode()


@contextlib.contextmanager
def in_face(reader, name):
    files = {"U+0-FF": font_file("latin"), "U+400-45F": font_file("cyrillic")}
    reader.page.evaluate(SET_FACE, [files, *FACES[name]])
    try:
        yield
    finally:
        reader.page.evaluate(UNSET_FACE)


@contextlib.contextmanager
def at_size(reader, width, height):
    before = reader.page.viewport_size
    reader.page.set_viewport_size({"width": width, "height": height})
    reader.page.evaluate(TWO_FRAMES)  # so that the page has heard of it
    try:
        yield
    finally:
        reader.page.set_viewport_size(before)
