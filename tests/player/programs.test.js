/** The program in hand: Edit, Share and the strip all follow what runs. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { diskWith } from "./python.js";
import { asking, LAB, linkTo, Reader, until } from "./reader.js";

// Made by release 0.1. It must open in every later one.
const FIRST_LINK =
  "#iskra=1.q1bKS8xNVbJScvF0dlXSUSrOLy1KBvENDRQ8_QJCQxRilNw8g4JDFNz8g3wdQ2KUdBxj8kAKU1NTgMrMlWoB";
const MINE = asking("MINE");

const open = (program = "DICE", address = undefined) => new Reader().open(program, address);
const following = (source) => open("DICE", { fragment: linkTo(source) });

async function inHand(tab) {
  const [text, { name, source }] = [await tab.editorText(), await tab.share()];
  assert.deepEqual([tab.editing.edit.name, text], [name, source]);
  return [name, source];
}

test("Edit and Share follow the program that the menu loaded", async () => {
  const tab = await (await (await open("MENU")).run()).answer("1");
  assert.deepEqual(await inHand(tab), ["DICE", LAB.DICE]);
  assert.match(tab.caption, /Now playing: DICE/);
  await (await tab.edit(MINE)).sees("MINE?");
  const disk = await tab.onDisk();
  assert.deepEqual([disk.DICE, disk.MENU.includes("МЕНЮ")], [MINE, true]);
});

test("after Edit, a way back, Run and Undo, the strip and Share follow what runs", async () => {
  const tab = await (await open()).edit(MINE);
  await tab.disks.revert();
  await (await tab.run()).sees("КОСТИ");
  assert.deepEqual([tab.label, await inHand(tab)], ["", ["DICE", LAB.DICE]]);
  assert.deepEqual(await tab.undo(), ["MINE?"]);
  assert.match(tab.label, /different version of DICE/);
  assert.deepEqual(await inHand(tab), ["DICE", MINE]);
});

test("Share gives the same link after a reload, before Continue", async () => {
  const tab = await (await (await open()).atPrompt()).answer('5 PRINT "TYPED"');
  const before = await tab.share();
  assert.match(before.source, /^5 PRINT "TYPED"\n10 PRINT "КОСТИ"/);
  assert.equal(before.seed, tab.model.machine.latest.seed);
  assert.deepEqual(await (await tab.load()).share(), before);
  assert.match(tab.label, /Changed at the prompt/);
  await tab.load("DICE", { fragment: linkTo(before.source) });
  await (await tab.run()).sees("TYPED");
});

test("Edit and Share agree on lines typed at the prompt, and on a new program", async () => {
  const tab = await (await open()).atPrompt();
  await tab.editorText();
  await tab.answer("5 REM ONE");
  assert.match((await inHand(tab)).join(), /^DICE,5 REM ONE\n10 PRINT/);
  await tab.draft("5 REM NOT RUN\n");
  assert.deepEqual(await inHand(tab), ["DICE", "5 REM NOT RUN\n"]);
  await tab.answer("CLEAR", '10 INPUT "NEW",A');
  assert.deepEqual(await inHand(tab), ["PROGRAM", '10 INPUT "NEW",A\n']);
  assert.match(await tab.reachable(), /NOT RUN/);

  await tab.editing.run();
  const disk = await (await (await tab.wait()).sees("NEW?")).onDisk();
  assert.deepEqual([disk.PROGRAM, disk.DICE.includes("КОСТИ")], ['10 INPUT "NEW",A\n', true]);
});

test("a program saved at the prompt is what Edit and Share take", async () => {
  const tab = await (await (await open()).edit(MINE)).atPrompt();
  await tab.answer('5 PRINT "TYPED"', 'SCRATCH F "DICE"', 'SAVE DC F ("DICE") "DICE"');
  assert.deepEqual(await inHand(tab), ["DICE", `5 PRINT "TYPED"\n${MINE}`]);
  assert.deepEqual(await inHand(await tab.load()), ["DICE", `5 PRINT "TYPED"\n${MINE}`]);
});

test("an edit on a side with no catalogue leaves its other programs", async () => {
  const sources = { ONE: asking("ONE"), TWO: asking("TWO") };
  const tab = await new Reader({ sources, image: diskWith(sources, false) }).open("ONE");
  const longer = MINE + [30, 40, 50].map((line) => `${line} REM${"X".repeat(200)}\n`).join("");
  for (const text of [MINE, longer]) {
    await (await tab.edit(text)).sees("MINE?");
    assert.deepEqual(await tab.onDisk(), { ONE: text, TWO: sources.TWO });
  }
});

test("an edit that was never run is kept, and a download says that it lacks it", async () => {
  const tab = await (await (await open()).draft("10 HALF DONE")).load();
  assert.match(tab.label, /has not been run/);
  assert.equal(await tab.editorText(), "10 HALF DONE");
  assert.match((await tab.onDisk()).DICE, /КОСТИ/);
  assert.match(tab.notice, /Your edit of DICE has not been run/);
  assert.equal(await tab.reachable(), "10 HALF DONE");
});

test("an edit outlasts a reload and a new edition, and there is a way back and forth", async () => {
  const tab = await (await open()).edit(MINE);
  assert.equal(await (await tab.load()).editorText(), MINE);
  assert.equal(tab.label, "Your changed copy: not the published disk.");
  tab.reader.publish({ ...LAB, DICE: asking("SECOND EDITION") });
  assert.match((await tab.load()).label, /A new version has been published/);
  await (await tab.run()).sees("MINE?");
  await tab.disks.revert();
  assert.equal(tab.label, "");
  await (await tab.run()).sees("SECOND EDITION?");
  const item = await tab.item();
  await tab.disks.insert({ item, version: item.versions[0] });
  await (await tab.run()).sees("MINE?");
});

for (const [text, words] of [
  [Array.from({ length: 1100 }, (_, n) => `${n} REM${"X".repeat(240)}`).join("\n"), /disk is full/],
  ["10 END\nPRINT 1", /begin with its number/],
]) {
  test(`a text that is refused ends no game, and ${words} goes with its cause`, async () => {
    const tab = await (await (await open("ECHO")).run()).edit(text);
    assert.match(JSON.stringify(tab.editing.report), words);
    await (await tab.answer("STILL")).sees("GOT 1 STILL");
    await tab.draft(MINE);
    await until(() => !words.test(JSON.stringify(tab.editing.report)));
  });
}

test("Share names a fault that the link's reader will meet", async () => {
  const tab = await open();
  for (const line of ["20 PRINT (", "20 GOTO 99"]) {
    assert.match(
      (await (await tab.draft(`10 PRINT\n${line}`)).editing.toShare()).fault,
      /^Line 20/,
    );
  }
  assert.equal((await (await tab.draft("10 PRINT")).editing.toShare()).fault, undefined);
});

test("a line with no number is named by its text", async () => {
  const { fault } = await (await (await open()).draft("10 END\nPRINT 1")).editing.toShare();
  assert.match(fault, /^The line that begins “PRINT 1”/);
});

test("the first format of link still opens", async () => {
  await (await (await open("DICE", { fragment: FIRST_LINK })).run()).sees("FIRST FORMAT");
});

test("each link keeps its own edits, under a true label", async () => {
  const [first, second] = [linkTo(asking("FIRST")), linkTo(asking("SECOND"))];
  const tab = await (await open("DICE", { fragment: first })).run();
  assert.match(tab.label, /from a shared link/);
  await tab.edit(asking("MENDED"));
  await (await (await tab.load("DICE", { fragment: second })).run()).sees("SECOND?");
  await (await (await tab.load("DICE", { fragment: first })).run()).sees("MENDED?");
  assert.match(tab.label, /^Your changed copy of the shared program DICE/);
  const [item] = (await tab.items()).filter(({ versions }) => versions.length === 2);
  await tab.disks.insert({ item, version: item.versions[0] });
  await (await tab.run()).sees("FIRST?");
  assert.match(tab.label, /from a shared link/);
});

test("a shared program with faults opens in the editor, and once mended is the reader's", async () => {
  const tab = await following("10 END\n20 PRINT (");
  await tab.model.start("continue");
  assert.deepEqual([tab.editing.isOpen, tab.editing.report.faults[0].row], [true, 2]);
  await (await tab.edit(asking("MENDED"))).sees("MENDED?");
  assert.match(tab.label, /not as it was sent/);
  assert.match(await tab.reachable(), /20 PRINT \(/);
});

test("a link leaves the reader's own changes alone", async () => {
  const tab = await (await open()).edit(MINE);
  await tab.disks.followLink(linkTo(asking("THEIRS")));
  await (await tab.run()).sees("THEIRS?");
  assert.ok(tab.model.hasOwnChanges);
  await tab.disks.revert();
  await (await tab.run()).sees("MINE?");
});

for (const [fragment, words] of [
  [linkTo('10 PRINT "CUT OFF BY A MAILER"').slice(0, -12), /cut short/],
  ["#iskra=1.!!", /damaged/],
  [linkTo(null), /damaged/],
  [linkTo("10 END", "DICE", "soon"), /damaged/],
  ["#iskra=2.AAAA", /newer version of the player/],
  [linkTo(" ".repeat(20_000_000)), /too long/],
]) {
  test(`the bad link ${fragment.slice(0, 40)} is explained, and the published disk plays`, async () => {
    const tab = await open("DICE", { fragment });
    assert.match(tab.notice, words);
    await (await tab.run()).sees("КОСТИ");
  });
}

test("a short image and a lone program are known by their content", async () => {
  const image = diskWith({ FOUND: asking("FROM THE ATTIC") });
  const tab = await open();
  await (await tab.choose("lone.bin", image.slice(20 * 256, 23 * 256))).sees("FROM THE ATTIC?");
  await (await tab.choose("short.bin", image.slice(0, 20_480))).sees("FROM THE ATTIC?");
  assert.match(tab.notice, /^short.bin: the image is cut short/);
});

test("a file that cannot be opened is refused, and the game goes on", async () => {
  const tab = await (await open("ECHO")).run();
  for (const [name, size, words] of [
    ["both.dsk", 2 * 256_256, "two sides"],
    ["cat.png", 10, ".dsk or a .bas"],
    ["big.dsk", 2 ** 21, "larger"],
  ]) {
    await tab.choose(name, new Uint8Array(size));
    assert.match(tab.notice, new RegExp(`^${name} was not opened.*${words}`));
  }
  await (await tab.answer("STILL")).sees("GOT 1 STILL");
});

test("opening a faulty source leaves the disk that was opened before it", async () => {
  const tab = await (await open()).choose("good.bas", asking("GOOD"));
  await tab.choose("bad.bas", "10 PRINT (");
  assert.equal(tab.editing.report.faults.length, 1);
  await (await tab.load()).disks.insert({ item: await tab.item("good.bas") });
  assert.match(tab.label, /good.bas/);
  await (await tab.run()).sees("GOOD?");
});

test("a slot assembler's image runs, and can be edited and shared", async () => {
  const image = Buffer.alloc(256256);
  image.write("000403e703e8", 0, "hex");
  image.write("10000014001400004120202020202020", 16, "hex");
  image.write("020000100c4109e305534c4f5453de50fe", 20 * 256, "hex");
  const tab = await (await open()).choose("slot.dsk", image);
  await tab.sees("SLOTS?");
  assert.deepEqual(await inHand(tab), ["A", '10 INPUT "SLOTS",V0\n']);
  await (await tab.edit('10 INPUT "MINE",V50\n')).sees("MINE?");
});

test("a side with only a fragment opens without running it", async () => {
  const image = Buffer.alloc(256256);
  image.write('\x8f\x8050 PRINT "RAN"\x85', 9 * 256, "latin1");
  const tab = await (await open()).choose("side.dsk", image);
  await tab.sees("READY");
  assert.match(tab.notice, /FRAG009 is a fragment/);
});
