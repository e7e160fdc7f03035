/** A game outlasts a reload, and its answers can be taken back. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { caption } from "../../plugins/diskpack/assets/player/model/status.js";
import { asking, LAB, Reader, until } from "./reader.js";

const FIRST_SCREEN = ["КОСТИ", "СКОЛЬКО ГРАНЕЙ?"];
const REPLAY = { program: "DICE", seed: "7", answers: ["1000000", "0"] };
const SECOND_EDITION = { ...LAB, DICE: `5 PRINT "SECOND EDITION"\n${LAB.DICE}` };

const playing = async (program, address) => (await new Reader().open(program, address)).run();

test("another seed and Restart are new games, and Undo brings the old one back", async () => {
  const tab = await (await playing("DICE", { seed: "1" })).answer("6", "66");
  const { rows } = tab;
  assert.deepEqual((await (await tab.load("DICE", { seed: "2" })).run()).rows, FIRST_SCREEN);
  await tab.load("DICE", { seed: "1" });
  assert.match(tab.caption, /as you left it/);
  assert.deepEqual((await tab.start("new")).rows, FIRST_SCREEN);
  assert.deepEqual(await tab.undo(), rows);
  await (await tab.start(REPLAY)).sees("КОНЕЦ");
  assert.deepEqual(await tab.undo(), rows);
});

for (const [how, options] of [
  ["Run", { wish: "continue", sees: "SECOND EDITION" }],
  ["the strip's button", { wish: "old game", sees: "ВЫПАЛО" }],
]) {
  test(`a game whose program was published anew says so, and ${how} loses nothing`, async () => {
    const tab = await (await playing("DICE")).answer("6");
    const { rows } = tab;
    tab.reader.publish(SECOND_EDITION);
    await tab.load();
    assert.match(tab.caption, /^DICE has changed since your last game/);
    assert.deepEqual([tab.model.still, caption(tab.model).action], [undefined, "old-game"]);
    assert.equal(await tab.editorText(), SECOND_EDITION.DICE);
    await (await tab.start(options.wish)).sees(options.sees);
    assert.deepEqual(options.wish === "continue" ? await tab.undo() : tab.rows, rows);
    assert.match(tab.label, /different version of DICE/);
    assert.equal(tab.model.runsPublished("DICE"), false);
  });
}

test("a game goes on when only another program has changed, or when it is the reader's own", async () => {
  const tab = await (await playing("ECHO")).answer("ONE");
  tab.reader.publish(SECOND_EDITION);
  assert.match((await tab.load()).caption, /as you left it/);
  await (await (await tab.run()).answer("TWO")).sees("GOT 2 TWO");
  assert.equal(tab.label, "");
  await (await tab.edit(asking("MINE"))).answer("1");
  assert.match((await tab.load()).caption, /as you left it/);
});

test("a game whose program was edited on another page says so too", async () => {
  const tab = await (await playing("DICE")).answer("6");
  await (await (await (await tab.load("MENU")).run()).answer("1")).edit(asking("MINE"));
  assert.match((await tab.load("DICE")).caption, /^DICE has changed/);
  await (await tab.run()).sees("MINE?");
});

for (const part of ["format", "snapshot"]) {
  test(`a game with a bad ${part} says so, and offers a new one`, async () => {
    const tab = await (await playing("ECHO")).answer("ONE");
    await tab.close();
    const key = "own:lab/ECHO?";
    const record = (await tab.records("games"))[key];
    const now = { ...record.now, snapshot: record.now.snapshot.slice(0, 99) };
    const damaged = { ...record, ...(part === "format" ? { format: 99 } : { now }) };
    await tab.database.transact(["games"], (transaction) => transaction.put("games", key, damaged));
    await tab.load();
    if (part === "snapshot") await tab.model.start("continue");
    assert.match(tab.caption, /cannot be restored/);
    assert.equal(caption(tab.model).action, "new-game");
    await (await (await tab.start("new")).answer("TWO")).sees("GOT 1 TWO");
    assert.equal(tab.caption, "");
  });
}

test("a hundred pasted answers are taken back one by one", async () => {
  const tab = await playing("ECHO");
  await tab.answer(Array.from({ length: 102 }, (_, at) => `A${at + 1}`).join("\n"));
  assert.deepEqual((await tab.undo()).slice(-2), ["GOT 101 A101", "SAY?"]);
  for (let clicks = 99; clicks--; ) tab.model.start("undo");
  assert.deepEqual((await tab.wait()).rows.slice(-2), ["GOT 2 A2", "SAY?"]);
});

for (const [loop, state] of [
  ["3", "key"],
  ["4", "running"],
]) {
  test(`a key that KEYIN reads is an answer, in loop ${loop}`, async () => {
    const tab = await playing("LOOPS");
    tab.model.type(`${loop}\n`);
    await tab.sees("LOOPING");
    tab.model.type("Q");
    await tab.sees("KEY Q");
    tab.model.start("undo");
    await (await tab.sees("LOOPING")).wait([state]);
    assert.doesNotMatch(tab.screen, /KEY Q/);
    tab.model.type("Z");
    await tab.sees("KEY Z");
  });
}

test("Undo takes the disk back", async () => {
  const tab = await (await playing("DEVICES")).answer("3");
  assert.notDeepEqual(await tab.image(), tab.reader.image);
  await tab.undo();
  assert.deepEqual(await tab.image(), tab.reader.image);
});

test("Undo leaves what was saved elsewhere", async () => {
  const tab = await (await playing("ECHO")).answer("ONE");
  await (await (await tab.load("DEVICES")).run()).answer("3");
  assert.equal((await (await tab.load("ECHO")).undo()).at(-1), "SAY?");
  assert.match(tab.caption, /left the disk unchanged/);
  await (await (await (await tab.load("DEVICES")).run()).answer("4")).sees("LOADED 1234");
  assert.match(tab.label, /not the published/);
});

test("of two tabs on one game, the one played last is stored whole", async () => {
  const first = await (await playing("ECHO")).answer("BOTH");
  const second = await (await first.reader.open("ECHO")).run();
  await (await second.answer("SECOND", "AGAIN")).sees("GOT 3 AGAIN");
  await first.answer("FIRST");
  await second.close();
  assert.match((await first.load()).screen, /GOT 2 FIRST/);
  assert.deepEqual((await first.undo()).slice(-2), ["GOT 1 BOTH", "SAY?"]);
  assert.deepEqual((await first.undo()).slice(1), ["SAY?"]);
});

for (const isReloaded of [false, true]) {
  test(`one Continue ends a halt and keeps new values; reloaded: ${isReloaded}`, async () => {
    const tab = await (await playing("ECHO")).answer("ONE");
    const { rows } = tab;
    await (await tab.atPrompt()).answer("LIST", "N=40");
    if (isReloaded) await tab.load();
    assert.deepEqual((await tab.run()).rows, rows);
    await (await tab.answer("TWO")).sees("GOT 41 TWO");
  });
}

test("typing at a halted game that was stored goes to its prompt", async () => {
  const tab = await (await (await playing("ECHO")).answer("ONE")).atPrompt();
  await (await (await tab.load()).answer('PRINT "N IS";N')).sees("N IS 1");
});

test("Run after the end or an error is a new game", async () => {
  const tab = await (await playing("DICE")).answer("0");
  assert.deepEqual((await tab.run()).rows, FIRST_SCREEN);
  tab.model.machine.control("press", 1); // it has no such key
  await (await tab.sees("ERR")).wait(["ready"]);
  assert.deepEqual((await tab.run()).rows, FIRST_SCREEN);
});

test("Run runs a program that was loaded at the prompt", async () => {
  const tab = await (await (await playing("DICE")).atPrompt()).answer("CLEAR", 'LOAD DC F "SLOW"');
  await (await tab.run()).sees("LAPS?");
});

test("Undo after taking over a replay takes back the replay's last answer", async () => {
  const tab = await (await playing("ECHO")).answer("OLDER GAME");
  tab.model.start({ program: "ECHO", seed: "1", answers: ["A", "B", "THIRD"] });
  await tab.sees("SAY? T");
  tab.model.run();
  await tab.wait();
  await until(() => tab.rows.at(-1) === "SAY?");
  assert.deepEqual((await tab.undo()).slice(-2), ["GOT 1 A", "SAY?"]);
  assert.deepEqual((await tab.undo()).slice(1), ["SAY?"]);
  assert.deepEqual((await tab.undo()).slice(-2), ["GOT 1 OLDER GAME", "SAY?"]);
});

test("with a file opened, a replay runs the published program", async () => {
  const tab = await (await new Reader().open("DICE")).choose("mine.bas", asking("MINE"));
  await (await tab.start({ ...REPLAY, answers: ["0"] })).sees("КОНЕЦ");
  assert.match(tab.caption, /uses the published disk/);
  assert.deepEqual(await tab.undo(), ["MINE?"]);
});
