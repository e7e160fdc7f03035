// The rules of the offline copy.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { KeptRuntime } from "../../plugins/diskpack/assets/runtime/kept.js";
import { built, hash, Origin, ROOT } from "./origin.js";

const WASM = "assets/diskpack/pyodide/python.wasm";
const SAME = { "style.css": "same style", "план б/index.html": "plan" };
const OLD = {
  ...SAME,
  "index.html": "old mark-1",
  "a.dsk": "old disk",
  "b.dsk": "secret",
  [WASM]: "old python",
};
const NEW = { ...SAME, "index.html": "new mark-2", "a.dsk": "new disk", [WASM]: "new python" };

async function kept(files = built(OLD)) {
  const origin = new Origin(files);
  await (await origin.page()).keep("a");
  origin.requests.length = 0;
  return origin;
}

async function offlineTexts(origin) {
  origin.disconnect();
  const tab = await origin.open("");
  return [tab.text, await tab.get("a.dsk"), await tab.get(WASM)];
}
const ALL_OLD = ["old mark-1", "old disk", "old python"];
const ALL_NEW = ["new mark-2", "new disk", "new python"];

test("a reader who has not asked has nothing stored and no worker", async () => {
  const origin = new Origin(built(OLD));
  await origin.page();
  assert.deepEqual([origin.stored.size, origin.workers.size], [0, 0]);
});

test("a page is found by any of its addresses", async () => {
  const origin = await kept();
  origin.disconnect();
  for (const address of ["план б/", "план%20б/index.html", "план б/?seed=1&h=x"]) {
    assert.equal((await origin.open(address)).text, "plan");
  }
  const { response } = await origin.open("план б?seed=1");
  assert.equal(decodeURI(response.headers.get("Location")), `${ROOT}план б/?seed=1`);
  for (const address of ["constructor", "100%"]) {
    assert.match((await origin.open(address)).text, /Not kept/);
  }
});

test("a renewal downloads what changed, and drops what was withdrawn", async () => {
  const origin = await kept();
  origin.files = built(NEW);
  await origin.page();
  const files = origin.requests.filter((path) => !path.endsWith(".json"));
  assert.deepEqual(files.sort(), ["a.dsk", WASM, "index.html"]);
  assert.doesNotMatch(origin.everything, /old |secret/);
  assert.deepEqual(await offlineTexts(origin), ALL_NEW);
});

for (const [kind, spoil] of Object.entries({
  network: () => Promise.reject(new TypeError("Failed to fetch")),
  mismatch: () => "cut of",
  full: (origin) => {
    origin.isFull = true;
  },
})) {
  test(`a renewal that fails (${kind}) leaves the last copy and nothing else`, async () => {
    const origin = await kept();
    origin.files = built(NEW);
    origin.intercept = (path) => (path === WASM ? spoil(origin) : undefined);
    assert.equal((await origin.page()).failure.kind, kind);
    assert.doesNotMatch(origin.everything, /new /);
    assert.deepEqual(await offlineTexts(origin), ALL_OLD);
  });
}

test("a site republished during the download is kept as it is afterwards", async () => {
  const origin = new Origin(built(OLD));
  origin.intercept = (path) => {
    if (path === WASM) origin.files = built(NEW);
  };
  await (await origin.page()).keep("a");
  assert.doesNotMatch(origin.everything, /old |secret/);
  assert.deepEqual(await offlineTexts(origin), ALL_NEW);
});

test("a page that the host rewrites is kept, but not one of another version", async () => {
  const rewritten = { "index.html": "old mark-1, and more", "план б/index.html": "plan, and more" };
  const origin = await kept({ ...built(OLD), ...rewritten });
  origin.files = { ...built(NEW), ...rewritten };
  assert.deepEqual((await origin.page()).failure, { kind: "mismatch", path: "index.html" });
  assert.equal((await offlineTexts(origin))[0], "old mark-1, and more");
  assert.equal((await origin.open("план б/")).text, "plan, and more");
});

test("a new page gets no old file when the network drops", async () => {
  const origin = await kept();
  const before = await origin.open("");
  origin.files = built(NEW);
  const after = await origin.open("");
  assert.deepEqual([after.text, await after.get("a.dsk")], ["new mark-2", "new disk"]);
  origin.disconnect();
  assert.deepEqual([await after.get("a.dsk"), await after.get("план б/")], ["refused", "refused"]);
  assert.equal(await before.get("a.dsk"), "old disk");
});

test("an old page gets no new file when the network returns", async () => {
  const origin = await kept();
  origin.disconnect();
  const tab = await origin.open("");
  Object.assign(origin, { files: built(NEW), intercept: () => {} });
  assert.deepEqual([await tab.get("a.dsk"), await tab.get("")], ["old disk", "refused"]);
  await origin.page();
  assert.equal(await tab.get("a.dsk"), "refused");
});

test("the copy answers for a network that hangs", async () => {
  const origin = await kept();
  const earlier = await origin.open("");
  origin.hangs = true;
  assert.equal(await earlier.get("a.dsk"), "old disk");
  assert.equal((await origin.open("")).text, "old mark-1");
  assert.match((await origin.open("other/")).text, /Not kept/);
});

test("the player and the copy share the runtime, and a newer one spares the copy's", async () => {
  const origin = await kept();
  globalThis.location = { href: ROOT };
  const runtime = new KeptRuntime("assets/diskpack/pyodide/manifest.json");
  assert.equal((await runtime.bytes({ sha256: hash("old python") })).length, 10);
  const newer = { sha256: hash("new python") };
  await runtime.keep([newer], new Map([[newer, async () => new Blob(["new python"])]]));
  assert.deepEqual(await offlineTexts(origin), ALL_OLD);
  Object.assign(origin, { files: built(NEW), intercept: () => {}, requests: [] });
  await origin.page();
  assert.ok(!origin.requests.includes(WASM));
  assert.deepEqual(origin.everything.match(/\w+ python/g), ["new python"]);
});

test("cancelling a first download leaves no copy and no worker", async () => {
  const origin = new Origin(built(OLD));
  const keeper = await origin.page();
  origin.intercept = (path) => (path === WASM ? keeper.cancel() : undefined);
  await keeper.keep("a");
  assert.deepEqual([keeper.failure, origin.everything, origin.workers.size], [undefined, "", 0]);
});

test("the next page finishes a download that a closed one began", async () => {
  const first = new Origin(built(OLD));
  const keeper = await first.page();
  await new Promise((closed) => {
    first.intercept = (path) => (path === WASM ? new Promise(() => closed()) : undefined);
    keeper.keep("a");
  });
  const origin = new Origin(built(OLD));
  for (const [name, cache] of first.stored) origin.stored.set(name, cache);
  assert.ok((await origin.page()).has("a"));
  assert.ok(!origin.requests.includes("a.dsk"));
});

test("a large archive is kept and removed a disk at a time", async () => {
  const disk = (id) => ({ link: `<a>${id}</a>`, paths: [`${id}.dsk`] });
  const division = { shared: ["index.html", WASM], disks: { a: disk("a"), b: disk("b") } };
  const origin = await kept(built(OLD, division));
  const keeper = await origin.page();
  assert.deepEqual([keeper.has("a"), keeper.has("b")], [true, false]);
  await keeper.keep("b");
  assert.deepEqual(
    origin.requests.filter((path) => !path.endsWith(".json")),
    ["b.dsk"],
  );
  origin.disconnect();
  await keeper.remove("a");
  assert.deepEqual(await offlineTexts(origin), ["old mark-1", "refused", "old python"]);
  assert.equal(
    (await origin.open("план б/")).text,
    `<base href="${ROOT}">Not kept<li><a>b</a></li>`,
  );
  await keeper.remove("b");
  assert.deepEqual([origin.everything, origin.workers.size], ["old python", 0]);
});

test("a site that stops offering a copy takes it away", async () => {
  const origin = await kept();
  origin.files = NEW;
  assert.equal((await origin.open("")).text, "new mark-2");
  assert.deepEqual([origin.everything, origin.workers.size], ["old python", 0]);
});

test("a deploy that leaves files missing for a time spares the copy", async () => {
  const origin = await kept();
  const page = { "index.html": '<meta name="diskpack-page" content="mark-2">' };
  for (const files of [{}, page, built(OLD)]) {
    origin.files = files;
    await origin.open("");
    await origin.open("план б/"); // It never had a tag.
    await origin.page();
  }
  Object.assign(origin, { files: SAME, hours: 48 });
  await origin.open("план б/");
  assert.deepEqual(await offlineTexts(origin), ALL_OLD);
});

test("a site that stays missing takes the copy away", async () => {
  const origin = await kept();
  origin.files = {};
  assert.equal((await origin.open("")).response.status, 404);
  await origin.page();
  origin.hours += 2;
  await origin.open("");
  assert.deepEqual([origin.everything, origin.workers.size], ["old python", 0]);
});

for (const scope of [ROOT, "https://example.org/"]) {
  test(`another worker at ${scope} is left alone`, async () => {
    const origin = new Origin(built(OLD));
    origin.workers.set(scope, `${scope}theirs.js`);
    const keeper = await origin.page();
    await keeper.keep("a");
    assert.equal(keeper.obstacle, "other worker");
    assert.deepEqual([...origin.workers.values()], [`${scope}theirs.js`]);
  });
}

test("a site within another keeps and removes only its own copy", async () => {
  const inner = Object.entries(built(NEW)).map(([path, text]) => [`inner/${path}`, text]);
  const origin = await kept({ ...built(OLD), ...Object.fromEntries(inner) });
  const keeper = await origin.page(`${ROOT}inner/`);
  await keeper.keep("a");
  assert.equal(origin.workers.size, 2);
  await keeper.remove("a");
  assert.deepEqual(await offlineTexts(origin), ALL_OLD);
});

test("a stored copy of format 1 is served", async () => {
  const origin = new Origin({});
  const sample = readFileSync(new URL("../browser/samples/offline-1.json", import.meta.url));
  for (const [name, cache] of Object.entries(JSON.parse(sample))) {
    origin.stored.set(name, new Map(Object.entries(cache)));
  }
  origin.workers.set(ROOT, `${ROOT}diskpack-offline.js`);
  assert.deepEqual(await offlineTexts(origin), ALL_OLD);
  assert.ok((await origin.page()).has("a"));
});
