// Keeps the pad's own pages and files, so that it opens with no network. The API is never cached.
const { version, pages, files, tablePage } = {{ kept|safe }};
const CACHE = `pad-${version}`;
const PATIENCE_MS = 3000;
// A page that came from the cache takes its files from there too, without waiting on the network for each.
const offlineClients = new Set();

async function keepEverything() {
  const cache = await caches.open(CACHE);
  await cache.addAll([...pages, ...files].map((path) => new Request(path, { cache: "no-cache" })));
}

async function dropOldVersions() {
  for (const name of await caches.keys()) if (name.startsWith("pad-") && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function answer(event, path) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path, { ignoreVary: true });
  if (kept && offlineClients.has(event.clientId)) return kept;
  const fresh = fetch(event.request).then((response) => {
    if (response.ok && !response.redirected && pages.includes(path)) event.waitUntil(cache.put(path, response.clone()));
    return response;
  });
  if (!kept) return fresh;
  const response = await Promise.race([fresh.catch(() => null), new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
  if (response && response.status < 500) return response;
  offlineClients.add(event.resultingClientId || event.clientId);
  return kept;
}

addEventListener("install", (event) => event.waitUntil(keepEverything().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  // Every session has the same page.
  const path = /^\/pad\/[^/]+\/\d+\/$/.test(url.pathname) ? tablePage : url.pathname;
  const ours = event.request.method === "GET" && url.origin === location.origin && (pages.includes(path) || files.includes(path));
  if (ours) event.respondWith(answer(event, path));
});
