// The service worker. It caches the offline page and its files, and no player's data.
// sessions_log/live/app.py serves it at /sw.js, with the constant SETUP prepended.
const CACHE = `pokerroll-${SETUP.version}`;
const PROBE_EVERY = 2000;
const NOT_A_PAGE = /^\/(export|api|shared)\/|\.\w+$/;

self.addEventListener("install", (event) => {
  event.waitUntil(
    caches
      .open(CACHE)
      .then((cache) => cache.addAll([SETUP.page, ...SETUP.files]))
      .then(() => self.skipWaiting()),
  );
});

self.addEventListener("activate", (event) => {
  const clear = async () => {
    for (const name of await caches.keys())
      if (name.startsWith("pokerroll-") && name !== CACHE) await caches.delete(name);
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

/** Whether a proxy sent this because its PokerRoll is down. Cloudflare's statuses start at 520. */
const isFromProxy = ({ status, headers }) =>
  ([502, 503, 504].includes(status) || status >= 520) && !headers.has("PokerRoll-Busy");

function probe() {
  const controller = new AbortController(); // Safari has AbortSignal.timeout only from 16
  setTimeout(() => controller.abort(), PROBE_EVERY * 1.5);
  return fetch(SETUP.probe, { cache: "no-store", signal: controller.signal });
}

async function page(request) {
  let watch;
  // A page that is merely slow is waited for, as long as the server answers a small request.
  const silence = new Promise((resolve) => {
    const check = () =>
      probe().then(
        () => watch && (watch = setTimeout(check, PROBE_EVERY)),
        () => resolve(null),
      );
    watch = setTimeout(check, PROBE_EVERY);
  });
  const reply = await Promise.race([fetch(request).catch(() => null), silence]);
  watch = clearTimeout(watch);
  if (reply && !isFromProxy(reply)) return reply;
  return (await cached(SETUP.page)) ?? reply ?? Response.error();
}
