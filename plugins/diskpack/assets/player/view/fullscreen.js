/** Full screen. Where a browser has none for an element, as on an iPhone, it fills the window. */

/** @param {import("../../common/parts.js").Parts} parts @param {(full: boolean) => void} changed */
export function offerFullScreen(parts, changed) {
  const { root } = parts;
  /** @param {boolean} full */
  const show = (full) => {
    root.toggleAttribute("data-full", full);
    parts.button("fullscreen").setAttribute("aria-pressed", String(full));
    changed(full);
  };
  parts.onClick({
    fullscreen() {
      const full = !root.hasAttribute("data-full");
      show(full);
      if (full) root.requestFullscreen?.().catch(() => {});
      else if (document.fullscreenElement) document.exitFullscreen();
    },
  });
  parts.listen(root, "fullscreenchange", () => show(document.fullscreenElement === root));
  parts.listen(root, "keydown", (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Escape" && root.hasAttribute("data-full")) parts.button("fullscreen").click();
  });
}
