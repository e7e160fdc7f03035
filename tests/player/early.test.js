/** Answering the first question while Python is still on its way. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { withEcho } from "../../plugins/diskpack/assets/player/model/early.js";
import { Reader } from "./reader.js";

// It throws away any key that comes before its question, and takes its time to get there.
const GAME = `10 SELECT P9:PRINT INT(RND(1)*1E6)
20 KEYIN K$,20,20:SELECT P
30 INPUT "SAY",A$:N=N+1:PRINT "GOT";N;A$:DATA SAVE BA F(900)A$:GOTO 30
`;
const FIRST_LINE = { place: 85, text: "", cursor: 0, limit: 253, initial: "" };

function readerOf(source = GAME) {
  const reader = new Reader({ sources: { GAME: source } });
  reader.firstLine = JSON.stringify(FIRST_LINE);
  return reader;
}

/** A new tab in which Run has been pressed. Its `arrive` ends the download. */
async function loading(reader, address) {
  let finish;
  reader.download = new Promise((resolve) => {
    finish = resolve;
  });
  const tab = await reader.open("GAME", address);
  tab.model.run();
  await tab.model.inTurn(() => {});
  tab.arrive = () => [finish(), tab.wait(["input"])][1];
  return tab;
}

test("a reader who has typed gets the game on the screen, and answers it once", async () => {
  const tab = await loading(readerOf());
  tab.model.type("ab");
  assert.equal(tab.model.early.echo.line.text, "AB");
  tab.model.type("\ncd");
  assert.deepEqual([tab.model.early.echo.line.text, tab.model.early.echo.isEntered], ["AB", true]);
  await (await tab.arrive()).sees("SAY? CD");
  assert.equal(tab.model.machine.latest.seed, "0");
  assert.deepEqual(tab.rows.slice(1), ["SAY? AB", "GOT 1 AB", "SAY? CD"]);
  assert.equal(tab.model.early.echo, undefined);
  await tab.answer();
  assert.deepEqual((await tab.undo()).slice(1), ["SAY?"]);
});

test("a reader who has not typed gets a new seed", async () => {
  const tab = await loading(readerOf(GAME.replace("P9", "P")));
  assert.ok(tab.model.early.echo);
  assert.notEqual((await tab.arrive()).model.machine.latest.seed, "0");
});

test("an answer to the screen that was shown goes to no other game", async () => {
  const tab = await loading(readerOf(GAME.replace("P9", "P")));
  tab.model.type("A\n");
  tab.model.start("new");
  assert.deepEqual((await tab.arrive()).rows.slice(1), ["SAY?"]);
});

test("the build's screen is not live for a game that starts otherwise", async () => {
  const reader = readerOf(GAME.replace("P9", "P"));
  const seeded = await loading(reader, { seed: "5" });
  seeded.model.type("A");
  assert.equal(seeded.model.early.echo, undefined);
  assert.equal((await seeded.arrive()).model.machine.latest.seed, "5");
  await (await seeded.answer("WRITTEN")).close();

  const onChangedDisk = await loading(reader);
  assert.equal(onChangedDisk.model.early.echo, undefined);
  await onChangedDisk.arrive();
});

test("a stored game is live, and its echo is the machine's own", async () => {
  const keys = [..."aё$_ж1 ", "LEFT", "RIGHT", "BACKSPACE", "DELETE", "INSERT", "UP"];
  const reader = readerOf('10 DIM A$12:A$="OLD TEXT":PRINT TAB(70);:LINPUT A$');
  await (await (await (await reader.open("GAME")).run()).answer()).close();
  let random = 1;
  for (const last of ["RECALL", "LINE_ERASE", "LEFT", "RIGHT"]) {
    const tab = await loading(reader);
    for (let count = 0; count < 40; count++) {
      random = (random * 48271) % 2147483647;
      const key = count === 30 ? last : keys[random % keys.length];
      tab.model.machine.control(key.length > 1 ? "press" : "type", key);
    }
    const { echo } = tab.model.early;
    const { rows, cursor } = withEcho(echo.still, echo);
    await tab.arrive();
    const shown = () => tab.model.machine.latest;
    assert.deepEqual([shown().rows, shown().cursor], [rows, cursor]);
    await (await tab.answer()).close();
  }
});
