/** The worker's loop: gives the machines time between the page's messages. */

import { LoadError } from "../../runtime/download.js";

/** @import { FromWorker, ToWorker } from "./protocol.js" */

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {any} proxy A Python dict, which is freed. */
function unwrap(proxy) {
  const plain = proxy.toJs({ dict_converter: Object.fromEntries });
  proxy.destroy();
  return plain;
}

/**
 * @param {typeof import("../../runtime/boot.js").bootPython} bootPython
 * @param {(message: FromWorker) => void} post
 * @param {(task: () => void) => void} soon Runs a task once waiting messages have been read.
 * @returns {(message: ToWorker) => void} Takes the page's messages.
 */
export function serve(bootPython, post, soon) {
  /** @type {Awaited<ReturnType<typeof bootPython>>} */
  let python;
  /** @type {any} A proxy of `diskpack.bridge.Host`. */
  let host;
  let lastRequest = 0;
  let hidden = false;
  // Only one set of frames is ever on its way, so a program that prints for ever cannot flood the page.
  let frameUndrawn = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let looping = false;

  /** @param {unknown} error */
  const crashed = (error) => post({ type: "crashed", message: messageOf(error) });

  /** @param {() => unknown} task */
  function guarded(task) {
    try {
      task();
    } catch (error) {
      crashed(error);
    }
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
      post({
        type: "unbootable",
        message: error instanceof LoadError ? error.data : messageOf(error),
      });
    }
  }

  function report() {
    const frames = frameUndrawn ? undefined : host?.frames();
    if (!frames) return;
    frameUndrawn = true;
    send(unwrap(frames), lastRequest).catch(crashed);
  }

  /** @param {Record<string, any>} frames @param {number} after */
  async function send(frames, after) {
    for (const { drawings } of Object.values(frames)) {
      for (const [name, packed] of Object.entries(drawings)) {
        drawings[name] = packed && (await import("./dots.js")).unpack(packed);
      }
    }
    post({ type: "frames", frames, after });
  }

  function work() {
    clearTimeout(timer);
    if (hidden || !host) return;
    /** @type {number | undefined} */
    const rest = host.work();
    report();
    if (rest) {
      timer = setTimeout(guarded, Math.ceil(rest * 1000), work);
    } else if (rest === 0 && !looping) {
      looping = true;
      soon(() => {
        looping = false;
        guarded(work);
      });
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

  return (message) => guarded(() => receive(message));
}
