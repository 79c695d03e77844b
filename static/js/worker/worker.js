/** Keeps the table, the lesson and the rules on the device. alaska_site/worker.py puts RELEASE before this. */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PAGES = ["/", "/rules/", "/lesson/", "/offline/"];
const TABLE = /^\/((deal|games)\/[^/]+\/|daily\/[^/]+\/play\/)?$/;
/** Other pages need the network. After this long, one that hangs is as good as none. */
const PATIENCE_MS = 8000;

/** All or nothing, so that a page is never kept without its files. */
async function keepPages() {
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
const kept = (request) => caches.match(request, { cacheName: RELEASE, ignoreVary: true });

/** @param {Request} request @param {string} path */
async function page(request, path) {
  const copy = await kept(TABLE.test(path) ? "/" : path);
  if (copy) return copy;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fetched = await Promise.race([fetch(request).catch(() => {}), late]);
  return fetched instanceof Response ? fetched : ((await kept("/offline/")) ?? Response.error());
}

worker.addEventListener("install", (event) => event.waitUntil(keepPages()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
worker.addEventListener("fetch", (event) => {
  const [{ request }, { pathname }] = [event, new URL(event.request.url)];
  if (request.method !== "GET" || /^\/(api|admin)\//.test(pathname)) return;
  if (request.mode === "navigate") event.respondWith(page(request, pathname));
  else event.respondWith(kept(request).then((copy) => copy ?? fetch(request)));
});
