/**
 * The reader's words, from the catalogue that the page carries (`render/scriptwords.py`). An English
 * page carries none. Call these when the words are needed: the next page may be in another language.
 */

/**
 * @typedef {object} Catalogue
 * @property {string} language
 * @property {string} forms The plural form of each count below 200, as a digit.
 * @property {Record<string, string | string[]>} messages
 * @property {[english: string, translated: string][]} shapes See `render/machinewords.py`.
 */

/** @typedef {Record<string, unknown>} Values What stands for each `%(name)s`. */

/** @type {WeakMap<Element, Catalogue>} */
const parsed = new WeakMap();

function catalogue() {
  const holder = globalThis.document?.querySelector("[data-diskpack-words]");
  if (!holder) return undefined;
  if (!parsed.has(holder)) {
    parsed.set(holder, JSON.parse(holder.getAttribute("data-diskpack-words") ?? ""));
  }
  return parsed.get(holder);
}

/** @param {string | string[]} message @param {Values} values */
function fill(message, values) {
  return String(message).replace(/%%|%\((\w+)\)s/g, (_all, name) =>
    name ? String(values[name]) : "%",
  );
}

/** @param {string} message @param {Values} values */
export function _(message, values = {}) {
  return fill(catalogue()?.messages[message] ?? message, values);
}

/**
 * For English that means different things in different places.
 * @param {string} context @param {string} message @param {Values} values
 */
export function pgettext(context, message, values = {}) {
  return fill(catalogue()?.messages[`${context}\x04${message}`] ?? message, values);
}

/**
 * The count is the value `num`.
 * @param {string} singular @param {string} plural @param {number} count @param {Values} values
 */
export function ngettext(singular, plural, count, values = {}) {
  const words = catalogue();
  // Past a hundred, plural rules look only at the last two digits.
  const form = Number(words?.forms[count < 100 ? count : 100 + (count % 100)]);
  const message = words?.messages[singular]?.[form] || (count === 1 ? singular : plural);
  return fill(message, { num: count, ...values });
}

export function language() {
  return catalogue()?.language ?? "en";
}

/** @param {string} shape */
function patternOf(shape) {
  const source = shape.replace(/%\((\w+)\)s|[\\^$.*+?()[\]{}|]/g, (sign, name) => {
    if (!name) return `\\${sign}`;
    return `(?<${name}>${["number", "count"].includes(name) ? "[\\dA-F,]+" : ".*?"})`;
  });
  return new RegExp(`^${source}$`);
}

/**
 * What the worker has said in English. A text of no known shape stays as it is.
 * @param {string} english @returns {string}
 */
export function reworded(english) {
  for (const [shape, translated] of catalogue()?.shapes ?? []) {
    const found = patternOf(shape).exec(english);
    if (!found) continue;
    const values = { ...found.groups };
    for (const name of ["cause", "detail", "subject"]) values[name] &&= reworded(values[name]);
    const list = new Intl.ListFormat(language(), { type: "disjunction" });
    values.choices &&= list.format(values.choices.split(/, | or /).map(reworded));
    return fill(translated, values);
  }
  return english;
}

/** An error code with its meaning, on a page that is not in English. @param {string} code */
export function explained(code) {
  return catalogue()?.shapes.find(([shape]) => shape.startsWith(`ERR ${code}: `))?.[1];
}

/** Marks a message for the catalogues, where it is too early to translate it. @param {string} message */
export function N_(message) {
  return message;
}
