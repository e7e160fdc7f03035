/** Choosing a variable marks all its uses in the listing, and shows its entry in the index. */

import { make, Parts } from "../common/parts.js";

/** @param {HTMLElement} source @param {AbortSignal} signal */
export function offerMarking(source, signal) {
  const parts = new Parts(source, signal);
  /** @type {HTMLElement | null} */
  const card = source.querySelector("[data-panel=variable]");
  if (!card) return;
  const uses = [...source.querySelectorAll("var")];
  const entries = [...source.querySelectorAll("[data-variable-index] [data-variable]")];
  const buttons = entries.map((entry) => {
    const name = /** @type {Element} */ (entry.firstElementChild);
    name.replaceChildren(make("button", { type: "button" }, ...name.childNodes));
    return /** @type {HTMLButtonElement} */ (name.firstElementChild);
  });
  let chosen = -1;

  /** @param {string | null} name Choosing the same one again clears the marks. */
  const choose = (name) => {
    const place = buttons.findIndex((button) => button.textContent === name);
    chosen = place === chosen ? -1 : place;
    for (const use of uses) use.toggleAttribute("data-marked", chosen >= 0 && nameOf(use) === name);
    for (const [n, button] of buttons.entries()) button.ariaPressed = String(n === chosen);
    const cells = [...(entries[chosen]?.children ?? [])].map((cell, column) =>
      make(
        "div",
        { "data-label": cell.getAttribute("data-label") ?? "" },
        ...(column ? cell.cloneNode(true).childNodes : [cell.textContent ?? ""]),
      ),
    );
    parts.get("[data-panel=variable] > div").replaceChildren(...cells);
    card.hidden = chosen < 0;
  };

  /** @type {HTMLElement | null | undefined} Where the keyboard goes back to. */
  let origin;
  const close = () => {
    if (card.contains(document.activeElement)) origin?.focus({ preventScroll: true });
    choose(null);
  };

  choose(null);
  parts.listen(source, "click", (/** @type {MouseEvent} */ event) => {
    const target = /** @type {Element} */ (event.target);
    const button = buttons.find((each) => each.contains(target));
    const isUse = target.matches("var") && getSelection()?.type !== "Range";
    if (event.detail > 1 || !(button || isUse)) return;
    origin = button ?? target.closest("[data-line]")?.querySelector("a");
    choose(button ? button.textContent : nameOf(target));
  });
  parts.onClick({ unmark: close });
  parts.listen(document, "keydown", (/** @type {KeyboardEvent} */ { key }) => {
    if (key === "Escape" && chosen >= 0) close();
  });
}

/** The markup spells a name out only where the text does not give it. @param {Element} use */
function nameOf(use) {
  const brackets = use.nextSibling?.textContent?.startsWith("(") ? "()" : "";
  return use.getAttribute("data-name") ?? use.textContent + brackets;
}
