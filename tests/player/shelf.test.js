/** The reader's work is kept, in either drive and from any tab: only Delete removes it. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { driveRLabel, versionLabel } from "../../plugins/diskpack/assets/player/model/status.js";
import { diskWith, straySectorsOn } from "./python.js";
import { asking, linkTo, Reader, until } from "./reader.js";

// An answer is written to drive R, but 0 only reads what is there.
const LEDGER = `10 INPUT "NUMBER",A:IF A=0 THEN 30
20 DATA SAVE DA R(900) A
30 DATA LOAD DA R(900) B:PRINT HEX(03);"HOLDS";B:GOTO 10
`;

const open = (program = "DICE") => new Reader().open(program);
const names = async (tab, drive) => Object.keys(await tab.onDisk(drive));
const labels = async (tab) => (await tab.item()).versions.map(versionLabel);
const save = (tab, name, letter = "F") => tab.answer(`SAVE DC ${letter} "${name}"`);
const catalogue = async (tab, letter) =>
  (await tab.answer(`PRINT HEX(03):LIST DC ${letter}`)).screen;

for (const isOpened of [false, true]) {
  test(`two tabs each save a file, and the disk has both; opened: ${isOpened}`, async () => {
    const tab = await open();
    if (isOpened) await tab.choose("mine.bas", asking("OPENED"));
    await tab.atPrompt();
    const other = await (await tab.reader.open("DICE")).atPrompt();
    await save(tab, "FIRST");
    await until(async () => (await catalogue(other, "F")).includes("FIRST"));
    await save(other, "SECOND");
    assert.deepEqual((await names(await tab.load())).slice(-2), ["FIRST", "SECOND"]);
    assert.equal((await tab.items()).length, 1);
  });
}

test("two editors and a game leave each other's work alone", async () => {
  const tab = await open();
  const other = await tab.reader.open("ECHO");
  await other.turnDeaf().editorText();
  await tab.edit(asking("NEW DICE"));
  await other.edit(asking("NEW ECHO"));
  await until(async () => (await tab.onDisk()).ECHO === asking("NEW ECHO"));
  const disk = await (await save(await tab.atPrompt(), "LATER")).onDisk();
  assert.deepEqual([disk.DICE, disk.ECHO], [asking("NEW DICE"), asking("NEW ECHO")]);
  assert.deepEqual(["LATER" in disk, (await tab.items()).length], [true, 1]);
});

test("an edit that another tab overtakes stays on the shelf", async () => {
  const tab = await open();
  const other = await tab.reader.open("DICE");
  await other.editorText();
  await tab.draft("10 HALF DONE");
  await other.edit(asking("THEIRS"));
  await until(() => tab.editing.edit.text === asking("THEIRS"));
  assert.match(tab.editing.report.notices[0], /is on the shelf/);
  const item = await tab.item();
  await tab.disks.insert({ item, draft: item.drafts[0] });
  assert.equal(await tab.editorText(), "10 HALF DONE");
});

test("writes that conflict are both kept, and the reader is told", async () => {
  const tab = await (await open()).atPrompt();
  const other = await (await tab.reader.open("DICE")).turnDeaf().atPrompt();
  await save(tab, "FIRST");
  await save(other, "SECOND");
  assert.match(other.notice, /Both versions are kept/);
  await save(other, "THIRD");
  assert.deepEqual((await names(await other.load())).slice(-2), ["SECOND", "THIRD"]);
  assert.match(other.label, /^A conflict copy/);
  assert.deepEqual([(await names(tab)).at(-1), (await tab.items()).length], ["FIRST", 2]);
});

test("going back names every program, and putting back loses nothing newer", async () => {
  const tab = await (await open("ECHO")).edit(asking("OLD ECHO"));
  await (await tab.load("DICE")).edit(asking("OLD DICE"));
  await tab.disks.revert();
  assert.match(tab.notice, /ECHO, DICE stay on your shelf/);
  const item = await (await tab.edit(asking("NEWER"))).item();
  await tab.disks.insert({ item, version: item.versions[0] });
  assert.equal((await labels(tab)).at(-1), "An earlier version, restored");
  assert.equal((await tab.onDisk()).ECHO, asking("OLD ECHO"));
  assert.match(await tab.reachable(), /OLD DICE.*NEWER/s);
});

test("the versions of a save and its Undo have different labels and download names", async () => {
  const tab = await save(await (await open()).atPrompt(), "ONE");
  await tab.undo();
  assert.deepEqual(await labels(tab), ["Saved ONE", "Undid the changes to ONE"]);
  const item = await tab.item();
  const downloads = [{ item, version: item.versions[0] }, { item }].map((thing) =>
    tab.disks.downloadFromShelf(thing).then(({ name }) => name),
  );
  assert.deepEqual(await Promise.all(downloads), ["lab-version-1.dsk", "lab-changed.dsk"]);
});

test("growing edits fill neither the disk nor the storage", async () => {
  const tab = await open();
  for (let edit = 0; edit < 14; edit++) {
    const padding = Array.from(
      { length: 90 + 2 * edit },
      (_, n) => `${100 + n} REM${"X".repeat(240)}\n`,
    );
    await (await tab.edit(asking(`EDIT ${edit}`) + padding.join(""))).sees(`EDIT ${edit}?`);
  }
  assert.deepEqual(straySectorsOn(await tab.image()), []);
  assert.equal((await labels(tab)).length, 14);
  const sizes = Object.values(await tab.records("contents")).map(({ length }) => length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 14 * 4000);
});

test("writing without a break is one version, and spares the one before", async () => {
  const tab = await open();
  await tab.edit('10 FOR N=1 TO 3000:DATA SAVE DA F(900) N:PRINT N:NEXT N\n20 INPUT "DONE",A');
  assert.deepEqual(await labels(tab), ["Edited DICE", "Written by the machine"]);
  await (await tab.atPrompt()).answer("DATA SAVE DA F(900) 0");
  assert.equal((await labels(tab)).length, 3);
});

test("a program that wipes the disk leaves what it had saved on the shelf", async () => {
  const tab = await open();
  await tab.edit(`10 DATA SAVE DC OPEN F(5)"SCORES"\n20 SELECT P5:PRINT "WAIT":SELECT P0
30 SCRATCH DISK F LS=10,END=1000\n40 INPUT "DONE",A`);
  assert.match(
    (await labels(tab)).join("|"),
    /^Edited DICE\|Saved SCORES\|Removed MENU, .*SCORES$/,
  );
});

test("a game that is running goes with its item", async () => {
  const tab = await open();
  await tab.disks.open(new File(['10 PRINT "ON AND ON":GOTO 10'], "endless.bas"));
  await (await tab.sees("ON AND ON")).disks.remove({ item: await tab.item("endless.bas") });
  assert.deepEqual([tab.label, await tab.records("games")], ["", {}]);
  await (await tab.run()).sees("КОСТИ");
});

test("what is written to the blank disk in R is kept, resumed and undone", async () => {
  const tab = await (await open("ECHO")).edit(LEDGER);
  assert.equal(driveRLabel(tab.model.driveR), "A blank disk");
  await tab.answer("11", "22");
  assert.equal((await tab.undo())[0], "HOLDS 11");
  assert.equal((await tab.item("lab-R.dsk")).versions.length, 3);
  assert.equal((await tab.answer("0")).rows[0], "HOLDS 11");
  await (await tab.load()).start("new");
  assert.match(driveRLabel(tab.model.driveR), /^Your disk from drive R/);
  assert.equal((await tab.answer("0")).rows[0], "HOLDS 11");
});

for (const sectors of [1001, 2000]) {
  test(`a disk of ${sectors} sectors goes into R while the machine is on, and stays`, async () => {
    const tab = await (await open("ECHO")).atPrompt();
    const image = new Uint8Array(sectors * 256);
    image.set(diskWith({ MINE: "10 END" }));
    const { driveR } = tab.model;
    await save(await tab.choose("mine.dsk", image, driveR), "ADDED", "R");
    assert.deepEqual(await names(tab, driveR), ["MINE", "ADDED"]);
    assert.ok(!(await names(tab)).includes("ADDED"));
    await tab.disks.insert({ item: driveR.own }, driveR);
    assert.deepEqual(await names(await save(await tab.settle(), "OTHER", "R"), driveR), ["OTHER"]);

    await tab.disks.insert({ item: await tab.item("mine.dsk") }, driveR);
    assert.equal((await tab.load()).notice, "");
    assert.match(await catalogue(await tab.atPrompt(), "R"), /MINE.*ADDED/s);
  });
}

test("drive R refuses a source", async () => {
  const tab = await open();
  await tab.choose("mine.bas", "10 END\n", tab.model.driveR);
  assert.match(tab.notice, /drive R takes only a disk image/);
  assert.deepEqual(await tab.items(), []);
});

test("two tabs write to one disk in drive R", async () => {
  const tab = await (await new Reader({ inR: { GUEST: "10 END" } }).open("ECHO")).atPrompt();
  assert.equal(driveRLabel(tab.model.driveR), "data, as published");
  const other = await (await tab.reader.open("DICE")).atPrompt();
  await save(tab, "FIRST", "R");
  await until(async () => (await catalogue(other, "R")).includes("FIRST"));
  await save(other, "SECOND", "R");
  assert.deepEqual(await names(other, other.model.driveR), ["GUEST", "FIRST", "SECOND"]);
  assert.deepEqual(
    (await tab.items()).map(({ id }) => id),
    ["own:data"],
  );
});

for (const first of ["F", "R"]) {
  test(`one disk in both drives stays one, when it was in ${first} first`, async () => {
    const tab = await open();
    const [early, late] = first === "F" ? tab.model.drives : tab.model.drives.toReversed();
    await tab.choose("one.dsk", diskWith({ MINE: asking("MINE") }), early);
    await tab.disks.insert({ item: await tab.item("one.dsk") }, late);
    await (await tab.atPrompt()).answer('SAVE DC F "A":SAVE DC R "B"');
    await save(await (await tab.load()).atPrompt(), "C", "R");
    await save(tab, "UNDONE", "R");
    await tab.undo();
    const { driveR } = tab.model;
    assert.deepEqual(await names(await tab.settle(), driveR), ["MINE", "A", "B", "C"]);
    assert.deepEqual([(await tab.items()).length, tab.notice], [1, ""]);

    await tab.disks.insert({ item: driveR.own }, driveR);
    await save(await tab.settle(), "APART", "R");
    assert.deepEqual(await names(tab, driveR), ["APART"]);
    assert.deepEqual(await names(tab), ["MINE", "A", "B", "C"]);
  });
}

/** Each gives the word that must stay within reach, if there is one. */
const ACTS = {
  // Both keep the remarks that the editor holds, since to type over a draft is to delete it.
  async edit(tab, word) {
    const remarks = (await tab.editorText()).match(/^9\d+ REM.*\n?/gm) ?? [];
    await tab.edit(asking(word) + remarks.join(""));
    return word;
  },
  async draft(tab, word) {
    await tab.draft(`${await tab.editorText()}\n9${word.slice(1)} REM ${word}\n`);
    return word;
  },
  save: async (tab, word) => save(await tab.atPrompt(), word).then(() => word),
  open: (tab, word) => tab.choose(`${word}.bas`, asking(word)).then(() => word),
  link: (tab, word) => tab.disks.followLink(linkTo(asking(word), word)).then(() => word),
  revert: (tab) => tab.disks.revert(),
  async putBack(tab, _word, pick) {
    const item = pick(await tab.items());
    if (item?.versions.length) await tab.disks.insert({ item, version: pick(item.versions) });
  },
  // What was under way may be lost, but nothing else.
  async reloadHalfWay(tab) {
    const opening = tab.disks.open(new File([asking("LATE")], "late.bas"));
    await Promise.all([tab.close(), opening]);
    await tab.load();
  },
};

for (const seed of [1, 2, 3]) {
  test(`two tabs act in the order of seed ${seed}, and all that was not deleted is there`, async () => {
    let state = seed;
    const pick = (choices) => {
      state = (state * 48_271) % 2_147_483_647;
      return choices[(state >> 4) % choices.length];
    };
    const wordsIn = (text) => new Set(text.match(/W\d{3}/g));
    const first = await open();
    const tabs = [first, await first.reader.open(pick(["DICE", "ECHO"]))];
    const kept = new Set([await ACTS.edit(first, "W000")]);
    for (let number = 1; number <= 24; number++) {
      const tab = pick(tabs);
      if (number === 12) {
        const item = pick(await tab.items());
        for (const word of wordsIn(await tab.reachable([item]))) kept.delete(word);
        await tab.disks.remove({ item });
      } else {
        const act = pick([...Object.values(ACTS), ACTS.save]);
        kept.add(await act(tab, `W${String(number).padStart(3, "0")}`, pick));
      }
      for (const each of tabs) {
        await each.settle();
        each.model.catchUp();
        await each.settle();
      }
    }
    kept.delete(undefined);
    assert.ok(kept.size > 5);
    const found = wordsIn(await (await first.load()).reachable());
    assert.deepEqual(
      [...kept].filter((word) => !found.has(word)),
      [],
    );
  });
}
