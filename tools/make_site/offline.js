// The service worker: keeps one whole build, so that the site works with no network.

const PREFIX = `tiebreak ${registration.scope} `;
const CACHE = PREFIX + VERSION;

addEventListener("install", (event) => {
  const fresh = FILES.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)));
});

// A newer build waits, so that no page mixes the files of two. A page that has only just opened
// asks for it, and gets it if there is no other tab.
addEventListener("message", (event) => {
  const alone = (tabs) => tabs.filter(({ url }) => url.startsWith(registration.scope)).length < 2;
  event.waitUntil(clients.matchAll({ includeUncontrolled: true }).then((tabs) => alone(tabs) && skipWaiting()));
});

addEventListener("activate", (event) => {
  const stale = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches.keys().then((names) => Promise.all(names.filter(stale).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const kept = caches.match(event.request, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((answer) => answer ?? fetch(event.request)));
});
