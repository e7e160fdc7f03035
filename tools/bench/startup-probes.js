// Stopwatches for the benchmarks of pages, run in the page so that the driver's own delays are left out.

const player = () => /** @type {HTMLElement} */ (document.querySelector("iskra-machine"));

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (player().querySelector(selector));

/**
 * @param {Node} node
 * @param {MutationObserverInit} changes
 * @param {() => boolean} isDone
 * @returns {Promise<void>}
 */
function until(node, changes, isDone) {
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!isDone()) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(node, changes);
  });
}

/** Milliseconds for Pyodide as it ships to start in a worker, and do nothing. */
export async function startStock() {
  const start = performance.now();
  const worker = new Worker("/stock/worker.js", { type: "module" });
  await new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = reject;
  });
  return performance.now() - start;
}

/** Milliseconds from Run to the first prompt. No pointer comes first, so nothing is preloaded. */
export async function clickToPrompt() {
  const start = performance.now();
  const state = () => player().dataset.state ?? "";
  part("[data-action=run]").click();
  await until(player(), { attributes: true }, () => ["input", "key", "failed"].includes(state()));
  if (state() === "failed") throw new Error(part("[data-failure-text]").textContent);
  return performance.now() - start;
}

/** Milliseconds from Run to the echo of a key that is typed straight after it. */
export async function clickToEcho() {
  const key = "7";
  const screen = part("[data-screen]");
  const count = () => (screen.textContent ?? "").split(key).length;
  const before = count();
  const changes = { subtree: true, childList: true, characterData: true };
  const echoed = until(screen, changes, () => count() > before);
  const start = performance.now();
  part("[data-action=run]").click();
  document.execCommand("insertText", false, key);
  await echoed;
  return performance.now() - start;
}

/** Milliseconds from an example's Run to its question. @param {number} place On the page. */
export async function clickToQuestion(place) {
  const example = /** @type {HTMLElement} */ (document.querySelectorAll("[data-example]")[place]);
  const state = () => example.dataset.state ?? "";
  const start = performance.now();
  /** @type {HTMLElement} */ (example.querySelector("[data-action=run]")).click();
  await until(example, { attributes: true }, () => ["input", "failed"].includes(state()));
  if (state() === "failed") throw new Error("The example did not start.");
  return performance.now() - start;
}

/** Waits for the runtime to be in the browser's cache storage. */
export async function untilKept() {
  const manifest = new URL(player().dataset.manifest ?? "", location.href);
  for (let tries = 0; !(await caches.match(manifest)); tries++) {
    if (tries > 300) throw new Error("The runtime was not kept.");
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

/** @type {number[]} Milliseconds from each key to its echo on the screen. */
export const echoes = [];

export function timeEchoes() {
  const changes = { subtree: true, childList: true, characterData: true };
  /** @param {Event} event */
  const time = async ({ timeStamp }) => {
    await until(part("[data-screen]"), changes, () => true);
    echoes.push(performance.now() - timeStamp);
  };
  window.addEventListener("keydown", time, { capture: true });
}

/**
 * The mean time between the frames that the page draws.
 * @param {number} duration in milliseconds, as is the result
 */
export async function frameTime(duration) {
  const start = performance.now();
  let frames = 0;
  for (; performance.now() - start < duration; frames++) await new Promise(requestAnimationFrame);
  return (performance.now() - start) / frames;
}

/** A headless page is never hidden, so this only tells it that it is. */
export function hide() {
  Object.defineProperties(document, {
    hidden: { value: true },
    visibilityState: { value: "hidden" },
  });
  document.dispatchEvent(new Event("visibilitychange"));
}
