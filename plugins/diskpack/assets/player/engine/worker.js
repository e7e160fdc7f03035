/** The worker: boots Python, then gives the machine time between the page's messages. */

import { bootPython } from "../../runtime/boot.js";

/** @import { FromWorker, ToWorker } from "./protocol.js" */

/** @type {Awaited<ReturnType<typeof bootPython>>} */
let python;
/** @type {any} A proxy of `diskpack.bridge.Host`. */
let host;
let lastRequest = 0;
let hidden = false;
// Only one frame is ever on its way, so a program that prints for ever cannot flood the page.
let frameUndrawn = false;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
// A message to oneself comes round at once, where a chain of timers is slowed to 4 ms each.
const loop = new MessageChannel();
let looping = false;

/** @param {FromWorker} message */
const post = (message) => self.postMessage(message);

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
const crashed = (error) => post({ type: "crashed", message: messageOf(error) });

/** @param {any} proxy A Python dict, which is freed. */
function unwrap(proxy) {
  const plain = proxy.toJs({ dict_converter: Object.fromEntries });
  proxy.destroy();
  return plain;
}

/** @param {string} manifestUrl */
async function boot(manifestUrl) {
  try {
    python = await bootPython(manifestUrl, (loaded, total) => {
      post({ type: "progress", loaded, total });
    });
    host = python.pyimport("diskpack.bridge").Host();
    post({ type: "booted" });
  } catch (error) {
    post({ type: "unbootable", message: messageOf(error) });
  }
}

function report() {
  const frame = frameUndrawn ? undefined : host.frame();
  if (!frame) return;
  frameUndrawn = true;
  send(unwrap(frame), lastRequest).catch(crashed);
}

/** @param {any} frame @param {number} after */
async function send(frame, after) {
  for (const [name, packed] of Object.entries(frame.drawings)) {
    frame.drawings[name] = packed && (await import("./dots.js")).unpack(packed);
  }
  post({ type: "frame", frame, after });
}

function work() {
  clearTimeout(timer);
  if (hidden || !host) return;
  /** @type {number | undefined} */
  const rest = host.work();
  report();
  if (rest) {
    timer = setTimeout(guarded(work), Math.ceil(rest * 1000));
  } else if (rest === 0 && !looping) {
    looping = true;
    loop.port2.postMessage(null);
  }
}

/** @param {ToWorker} message */
function receive(message) {
  switch (message.type) {
    case "boot":
      return boot(message.manifestUrl);
    case "drawn":
      frameUndrawn = false;
      return report();
    case "visibility":
      hidden = message.hidden;
      return work();
    case "request": {
      const values = python.toPy(message.values);
      const reply = unwrap(host.request(message.name, values));
      values.destroy();
      lastRequest = message.id;
      post({ type: "reply", id: message.id, ...reply });
      return work();
    }
  }
}

/**
 * @template {unknown[]} A
 * @param {(...values: A) => unknown} task
 * @returns {(...values: A) => void} The task, telling the page if it throws.
 */
function guarded(task) {
  return (...values) => {
    try {
      task(...values);
    } catch (error) {
      crashed(error);
    }
  };
}

self.onmessage = guarded((event) => receive(event.data));
loop.port1.onmessage = guarded(() => {
  looping = false;
  work();
});
