/**
 * Storage that fails, and what earlier releases stored. tests/browser/samples/README.md says how
 * each sample was made.
 */

import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync, inflateRawSync } from "node:zlib";
import { IDBObjectStore } from "fake-indexeddb";
import { asking, Reader, sample } from "./reader.js";

const RELEASED = JSON.parse(sample("samples/release-0.1.json"));
const OLD_NUMBERS = JSON.parse(sample("samples/numbers-0.1.json"));
const OWN = "diskpack:/some/where/:lab:own";
const OLD_IMAGE = new Uint8Array(
  inflateRawSync(Buffer.from(JSON.parse(OLD_NUMBERS[OWN]).image, "base64url")),
);
const TRUE_NUMBERS = "KEPT 4093 -13.5  11  9.00000000E+99  1000000000000";

function fail(context, method, name) {
  return context.mock.method(IDBObjectStore.prototype, method, () => {
    throw new DOMException("", name);
  }).mock;
}

function withRecords(records, path) {
  const reader = new Reader({ path });
  Object.assign(reader.localStorage, records);
  return reader;
}

const numbersOf = async (tab) => (await (await tab.run()).answer("2")).rows[1];

test("with storage refused, a game's first answer brings the notice, and all works from memory", async () => {
  const reader = new Reader();
  reader.indexedDB = reader.localStorage = undefined;
  const tab = await (await reader.open("ECHO")).run();
  assert.equal(tab.notice, "");
  assert.match((await tab.answer("ONE")).notice, /refuses storage, so your game/);
  assert.equal((await tab.undo()).at(-1), "SAY?");
  await tab.edit(asking("HELD"));
  await (await tab.start("new")).sees("HELD?");
  assert.match(await tab.reachable(), /HELD/);
  tab.model.notices.dismiss();
  assert.equal((await tab.answer("1")).notice, "");
});

test("a database that never answers is given up, with the notice", async () => {
  const reader = new Reader();
  reader.indexedDB = { open: () => ({}) };
  const tab = await (await reader.open("ECHO", { patience: 10 })).run();
  assert.match(tab.notice, /refuses storage/);
  await (await tab.answer("ONE")).sees("GOT 1 ONE");
});

test("while reads fail, the reader's disk plays on from memory, and is stored afterwards", async (context) => {
  const tab = await (await new Reader().open("DICE")).edit(asking("MINE"));
  const failure = fail(context, "get", "UnknownError");
  tab.model.catchUp();
  await (await tab.start("new")).sees("MINE?");
  await (await tab.atPrompt()).answer('SAVE DC F "HELD"');
  assert.match(tab.notice, /^This browser refuses storage/);
  failure.restore();
  assert.equal((await tab.answer('SAVE DC F "LATER"')).notice, "");
  assert.deepEqual(Object.keys(await (await tab.load()).onDisk()).slice(-2), ["HELD", "LATER"]);
});

test("full storage is reported until there is room, and then all is stored", async (context) => {
  const tab = await new Reader().open("DICE");
  const failure = fail(context, "put", "QuotaExceededError");
  assert.match((await tab.edit(asking("HELD"))).notice, /storage is full/);
  assert.equal((await tab.onDisk()).DICE, asking("HELD"));
  assert.deepEqual(await (await tab.reader.open("DICE")).items(), []);
  failure.restore();
  assert.equal((await (await tab.edit(asking("STORED"))).answer("1")).notice, "");
  assert.match(await (await tab.load()).reachable(), /HELD/);
});

for (const [path, records] of Object.entries(RELEASED.storage)) {
  test(`what release 0.1 kept for a site at ${path} is found`, async () => {
    assert.match((await withRecords(records, path).open("DICE")).label, /Your changed copy/);
  });
}

test("all that release 0.1 kept opens, and only texts that never ran stay drafts", async () => {
  const tab = await withRecords(RELEASED.storage["/some/where/"]).open("DICE");
  await (await tab.run()).sees("МОЯ ВЕРСИЯ?");
  assert.equal((await tab.items()).length, 3);
  assert.deepEqual(
    (await tab.item()).drafts.map(({ name }) => name),
    ["LOOPS"],
  );
  const found = await tab.reachable();
  for (const text of ["МОЯ ВЕРСИЯ", "HALF DONE", "ИЗ ФАЙЛА", "ПО ССЫЛКЕ"])
    assert.ok(found.includes(text));
  await (await (await (await tab.load("DEVICES")).run()).answer("4")).sees("LOADED 1234");
  assert.equal(await (await tab.load("LOOPS")).editorText(), "10 HALF DONE");
  assert.match((await tab.load("ECHO")).label, /found.bas, opened by you/);
  await (await tab.run()).sees("ИЗ ФАЙЛА?");
  await (await (await tab.load("DICE", { fragment: RELEASED.link })).run()).sees("ПО ССЫЛКЕ?");
});

test("a link of release 0.1 gives its program and the same random numbers", async () => {
  const tab = await new Reader().open("DICE", { fragment: RELEASED.link });
  assert.deepEqual((await tab.run()).rows, ["ШАНС 574554", "ЕЩЕ ¤?"]);
});

test("release 0.1's copy of an earlier edition opens", async () => {
  const tab = await withRecords({ [OWN]: String(sample("samples/stored-1.json")) }).open("DICE");
  await (await tab.run()).sees("KEPT");
});

for (const page of ["DICE", "ECHO"]) {
  test(`release 0.1's numbers on the page of ${page} are true, now and on the next visit`, async () => {
    const tab = await withRecords(OLD_NUMBERS).open(page);
    assert.equal(await numbersOf(tab), TRUE_NUMBERS);
    assert.equal(await numbersOf(await tab.load()), TRUE_NUMBERS);
  });
}

test("a download converts the numbers once, and the old disk stays", async () => {
  const tab = await withRecords(OLD_NUMBERS).open("DICE");
  const first = await tab.image();
  assert.match((await tab.onDisk()).DICE, /9E99/);
  const item = await tab.item();
  const old = await tab.disks.downloadFromShelf({ item, version: item.versions[0] });
  assert.deepEqual(old.contents, OLD_IMAGE);
  assert.deepEqual(await (await tab.load()).image(), first);
});

test("a conversion that fails leaves the old bytes, and the next try succeeds", async () => {
  const tab = await withRecords(OLD_NUMBERS).open("DICE");
  tab.reader.setReachable(false);
  await tab.model.start("continue");
  assert.match(tab.failure, /It is unchanged/);
  assert.deepEqual(await tab.image(), OLD_IMAGE);
  tab.reader.setReachable(true);
  assert.equal(await numbersOf(tab), TRUE_NUMBERS);
});

test("a record stays until it is safely moved, and is never moved twice", async (context) => {
  const failure = fail(context, "put", "QuotaExceededError");
  const tab = await withRecords(OLD_NUMBERS).open("DICE");
  const { localStorage } = tab.reader;
  assert.equal(await numbersOf(tab), TRUE_NUMBERS);
  assert.equal(localStorage[OWN], OLD_NUMBERS[OWN]);
  await tab.close();
  failure.restore();
  for (const page of ["DICE", "LOOPS"]) {
    Object.assign(localStorage, OLD_NUMBERS);
    assert.match((await tab.load(page)).label, /Your changed copy/);
    const versions = (await tab.items()).flatMap((item) => item.versions);
    assert.deepEqual([localStorage[OWN], versions.length], [undefined, 2]);
  }
});

for (const record of ['{"version": 3}', "{cut sh"]) {
  test(`the unreadable record ${record} is reported, and left alone`, async () => {
    const tab = await withRecords({ [OWN]: record }).open("DICE");
    assert.match(tab.notice, /cannot read/);
    await (await tab.run()).sees("КОСТИ");
    assert.equal(tab.reader.localStorage[OWN], record);
  });
}

async function returning() {
  const revive = (_key, value) =>
    value?.$bytes ? new Uint8Array(Buffer.from(value.$bytes, "base64")) : value;
  const { version, stores } = JSON.parse(gunzipSync(sample("samples/database-1.json.gz")), revive);
  const reader = new Reader();
  const request = reader.indexedDB.open(reader.name, version);
  request.onupgradeneeded = () => {
    for (const [title, records] of Object.entries(stores)) {
      const store = request.result.createObjectStore(title);
      for (const [key, value] of Object.entries(records)) store.put(value, key);
    }
  };
  await new Promise((resolve) => {
    request.onsuccess = resolve;
  });
  return reader.open("DICE");
}

test("every item, version and draft of database 1 opens", async () => {
  const tab = await returning();
  assert.equal(
    await tab.editorText(),
    '10 INPUT "ADD",A\n20 S = S + A: DATA SAVE DA F(900) S\n30 PRINT "SUM";S: GOTO 10\n',
  );
  assert.equal((await tab.items()).length, 3);
  const found = await tab.reachable();
  for (const word of ["SHARED", "OPENED", "FIRST", "ADD"]) assert.ok(found.includes(word));
  assert.equal(await (await tab.load("SLOW")).editorText(), "10 REM ЧЕРНОВИК");
  assert.match((await tab.load("LOOPS")).label, /mine.bas/);
  assert.deepEqual(Object.values(await tab.onDisk()), [asking("OPENED")]);
  await tab.disks.insert({ item: await tab.item("GIFT") });
  assert.match(tab.label, /from a shared link/);
  await (await tab.run()).sees("SHARED?");
});

test("a stored game of format 1 goes on, and its answers are taken back with the disk", async () => {
  const played = ["ADD? 1", "SUM 1", "ADD? 20", "SUM 21", "ADD? 300", "SUM 321"];
  const tab = await returning();
  assert.match(tab.caption, /as you left it/);
  assert.deepEqual(tab.rows, [...played, "ADD? 40"]);
  await (await (await tab.run()).answer("00")).sees("SUM 4321");
  for (const left of [6, 4, 2])
    assert.deepEqual((await tab.undo()).slice(0, -1), played.slice(0, left));
  await (await tab.atPrompt()).answer("DATA LOAD DA F(900) D", 'PRINT "ON DISK";D;"!"');
  await tab.sees("ON DISK 1 !");
});
