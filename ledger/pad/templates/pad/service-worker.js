// Keeps the pad's own pages and files, so that it opens with no network. The API is never cached.
const { version, pages: forAnyone, files, tablePage, startPage, filesAt } = {{ kept|safe }};
const pages = [...forAnyone, startPage];
const CACHE = `pad-${version}`;
const PATIENCE_MS = 3000;

/** A page says in which language it is, and whether its reader is signed in. */
const readerOf = (text) => String([text.match(/<html lang="([^"]*)"/)[1], text.includes(" data-signed-in")]);

/** All or none. Whoever is signed out is sent away from the page for a new table, and has no need of it. */
async function keepPages(cache) {
  const answers = await Promise.all(pages.map((path) => fetch(path, { cache: "no-cache" })));
  const texts = await Promise.all(answers.map((answer) => answer.clone().text()));
  const isOurs = (index) => answers[index].ok && !answers[index].redirected && texts[index].includes(filesAt);
  if (pages.some((path, index) => path !== startPage && !isOurs(index))) throw new Error("A page is missing, or is of another release.");
  await Promise.all(pages.map((path, index) => (isOurs(index) ? cache.put(path, answers[index]) : cache.delete(path, { ignoreVary: true }))));
}

async function keepEverything() {
  const cache = await caches.open(CACHE);
  await Promise.all([cache.addAll(files), keepPages(cache)]);
}

async function dropOldVersions() {
  for (const name of await caches.keys()) if (name.startsWith("pad-") && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

/** After signing in or out, or a change of language, every kept page is out of date. */
async function followReader(reader) {
  const cache = await caches.open(CACHE), kept = await cache.match(tablePage, { ignoreVary: true });
  if (reader !== readerOf(await kept.text())) await keepPages(cache);
}

async function page(event, path) {
  const kept = await caches.match(path, { cacheName: CACHE, ignoreVary: true }), fresh = fetch(event.request);
  if (!kept) return fresh;
  const response = await Promise.race([fresh.catch(() => null), new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
  return response && response.status < 500 ? response : kept;
}

/** A file's address changes with its text, so a kept one is never out of date. */
async function file(request, path) {
  return (await caches.match(path, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepEverything().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
addEventListener("message", (event) => event.waitUntil(followReader(event.data).catch(() => {}).then(() => event.ports[0].postMessage("done"))));
addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== location.origin) return;
  // Pages under a club are the same whichever club, session or player they are for.
  const path = pathname.replace(/^\/pad\/[^/]+\/(players\/)?\d+\/$/, (_whole, players = "") => `/pad/any/${players}0/`).replace(/^\/pad\/[^/]+\/new\/$/, startPage);
  if (pages.includes(path)) event.respondWith(page(event, path));
  else if (files.includes(pathname + search)) event.respondWith(file(event.request, pathname + search));
});
