// Keeps the whole course in the browser. The export writes VERSION, KIT and HASHES above this line.
//
// A host may have several sites, and a site several addresses. So an export's files lie in one cache, by their
// names in the site, and each address has an empty cache whose name, "cardlib ADDRESS VERSION", points to them.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MS = 3000;
const SCOPE = worker.registration.scope;
const FILES = "cardlib-files ";
/** @type {(scope: string, version: string) => string} */
const pointer = (scope, version) => `cardlib ${scope} ${version}`;
/** @param {string} name */
const keyOf = (name) => `${location.origin}/${name}`;
// The names in this folder change with the content.
/** @param {string} name */
const isFixed = (name) => name.startsWith("runtime/");

async function addresses() {
  const names = (await caches.keys()).filter((name) => name.startsWith("cardlib "));
  return names.map((name) => name.split(" ").slice(1));
}

/**
 * A copy of the reply if it is the export's file, and not a login page. A copy also forgets any redirect.
 * @param {string} name
 * @param {Response | undefined} reply
 */
async function checked(name, reply) {
  if (!reply?.ok) return null;
  const content = await reply.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  const isSame = btoa(String.fromCharCode(...digest)) === HASHES[name];
  // Some hosts rewrite links in pages, so a page need only name this export's scripts.
  const isOurPage = name.endsWith(".html") && new TextDecoder().decode(content).includes(KIT);
  return isSame || isOurPage ? new Response(content, { headers: reply.headers }) : null;
}

/** @param {string} name */
async function rightCopy(name) {
  /** @param {RequestCache} cache */
  const fetched = async (cache) => checked(name, await fetch(SCOPE + name, { cache }));
  const held = isFixed(name) && ((await checked(name, await caches.match(keyOf(name)))) ?? (await fetched("default")));
  const copy = held || (await fetched("reload"));
  if (!copy) throw new Error(`${SCOPE}${name} is not the file that was exported`);
  return copy;
}

async function fetchAll() {
  const cache = await caches.open(FILES + VERSION);
  const waiting = Object.keys(HASHES);
  async function fetchSome() {
    for (let name = waiting.pop(); name; name = waiting.pop()) {
      if (!(await cache.match(keyOf(name), { ignoreVary: true }))) await cache.put(keyOf(name), await rightCopy(name));
    }
  }
  await Promise.all([fetchSome(), fetchSome(), fetchSome()]);
}

/**
 * Which export another address needs from now on: none if it is gone, and this one if it has come to show it.
 * @param {string} scope
 * @param {string} version
 */
async function neededAt(scope, version) {
  const reply = await fetch(`${scope}offline.js`, { cache: "no-store" }).catch(() => null);
  if (reply && [404, 410].includes(reply.status)) return null;
  return (await reply?.text())?.includes(`"${VERSION}"`) ? VERSION : version;
}

async function dropAbandoned() {
  for (const [scope, version] of await addresses()) {
    const needed = scope === SCOPE ? VERSION : await neededAt(scope, version);
    if (needed) await caches.open(pointer(scope, needed));
    if (needed !== version) await caches.delete(pointer(scope, version));
  }
  const used = (await addresses()).map(([, version]) => FILES + version);
  for (const name of await caches.keys()) {
    if (name.startsWith(FILES) && !used.includes(name)) await caches.delete(name);
  }
}

const hasThisExport = () => caches.has(pointer(SCOPE, VERSION));
const hasAnyExport = async () => (await addresses()).some(([scope]) => scope === SCOPE);

/**
 * One site at a time, or one would drop what another is still fetching.
 * @param {() => Promise<boolean>} isKept
 */
const keepUnless = (isKept) =>
  navigator.locks.request(FILES, async () => {
    if (await isKept()) return;
    await fetchAll();
    await caches.open(pointer(SCOPE, VERSION));
    await dropAbandoned();
  });

/** @param {string} name */
async function keptFile(name) {
  const version = (await addresses()).findLast(([scope]) => scope === SCOPE)?.[1];
  /** @param {string} each */
  const find = (each) => caches.match(keyOf(each), { cacheName: FILES + version, ignoreVary: true });
  // Some hosts show NAME.html as NAME.
  return (await find(name)) ?? (await find(`${name}.html`)) ?? find(`${name}index.html`);
}

/**
 * Pages come from the host if it answers, so that a new export shows at once.
 * @param {Request} request
 */
async function answer(request) {
  const name = request.url.slice(SCOPE.length).replace(/[?#].*/, "");
  const kept = await keptFile(name);
  if (!kept) return fetch(request);
  if (isFixed(name)) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (reply) => (reply.status < 500 ? reply : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

worker.addEventListener("install", (event) =>
  event.waitUntil(keepUnless(hasThisExport).then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// A page may ask the old worker while a new one installs. The old must not then bring its export back.
worker.addEventListener("message", (event) =>
  event.waitUntil(keepUnless(hasAnyExport).then(() => event.source?.postMessage("kept"))),
);
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(SCOPE)) event.respondWith(answer(event.request));
});
