/** The reader's switches, which hold for every player on the site. */

/** @param {string} name @param {boolean} usual */
export function preference(name, usual) {
  const key = `diskpack:${name}`;
  let value = usual;
  // Where storage is refused a switch lasts only for the page, which is no loss worth a message.
  try {
    value = (localStorage.getItem(key) ?? String(usual)) === "true";
  } catch {}
  return {
    get value() {
      return value;
    },
    /** @param {boolean} chosen */
    set(chosen) {
      value = chosen;
      try {
        localStorage.setItem(key, String(chosen));
      } catch {}
    },
  };
}
