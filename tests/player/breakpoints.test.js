/** Breakpoints halt the published program, and outlast a reload, an undo and a replay. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { activity } from "../../plugins/diskpack/assets/player/model/status.js";
import { LAB, Reader } from "./reader.js";

const THROW = { program: "DICE", line: 40 };
const REPLAY = { program: "DICE", seed: "7", answers: ["1000000", "6", "0"] };

async function withBreakpoint(page = "DICE", reader = new Reader()) {
  const tab = await reader.open(page, { seed: "1" });
  tab.model.breakpoints.set(THROW, true);
  return tab;
}

const haltedAtThrow = async () => (await (await withBreakpoint()).run()).answer("6");
const place = ({ model: { halt } }) => halt && [halt.listed, halt.line];
const throws = (tab) => tab.rows.filter((row) => row.startsWith("ВЫПАЛО"));

function control(tab, name) {
  tab.model.machine.control(name);
  return tab.wait();
}

test("one set before Run halts there each time round, and the game is the same", async () => {
  const tab = await haltedAtThrow();
  const { text, variables, named } = tab.model.halt;
  assert.deepEqual([place(tab), throws(tab)], [["DICE", 40], []]);
  assert.deepEqual([text, variables, named], [LAB.DICE.split("\n")[3], [["N", "6"]], ["N"]]);
  assert.equal(place(await tab.run()), undefined);
  assert.match(activity(tab.model), /waiting for your input/);
  assert.deepEqual(place(await tab.answer("1000")), ["DICE", 40]);
  const plain = await (await new Reader().open("DICE", { seed: "1" })).run();
  assert.deepEqual((await tab.run()).rows, (await plain.answer("6", "1000")).rows);
  const recorded = ({ model, reader }) => model.machine.query("playthrough", reader.image, "DICE");
  assert.equal(await recorded(tab), await recorded(plain));
});

test("they can be set while Python loads or a game waits, and cleared again", async () => {
  const tab = await new Reader().open("DICE");
  const { breakpoints, machine } = tab.model;
  tab.model.run();
  breakpoints.set(THROW, true);
  await tab.wait();
  breakpoints.set({ program: "DICE", line: 30 }, true);
  assert.equal(machine.state, "input");
  assert.deepEqual(place(await tab.answer("6")), ["DICE", 30]);
  assert.deepEqual(place(await tab.run()), ["DICE", 40]);
  assert.deepEqual(place(await control(tab, "step")), ["DICE", 50]);
  breakpoints.clear();
  assert.equal(place(await (await tab.run()).answer("6")), undefined);
});

test("a halted game is stored, continued and undone", async () => {
  const tab = await (await haltedAtThrow()).load("DICE", { seed: "1" });
  assert.deepEqual([place(tab), tab.model.breakpoints.all], [undefined, [THROW]]);
  assert.equal(throws(await tab.run()).length, 1);
  const { rows } = tab;
  assert.deepEqual(place(await tab.answer("7")), ["DICE", 40]);
  assert.deepEqual([await tab.undo(), place(tab)], [rows, undefined]);
  assert.deepEqual(place(await tab.answer("8")), ["DICE", 40]);
});

test("answers typed ahead wait for Continue, and never reach the prompt", async () => {
  const tab = await (await (await withBreakpoint()).run()).answer("6\n40\n0");
  assert.deepEqual(place(tab), ["DICE", 40]);
  assert.deepEqual((await tab.run()).model.halt.variables, [["N", "40"]]);
  await (await tab.run()).sees("КОНЕЦ");
  assert.equal(tab.label, "");
});

test("a replay waits at one, Continue resumes it, and Step ends it", async () => {
  const tab = await (await withBreakpoint()).start(REPLAY);
  assert.deepEqual(place(tab), ["DICE", 40]);
  assert.match(tab.caption, /^The replay is halted/);
  assert.deepEqual((await tab.run()).model.halt.variables, [["N", "6"]]);
  await (await control(tab, "step")).run();
  assert.deepEqual([tab.model.machine.state, tab.caption, throws(tab).length], ["input", "", 2]);
});

test("they hold on the disk's other pages, but not in another tab or a new edition", async () => {
  const tab = await (await (await withBreakpoint()).load("MENU")).run();
  assert.deepEqual(place(await tab.answer("1", "6")), ["DICE", 40]);
  assert.deepEqual((await tab.reader.open("DICE")).model.breakpoints.all, []);
  tab.model.breakpoints.set({ program: "MENU", line: 20 }, true);
  tab.reader.publish({ ...LAB, DICE: `5 REM\n${LAB.DICE}` });
  assert.deepEqual((await tab.load()).model.breakpoints.all, [{ program: "MENU", line: 20 }]);
});

test("an edited program ignores them, but a replay of the published one does not", async () => {
  const tab = await (await haltedAtThrow()).edit(`5 REM\n${LAB.DICE}`);
  assert.equal(throws(await tab.answer("6")).length, 1);
  assert.ok(tab.model.breakpoints.isIgnored(THROW));
  assert.deepEqual(place(await tab.atPrompt()), [undefined, 20]);
  assert.deepEqual(place(await tab.start(REPLAY)), ["DICE", 40]);
});

for (const [which, typed] of [
  ["changed at the prompt", ["5 REM"]],
  ["of the same name in drive R", ["CLEAR", 'LOAD DC R "DICE"']],
]) {
  test(`a program ${which} is neither halted nor marked`, async () => {
    const reader = new Reader({ inR: { DICE: `5 REM\n${LAB.DICE}` } });
    const tab = await (await withBreakpoint("DICE", reader)).atPrompt();
    assert.equal(throws(await tab.answer(...typed, "RUN", "6")).length, 1);
    assert.deepEqual(place(await tab.atPrompt()), [undefined, 20]);
  });
}

test("where storage is refused they last for the page", async () => {
  const tab = await new Reader().open("DICE");
  tab.sessionStorage = undefined;
  await tab.load();
  tab.model.breakpoints.set(THROW, true);
  tab.model.breakpoints.recall();
  assert.deepEqual(place(await (await tab.run()).answer("6")), ["DICE", 40]);
});
