// The service worker. It caches the offline page and its files, and no player's data.
// sessions_log/live/app.py serves it at /sw.js, with the constant SETUP prepended.
const CACHE = `pokerroll-${SETUP.version}`;
const PROBE_EVERY = 2000;
const NO_SERVER = [502, 504]; // from a proxy whose PokerRoll is down
const NOT_A_PAGE = /^\/(export|api)\/|\.\w+$/;

self.addEventListener("install", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([SETUP.page, ...SETUP.files])).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  const clear = async () => {
    for (const name of await caches.keys()) if (name.startsWith("pokerroll-") && name !== CACHE) await caches.delete(name);
    await self.clients.claim();
  };
  event.waitUntil(clear());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (SETUP.files.includes(pathname)) event.respondWith(cached(pathname).then((file) => file ?? fetch(request)));
  else if (request.mode === "navigate" && !NOT_A_PAGE.test(pathname)) event.respondWith(page(request));
});

const cached = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true });

async function page(request) {
  let watch;
  // A page that is merely slow is waited for, as long as the server answers a small request.
  const silence = new Promise((resolve) => {
    const probe = () => fetch(SETUP.probe, { cache: "no-store", signal: AbortSignal.timeout(PROBE_EVERY * 1.5) });
    const check = () => probe().then(() => watch && (watch = setTimeout(check, PROBE_EVERY)), () => resolve(null));
    watch = setTimeout(check, PROBE_EVERY);
  });
  const reply = await Promise.race([fetch(request).catch(() => null), silence]);
  watch = clearTimeout(watch);
  if (reply && !NO_SERVER.includes(reply.status)) return reply;
  return (await cached(SETUP.page)) ?? reply ?? Response.error();
}
