/** The service worker, which caches the table, the lesson and the rules. alaska_site/worker.py defines RELEASE. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGES = ["/", "/rules/", "/lesson/", "/offline/"];
const TABLE = /^\/((deal|games)\/[^/]+\/|daily\/[^/]+\/play\/)?$/;
/** An uncached page that takes longer than this to load is replaced by the offline page. */
const TIMEOUT_MS = 8000;

/**
 * Caches the pages and the files that they link to. Any failure fails the install, so no page is served without its
 * files.
 */
async function precache() {
  const cache = await caches.open(RELEASE);
  await cache.addAll(PAGES);
  const files = new Set();
  for (const page of await cache.matchAll())
    for (const [, path] of (await page.text()).matchAll(/(?:src|href)="(\/(?:static|messages)\/[^"]*)"/g))
      files.add(path);
  await cache.addAll([...files]);
  await worker.skipWaiting();
}

async function dropOldReleases() {
  for (const name of await caches.keys()) if (name !== RELEASE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {RequestInfo} request */
const fromCache = (request) => caches.match(request, { cacheName: RELEASE, ignoreVary: true });

/** @param {Request} request @param {string} path */
async function page(request, path) {
  const cached = await fromCache(TABLE.test(path) ? "/" : path);
  if (cached) return cached;
  const late = new Promise((resolve) => setTimeout(resolve, TIMEOUT_MS));
  const fetched = await Promise.race([fetch(request).catch(() => {}), late]);
  return fetched instanceof Response ? fetched : ((await fromCache("/offline/")) ?? Response.error());
}

worker.addEventListener("install", (event) => event.waitUntil(precache()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(event.request.url);
  if (request.method !== "GET" || /^\/(api|admin)\//.test(pathname)) return;
  if (request.mode === "navigate") event.respondWith(page(request, pathname));
  else event.respondWith(fromCache(request).then((cached) => cached ?? fetch(request)));
});
