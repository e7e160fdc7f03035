/**
 * Copy a text that is still being made. Call it before any `await`: Safari allows a write only
 * within the click itself.
 * @param {Promise<string>} text @returns {Promise<boolean>} Whether it was copied.
 */
export async function copy(text) {
  try {
    if (typeof ClipboardItem === "undefined") {
      await navigator.clipboard.writeText(await text);
    } else {
      const blob = text.then((made) => new Blob([made], { type: "text/plain" }));
      blob.catch(() => {}); // the caller reports a text that could not be made
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    return true;
  } catch {
    return false;
  }
}
