/** The worker's messages are translated from their templates, with the catalogue that is fetched. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { translated, useLanguage } from "../../plugins/diskpack/assets/common/words.js";

const messages = { "%(cause)s: 100%%": "%(cause)s — 100%%", "%(size)s bytes": "байтов: %(size)s" };
const nested = {
  template: "%(cause)s: 100%%",
  values: { cause: { template: "%(size)s bytes", values: { size: 256256 } } },
};

test("each language's catalogue is fetched once, and English has none", async (context) => {
  const catalogue = { language: "ru", forms: "", messages };
  const { mock } = context.mock.method(globalThis, "fetch", async () => Response.json(catalogue));
  for (const [language, expected] of [
    ["ru", "байтов: 256\xa0256 — 100%"],
    ["en", "256,256 bytes: 100%"],
    ["ru", "байтов: 256\xa0256 — 100%"],
  ]) {
    await useLanguage(language);
    assert.equal(translated(nested), expected);
    assert.equal(translated("%(size)s bytes"), "%(size)s bytes");
  }
  assert.equal(mock.callCount(), 1);
  assert.match(String(mock.calls[0].arguments[0]), /assets\/words\/ru\.json$/);
});
