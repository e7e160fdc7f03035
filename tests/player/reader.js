/** A reader's browser, with no DOM: the model, the real worker loop and Python, and fake storage. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { deflateRawSync } from "node:zlib";
import { IDBFactory, IDBKeyRange } from "fake-indexeddb";
import { Connection } from "../../plugins/diskpack/assets/player/engine/connection.js";
import { serve } from "../../plugins/diskpack/assets/player/engine/serving.js";
import { Disks } from "../../plugins/diskpack/assets/player/model/disks.js";
import { Editing } from "../../plugins/diskpack/assets/player/model/editing.js";
import { Model } from "../../plugins/diskpack/assets/player/model/model.js";
import * as status from "../../plugins/diskpack/assets/player/model/status.js";
import { Database } from "../../plugins/diskpack/assets/player/shelf/database.js";
import { digest } from "../../plugins/diskpack/assets/player/shelf/ids.js";
import { Published } from "../../plugins/diskpack/assets/player/shelf/published.js";
import { diskWith, programsOn, python } from "./python.js";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);
const WAITING = ["input", "key", "ready"];

export const sample = (name) => readFileSync(new URL(`../browser/${name}`, import.meta.url));
export const LAB = Object.fromEntries(
  ["MENU", "ECHO", "DICE", "LOOPS", "DEVICES", "SLOW"].map((name) => [
    name,
    String(sample(`lab/disks/lab/${name.toLowerCase()}.bas`)),
  ]),
);

/** A program that can be told from any other, on the screen and on a disk. */
export const asking = (word) => `10 INPUT "${word}",A\n20 GOTO 10\n`;

export function linkTo(source, name = "DICE", seed = "1") {
  return `#iskra=1.${deflateRawSync(JSON.stringify({ name, source, seed })).toString("base64url")}`;
}

export async function until(holds, explain = () => holds) {
  for (const end = Date.now() + PATIENCE_MS; !(await holds()); await sleep(2)) {
    assert.ok(Date.now() < end, `never so: ${explain()}`);
  }
}

const served = new Map();
const openTabs = new Set();
let readers = 0;
globalThis.IDBKeyRange = IDBKeyRange;
globalThis.fetch = async (url) =>
  new Response(served.get(url), { status: served.has(url) ? 200 : 404 });
afterEach(() => Promise.all([...openTabs].map((tab) => tab.close())));

/** As `Storage`, whose records are its own properties. */
export class FakeStorage {
  getItem(key) {
    return this[key] ?? null;
  }

  setItem(key, value) {
    this[key] = value;
  }

  removeItem(key) {
    delete this[key];
  }
}

export function startWorker() {
  const worker = { terminate() {} };
  const send = (to) => (message) => setImmediate(to, structuredClone(message));
  const toPage = send((data) => worker.onmessage({ data }));
  worker.postMessage = send(serve(async () => python, toPage, setImmediate));
  return worker;
}

export class Reader {
  indexedDB = new IDBFactory();
  localStorage = new FakeStorage();
  #name = `diskpack:${++readers}`; // Node has one set of broadcast channels for all readers
  #data;

  constructor({ sources = LAB, path = "/some/where/", image = undefined, inR = undefined } = {}) {
    this.url = `http://site${readers}.test${path}`;
    this.publish(sources, image);
    if (!inR) return;
    served.set(`${this.url}disks/data/data.dsk`, diskWith(inR));
    this.inR = { driveR: "disks/data/data.dsk", driveRDisk: "data", driveRSha256: "1" };
  }

  get name() {
    return this.#name;
  }

  publish(sources, image = diskWith(sources)) {
    this.image = image;
    this.setReachable(true);
    const catalogue = {};
    for (const [name, text] of Object.entries(sources)) {
      served.set(`${this.url}${name}.bas`, text);
      catalogue[name] = { source: `${name}.bas`, edition: digest(text) };
    }
    const sha256 = digest(JSON.stringify(sources));
    this.#data = {
      disk: "lab",
      image: "disks/lab/lab.dsk",
      sha256,
      catalogue: JSON.stringify(catalogue),
    };
  }

  setReachable(isReachable) {
    if (isReachable) served.set(`${this.url}disks/lab/lab.dsk`, this.image);
    else served.delete(`${this.url}disks/lab/lab.dsk`);
  }

  publishedOn(program) {
    return new Published({ ...this.#data, ...this.inR, program }, this.url);
  }

  /** A new tab on a program's page. */
  open(program, address) {
    return new Tab(this).load(program, address);
  }
}

class Tab {
  sessionStorage = new FakeStorage();
  #connection = new Connection(startWorker, setImmediate);
  #life;

  constructor(reader) {
    this.reader = reader;
  }

  /** Load a page in this tab; by default, the same one again. */
  async load(
    program = this.program,
    { fragment = "", seed = undefined, patience = undefined } = {},
  ) {
    await this.close();
    const { reader } = this;
    this.program = program;
    this.#life = new AbortController();
    this.database = new Database(reader.name, () => reader.indexedDB, patience);
    this.model = new Model(reader.publishedOn(program), {
      database: this.database,
      connection: this.#connection,
      storage: (kind) => (kind === "local" ? reader.localStorage : this.sessionStorage),
      signal: this.#life.signal,
      seed: () => seed,
      speed: () => 0,
    });
    this.editing = new Editing(this.model);
    this.disks = new Disks(this.model, this.editing);
    this.model.on("state", (_state, error) => {
      this.failure = error?.message;
    });
    openTabs.add(this);
    await this.disks.restore(fragment, () => reader.localStorage);
    return this;
  }

  async close() {
    this.#life?.abort();
    if (openTabs.delete(this)) await this.settle();
  }

  /** Wait for all that the tab has begun. */
  async settle() {
    for (let round = 0; round < 2; round++) {
      await this.model.autosave.settled;
      await this.model.inTurn(() => this.database.transact(["items"], () => {}));
    }
    return this;
  }

  /** Miss what other tabs do, as a tab does until their message arrives. */
  turnDeaf() {
    this.model.catchUp = () => {};
    return this;
  }

  get rows() {
    const { rows = [] } = this.model.machine.latest ?? this.model.still ?? {};
    return rows.join("\n").trimEnd().split(/ *\n/);
  }

  get screen() {
    return this.rows.join("\n");
  }

  get label() {
    return status.label(this.model);
  }

  get caption() {
    return status.caption(this.model).text;
  }

  get notice() {
    return this.model.notices.text;
  }

  async wait(states = WAITING) {
    const { machine } = this.model;
    await until(
      () => states.includes(machine.state),
      () => `${states}, but ${machine.state}: ${this.failure ?? this.screen}`,
    );
    return this.settle();
  }

  async sees(text) {
    const explain = () => `${text} in ${this.failure ?? this.screen}`;
    await until(() => this.model.machine.latest && this.screen.includes(text), explain);
    return this;
  }

  run() {
    this.model.run();
    return this.wait();
  }

  start(wish) {
    this.model.start(wish);
    return this.wait();
  }

  async undo() {
    assert.ok(this.model.canUndo);
    return (await this.start("undo")).rows;
  }

  async answer(...lines) {
    for (const line of lines) {
      this.model.interrupt();
      this.model.type(`${line}\n`);
      await this.wait();
    }
    this.model.autosave.save();
    return this.settle();
  }

  async atPrompt() {
    if (!this.model.machine.on) await this.run();
    this.model.machine.control("halt");
    return this.wait(["ready"]);
  }

  /** What the editor holds, once it is open. */
  async editorText() {
    if (!this.editing.isOpen) this.editing.open();
    await this.settle();
    return this.editing.edit.text;
  }

  async draft(text) {
    await this.editorText();
    this.editing.type(text);
    return this.settle();
  }

  async edit(text) {
    await this.draft(text);
    await this.editing.run();
    return this.wait();
  }

  async share() {
    return (await this.editing.toShare()).shared;
  }

  async choose(name, contents, drive = this.model.driveF) {
    await this.disks.open(new File([contents], name), drive);
    return this.model.machine.on ? this.wait() : this;
  }

  async image(drive = this.model.driveF) {
    return (await this.disks.download(drive)).contents;
  }

  async onDisk(drive) {
    return programsOn(await this.image(drive));
  }

  /** The oldest first. */
  async items() {
    const madeAt = ({ versions, drafts }) => (versions[0] ?? drafts[0]).time;
    const items = await (await this.settle()).model.shelf.all();
    return items.sort((one, other) => madeAt(one) - madeAt(other));
  }

  async item(title = "lab") {
    return (await this.items()).find((item) => item.title === title);
  }

  /** All that the shelf's Download buttons give. */
  async reachable(items = undefined) {
    const texts = [];
    for (const item of items ?? (await this.items())) {
      const versions = item.versions.filter(({ baseImage }) => baseImage);
      const things = [
        ...versions.map((version) => ({ version })),
        ...item.drafts.map((draft) => ({ draft })),
      ];
      for (const thing of things) {
        const { contents } = await this.disks.downloadFromShelf({ item, ...thing });
        texts.push(thing.draft ? contents : Object.entries(programsOn(contents)).join());
      }
    }
    return texts.join("\n");
  }

  /** The records of one store, by key. */
  records(store) {
    return this.database.transact([store], async (transaction) => {
      const records = {};
      for (const key of await transaction.keys(store))
        records[key] = await transaction.get(store, key);
      return records;
    });
  }
}
