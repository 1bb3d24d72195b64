// Keeps the whole course in the browser. The export writes VERSION and FILES above this line.

const PATIENCE_MS = 3000;
const PREFIX = `cardlib ${registration.scope} `; // a host may have several sites
const CACHE = PREFIX + VERSION;
// The names in this folder change with the content.
const isFixed = (url) => url.startsWith(`${registration.scope}runtime/`);

async function keepAll() {
  const cache = await caches.open(CACHE);
  const waiting = FILES.map((name) => new URL(name, registration.scope).href);
  async function keepSome() {
    for (let url; (url = waiting.pop()); ) {
      const kept = isFixed(url) && (await caches.match(url));
      const reply = kept || (await fetch(url, { cache: isFixed(url) ? "default" : "no-cache" }));
      if (!reply.ok) throw new Error(`${url}: ${reply.status}`);
      // A page may not be answered by a redirected reply, and some hosts redirect NAME.html.
      await cache.put(url, reply.redirected ? new Response(reply.body, reply) : reply);
    }
  }
  await Promise.all([keepSome(), keepSome(), keepSome()]);
  await skipWaiting();
}

async function dropOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
}

// Pages come from the host if it answers, so that a new export shows at once.
async function answer(request) {
  const url = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
  if (!kept) return fetch(request);
  if (isFixed(url)) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then((reply) => (reply.status < 500 ? reply : kept), () => kept);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOthers()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
