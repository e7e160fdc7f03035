/**
 * Translation. The build writes one catalogue file for each language but English (`scriptwords.py`).
 * Translate a text when it is shown, not at import: the next page may be in another language.
 */

/**
 * @typedef {object} Catalogue
 * @property {string} language
 * @property {string} forms The plural form of each count below 200, as a digit.
 * @property {Record<string, string | string[]>} messages
 */

/** @typedef {Record<string, unknown>} Values What stands for each `%(name)s`. */

/**
 * A text from the worker. A string is never translated. See `iskra.Message.as_data`.
 * @typedef {string | {template: string, values: Record<string, Message | number>}} Message
 */

/** @type {Map<string, Catalogue>} */
const catalogues = new Map();
/** @type {Map<string, Promise<Catalogue>>} */
const requests = new Map();
let current = "en";

const catalogue = () => catalogues.get(current);

/**
 * Switch to a language, and fetch its catalogue the first time. If that fails, texts stay in
 * English, and the next page tries again.
 * @param {string} language
 */
export async function useLanguage(language = "en") {
  current = language;
  if (language === "en") return;
  const url = new URL(`../words/${language}.json`, import.meta.url);
  const request = requests.get(language) ?? fetch(url).then((response) => response.json());
  requests.set(language, request);
  try {
    catalogues.set(language, await request);
  } catch {
    requests.delete(language);
  }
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

/** @param {number} bytes */
export function megabytes(bytes) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return (bytes / 1e6).toLocaleString(language(), digits);
}

/** @param {Message | number} message @returns {string} */
export function translated(message) {
  if (typeof message === "string") return message;
  if (typeof message === "number") return message.toLocaleString(language());
  const values = Object.entries(message.values).map(([name, each]) => [name, translated(each)]);
  return _(message.template, Object.fromEntries(values));
}

/** Marks a message for the catalogues, where it is too early to translate it. @param {string} message */
export function N_(message) {
  return message;
}
