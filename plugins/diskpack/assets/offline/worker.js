// The service worker. It answers from the network when it can, and otherwise from the copy that
// `keeper.js` stored, but never gives one tab files from two versions of the site.
//
// The build publishes it at the site's root. It imports nothing, as Firefox 121 cannot run a
// module as a service worker, so it repeats some names from `store.js`.

/** @import { Copy } from "./store.js" */

/**
 * @typedef {object} Tab Where a page, or a worker that it started, came from.
 * @property {string} [version] Of the site, if that is known.
 * @property {boolean} fromCopy
 */

/**
 * @typedef {object} Fetching A `FetchEvent`, which the DOM's types lack.
 * @property {Request} request
 * @property {string} clientId
 * @property {string} resultingClientId
 * @property {(response: Promise<Response>) => void} respondWith
 */

const worker = /** @type {any} */ (globalThis);
/** @type {string} */
const ROOT = worker.registration.scope;
const cacheName = `diskpack offline ${new URL(ROOT).pathname}`;
const SUMMARY_URL = `${ROOT}diskpack-offline.json`;
const COPY_KEY = `${ROOT}diskpack-offline/copy`;
const TABS_KEY = `${ROOT}diskpack-offline/tabs`;
const MISSING_KEY = `${ROOT}diskpack-offline/missing`;
/** How long a deploy may leave the site missing. */
const DEPLOY_MS = 3_600_000;
const MOST_TABS = 200;
/** How long the network may take if the copy can answer instead, and if it cannot. */
const SHORT_WAIT_MS = 4000;
const LONG_WAIT_MS = 30_000;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) =>
  event.waitUntil(worker.clients.claim()),
);
worker.addEventListener("fetch", (/** @type {Fetching} */ event) => {
  const { method, url } = event.request;
  // The keeper's own requests must never be answered from the copy.
  const isKeepers = event.request.headers.has("Diskpack-Offline");
  if (method === "GET" && url.startsWith(ROOT) && !isKeepers) event.respondWith(answer(event));
});

/** @param {string} key */
async function read(key) {
  try {
    return await (await caches.match(key, { cacheName }))?.json();
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value */
async function write(key, value) {
  const response = new Response(JSON.stringify(value));
  try {
    if (await caches.has(cacheName)) await (await caches.open(cacheName)).put(key, response);
  } catch {
    // Full storage must not keep a page from loading.
  }
}

/** @type {Promise<Map<string, Tab>>} They are stored too, as the browser stops an idle worker. */
const tabs = read(TABS_KEY).then((entries) => new Map(entries));

/** @param {string} id @param {Tab} tab */
async function remember(id, tab) {
  if (!id) return;
  const known = await tabs;
  known.delete(id);
  known.set(id, tab);
  await write(TABS_KEY, [...known].slice(-MOST_TABS));
}

/** @param {Fetching} event */
async function answer(event) {
  const { request } = event;
  /** @type {Copy | undefined} */
  const copy = await read(COPY_KEY);
  if (copy?.format !== 1) return fetch(request);
  const path = pathIn(copy, request.url);
  if (request.mode === "navigate") return answerPage(event, copy, path);
  const tab = (await tabs).get(event.clientId);
  if (tab) await remember(event.resultingClientId, tab);
  const isPage = /(\/|\.html)$/.test(new URL(request.url).pathname);
  return isPage ? answerPage(event, copy, path, tab) : answerFile(event, copy, path, tab);
}

/** The file of the copy that a host would serve at this address. @param {Copy} copy @param {string} url */
function pathIn(copy, url) {
  try {
    const path = decodeURIComponent(new URL(url).pathname.slice(new URL(ROOT).pathname.length));
    const paths = [path, `${path}index.html`, `${path}/index.html`, `${path}.html`];
    return paths.find((each) => Object.hasOwn(copy.files, each));
  } catch {
    return undefined; // a stray percent sign
  }
}

/**
 * A page to load, or one that instant navigation wants for `tab`. If that is refused, the theme
 * loads the page afresh.
 * @param {Fetching} event @param {Copy} copy @param {string} [path] @param {Tab} [tab]
 */
async function answerPage(event, copy, path, tab) {
  const { request } = event;
  const isLoad = request.mode === "navigate";
  const id = isLoad ? event.resultingClientId : event.clientId;
  try {
    const attempt = new Attempt();
    const both = Promise.all([attempt.fetch(SUMMARY_URL).then(whole), attempt.fetch(request)]);
    const [summary, response] = await attempt.within(path ? SHORT_WAIT_MS : LONG_WAIT_MS, both);
    if (path) await attempt.within(LONG_WAIT_MS, whole(response));
    if (await isWithdrawn(summary, path && copy.files[path].mark ? response : undefined)) {
      await Promise.all([caches.delete(cacheName), worker.registration.unregister()]);
    }
    const version = (await summary.json().catch(() => undefined))?.version;
    if (tab?.fromCopy && tab.version !== version) return Response.error();
    await remember(id, { version, fromCopy: false });
    if (!isLoad && version !== copy.version) {
      (await worker.clients.get(id))?.postMessage("diskpack: republished");
    }
    return response;
  } catch {
    if (tab && tab.version !== copy.version) return Response.error();
    const response = path && (await stored(copy, path));
    if (!response) return isLoad ? notKept(copy) : Response.error();
    await remember(id, { version: copy.version, fromCopy: true });
    return slashAdded(request, path) ?? response;
  }
}

/** @param {Fetching} event @param {Copy} copy @param {string} [path] @param {Tab} [tab] */
async function answerFile({ request, clientId }, copy, path, tab) {
  if (!path) return fetch(request);
  // These addresses change with their content, so they suit any version that asks for them.
  const isFixed = path.startsWith("assets/diskpack/");
  const suits = isFixed || !tab || tab.version === copy.version;
  const kept = suits ? await stored(copy, path) : undefined;
  if (isFixed) return kept ?? fetch(request);
  if (tab?.fromCopy) return kept ?? Response.error();
  const attempt = new Attempt();
  if (!kept) return attempt.within(LONG_WAIT_MS, attempt.fetch(request));
  try {
    return await attempt.within(SHORT_WAIT_MS, attempt.fetch(request).then(whole));
  } catch {
    await remember(clientId, { version: copy.version, fromCopy: true });
    return kept;
  }
}

/**
 * Whether the site no longer offers a copy. Its summary can also be missing during a deploy, so it
 * must stay missing, unless a page shows that the site is now built without one.
 * @param {Response} summary @param {Response} [page] One that had its tag when it was kept.
 */
async function isWithdrawn(summary, page) {
  const missingSince = await read(MISSING_KEY);
  if (![404, 410].includes(summary.status)) {
    if (missingSince) await write(MISSING_KEY, null);
    return false;
  }
  if (page?.ok && !/name=["']?diskpack-page/.test(await page.clone().text())) return true;
  if (missingSince) return Date.now() - missingSince > DEPLOY_MS;
  await write(MISSING_KEY, Date.now());
  return false;
}

/** Rejects if the host is out of order, or the body is cut off. @param {Response} response */
async function whole(response) {
  if (response.status >= 500) throw new Error(`HTTP ${response.status}`);
  await response.clone().arrayBuffer();
  return response;
}

/** Requests that are dropped together if they take too long, so that they hold no connection. */
class Attempt {
  #aborter = new AbortController();

  /** A host may let the browser's cache answer for minutes. @param {Request | string} request */
  fetch(request) {
    return fetch(request, { cache: "no-cache", signal: this.#aborter.signal });
  }

  /** @template T @param {number} ms @param {Promise<T>} promise Of its requests. */
  within(ms, promise) {
    const timer = setTimeout(() => this.#aborter.abort(), ms);
    return promise.finally(() => clearTimeout(timer));
  }
}

/** @param {Copy} copy @param {string} path */
async function stored(copy, path) {
  // No cache is named, since the runtime has its own. The key is within this site's path.
  const response = await caches.match(ROOT + copy.files[path].key);
  if (!response) return undefined;
  const headers = new Headers(response.headers);
  headers.set("Cache-Control", "no-cache");
  if (path.endsWith(".js")) headers.set("Content-Type", "text/javascript");
  return new Response(response.body, { headers });
}

/** Relative links need the slash that a host would add. @param {Request} request @param {string} path */
function slashAdded(request, path) {
  const url = new URL(request.url);
  if (!path.endsWith("/index.html") || /\/(index(\.html)?)?$/.test(url.pathname)) return undefined;
  url.pathname += "/";
  return Response.redirect(url);
}

/** @param {Copy} copy */
function notKept(copy) {
  const links = Object.values(copy.disks ?? {}).map(({ link }) => `<li>${link}</li>`);
  const html = copy.notKept
    .replace("<!--base-->", () => `<base href="${ROOT}">`)
    .replace("<!--disks-->", () => links.join(""));
  return new Response(html, { status: 503, headers: { "Content-Type": "text/html" } });
}
