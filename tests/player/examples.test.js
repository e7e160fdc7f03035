/** Live examples: their runs in the one worker, and the edits that are kept. */

import assert from "node:assert/strict";
import { afterEach, test } from "node:test";
import { Edits, Store } from "../../plugins/diskpack/assets/example/edits.js";
import { Example } from "../../plugins/diskpack/assets/example/model.js";
import { Connection } from "../../plugins/diskpack/assets/player/engine/connection.js";
import { Machine } from "../../plugins/diskpack/assets/player/engine/machine.js";
import { diskWith } from "./python.js";
import { FakeStorage, startWorker, until } from "./reader.js";

const BLANK = { image: new Uint8Array() };
const [ONE, TWO, THREE] = ["ONE", "TWO", "THREE"].map(
  (word) => `10 REM ${word}\n20 PRINT "${word}"`,
);
const SQUARES = "10 INPUT N:PRINT N*N";
const SCORE = `10 DATA LOAD DC OPEN F"SCORE":DATA LOAD DC S
20 S=S+1:PRINT "SCORE";S
30 DBACKSPACE BEG:DATA SAVE DC S`;

const opened = [];
afterEach(() => {
  for (const example of opened.splice(0)) example.machine.stop();
});

/** A page's examples, each given by its source or by more of its facts. */
function open(examples, options = {}) {
  const { storage = new FakeStorage(), store = new Store(() => storage), path = "/a/" } = options;
  const { connection = new Connection(startWorker, setImmediate) } = options;
  const { disks = async () => ({ F: BLANK, R: BLANK }) } = options;
  const originals = examples.map((each) => ({
    ...{ title: "", disk: "", seed: "1" },
    ...(typeof each === "string" ? { source: each } : each),
  }));
  const edits = new Edits(store, path, originals);
  return originals.map((_, place) => {
    const view = { changed() {}, progress() {}, frame() {} };
    const example = new Example(edits, place, { connection, manifestUrl: "", disks }, view);
    view.state = (_state, error) => Object.assign(example, { failure: error?.message });
    view.refused = () => Object.assign(example, { wasRefused: true });
    opened.push(example);
    return example;
  });
}

const screen = ({ machine }) => machine.latest?.rows.join("\n").trim() ?? "";
const texts = (examples) => examples.map(({ text }) => text);
const asides = (examples) => examples.map(({ aside }) => texts(aside));

async function settled(example) {
  const { machine } = example;
  await until(
    () => !["loading", "running"].includes(machine.state),
    () => screen(example),
  );
  return screen(example);
}

function run(example) {
  example.run();
  return settled(example);
}

function answer(example, line) {
  example.machine.control("type", `${line}\n`);
  return settled(example);
}

test("the first run has the page's seed, as has the first after Reset", async () => {
  const [example] = open([{ source: "10 PRINT RND(1)", seed: "7" }]);
  const first = await run(example);
  assert.equal(example.machine.latest.seed, "7");
  assert.notEqual(await run(example), first);
  example.reset();
  assert.equal(example.machine.state, "idle");
  assert.equal(await run(example), first);
});

test("a run that was overtaken or could not load does not use up the page's seed", async () => {
  let isReachable = false;
  const disks = async () => (isReachable ? { F: BLANK, R: BLANK } : Promise.reject(Error("gone")));
  const [example] = open([ONE], { disks });
  await run(example);
  assert.deepEqual([example.machine.state, example.failure], ["failed", "gone"]);
  isReachable = true;
  example.run();
  await run(example);
  assert.equal(example.machine.latest.seed, "1");
});

test("endless loops hold up neither another example nor the player, and can be stopped", async () => {
  const connection = new Connection(startWorker, setImmediate);
  const loops = ["10 GOTO 10", '10 PRINT "X":GOTO 10', "10 KEYIN A$,10,10:GOTO 10"];
  const [squares, ...looping] = open([SQUARES, ...loops], { connection });
  const player = {
    machine: new Machine(connection, "", { state() {}, progress() {}, frame() {} }),
  };
  const disks = { F: { image: diskWith({ GAME: "10 INPUT N:PRINT -N" }) }, R: BLANK };
  player.machine.start(async () => ({ disks, program: "GAME", speed: 0 }));
  for (const example of looping) example.run();
  await run(squares);
  assert.match(await answer(squares, "12"), /144/);
  assert.match(await answer(player, "5"), /-5/);
  for (const example of looping) {
    assert.notEqual(example.machine.state, "ready");
    example.stop();
    await until(() => example.machine.state === "ready");
  }
});

test("a machine that is stopped is freed", async () => {
  const connection = new Connection(startWorker, setImmediate);
  const [example] = open([SQUARES], { connection });
  await run(example);
  assert.ok(await connection.request("keep", example.machine.slot));
  example.reset();
  assert.equal(await connection.request("keep", example.machine.slot), undefined);
});

test("Run starts from a fresh disk, and RUN at the prompt from the one that was written", async () => {
  const create = '1 DATA SAVE DC OPEN F(5)"SCORE":DATA SAVE DC 0:DATA SAVE DC END';
  const [example] = open([`${create}\n${SCORE}`]);
  assert.match(await run(example), /SCORE 1/);
  assert.match(await answer(example, "RUN 10"), /SCORE 2/);
  assert.match(await run(example), /^SCORE 1\s+:$/);
});

test("faults are found as the reader types, and keep the example from running", async () => {
  const [example] = open([ONE]);
  example.type("10 PRINT 1\n20 PRINT (");
  await until(() => example.faults.length);
  assert.equal(example.faults[0].row, 2);
  assert.deepEqual(example.colours.get("10 PRINT 1")[2], ["keyword", "PRINT"]);
  await run(example);
  assert.deepEqual([example.machine.state, example.wasRefused], ["idle", true]);
  example.type("10 PRINT 1\n20 PRINT (2)");
  assert.deepEqual(example.faults, []);
  assert.match(await run(example), /1\s+2/);
});

test("an edit follows its example when the page is reordered, and stays on its page", () => {
  const storage = new FakeStorage();
  open([ONE, TWO], { storage })[0].type("10 END");
  assert.deepEqual(texts(open([THREE, TWO, ONE], { storage })), [THREE, TWO, "10 END"]);
  assert.deepEqual(texts(open([ONE], { storage, path: "/a/index.html" })), ["10 END"]);
  const elsewhere = open([ONE], { storage, path: "/a/b/" });
  assert.deepEqual([texts(elsewhere), asides(elsewhere)], [[ONE], [[]]]);
});

test("the edit of an example that has changed is offered beside the one most like it", () => {
  const storage = new FakeStorage();
  const [edited, changed] = [`${TWO}\n30 END`, `${TWO};`];
  open([ONE, TWO], { storage })[1].type(edited);
  const page = open([ONE, changed], { storage });
  assert.deepEqual(texts(page), [ONE, changed]);
  assert.deepEqual(asides(page), [[], [edited]]);
  page[1].type("10 STOP");
  page[1].adopt(page[1].aside[0]);
  const later = open([ONE, changed], { storage });
  assert.deepEqual([later[1].text, asides(later)], [edited, [[], ["10 STOP"]]]);
  later[1].discard(later[1].aside[0]);
  assert.equal(Object.keys(storage).length, 1);
});

test("examples with the same code do not get each other's edits", () => {
  const storage = new FakeStorage();
  const [a, b] = ["A", "B"].map((title) => ({ source: ONE, title }));
  const page = open([a, b, TWO, TWO], { storage });
  page[0].type("10 END");
  page[3].type("10 STOP");
  assert.deepEqual(texts(open([TWO, b, a, TWO], { storage })), [TWO, ONE, "10 END", "10 STOP"]);
  const longer = open([TWO, TWO, TWO, a, b], { storage });
  assert.deepEqual(texts(longer), [TWO, TWO, TWO, "10 END", ONE]);
  assert.deepEqual(asides(longer).flat(), ["10 STOP"]);
});

test("a second tab follows the first, and neither overwrites an edit that it has not seen", () => {
  const storage = new FakeStorage();
  const [[first], [second]] = [open([ONE], { storage }), open([ONE], { storage })];
  first.type("10 A=1");
  second.catchUp();
  second.type(`${second.text}2`);
  first.type("10 A=13");
  second.catchUp();
  assert.deepEqual([second.text, asides([second])], ["10 A=13", [["10 A=12"]]]);
  second.reset();
  first.catchUp();
  assert.deepEqual([first.text, asides([first])], [ONE, [["10 A=12"]]]);
});

test("Reset removes the edit, and can be undone", () => {
  const storage = new FakeStorage();
  const [example] = open([ONE], { storage });
  example.type("10 END");
  example.reset();
  example.reset();
  assert.deepEqual([example.text, example.beforeReset, Object.keys(storage)], [ONE, "10 END", []]);
});

test("an edit that cannot be stored lasts for the visit, and does not cost the one before", () => {
  const storage = new FakeStorage();
  const store = new Store(() => storage);
  const [example] = open([ONE], { store });
  example.type("10 A=1");
  Object.defineProperty(storage, "setItem", { configurable: true, value: () => assert.fail() });
  example.type("10 A=2");
  assert.ok(example.isUnsaved);
  assert.deepEqual(texts(open([ONE], { store })), ["10 A=2"]);
  assert.deepEqual(texts(open([ONE], { storage })), ["10 A=1"]);
  delete storage.setItem;
  example.type("10 A=3");
  assert.deepEqual([example.isUnsaved, Object.keys(storage).length], [false, 1]);
});

test("a stored edit of format 1 opens, and a damaged record is left alone", () => {
  const storage = Object.assign(new FakeStorage(), {
    "diskpack:edit:/a/#1":
      '{"format":1,"example":"18xdzl6neb5kp","title":"","text":"10 END","time":1}',
    "diskpack:edit:/a/#2": "{",
    "diskpack:edit:/a/#3": "null",
  });
  const page = open([SQUARES], { storage });
  assert.deepEqual([texts(page), asides(page)], [["10 END"], [[]]]);
});
