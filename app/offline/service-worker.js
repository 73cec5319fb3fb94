// Keeps one whole build of the site for use offline. The build puts `BUILD` above this text.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Copies of the site under other paths of one host share its caches.
const PREFIX = `trodden ${scope} `;
const CACHE = PREFIX + BUILD.version;
const SLOW_NETWORK_MS = 3_000;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length);
  event.respondWith(path === "" || path === "index.html" ? page(request) : file(request));
});

/** Stores every file or none. A file that does not match its hash is never stored. */
async function install() {
  const cache = await caches.open(CACHE);
  const store = async (/** @type {[string, string]} */ [path, integrity]) => {
    const url = scope + path;
    const named = /^(assets|runtime)\//.test(path);
    const kept = named && (await caches.match(url));
    if (kept) return cache.put(url, kept);
    return cache.add(new Request(url, { integrity, cache: named ? "default" : "reload" }));
  };
  const results = await Promise.allSettled(Object.entries(BUILD.files).map(store));
  if (results.some(({ status }) => status === "rejected")) {
    await caches.delete(CACHE);
    throw new Error("The site could not be stored whole.");
  }
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  // Another tab may still be running the last build, whose files the host no longer has.
  const tabs = await worker.clients.matchAll({ type: "window" });
  if (tabs.length > 1) older.pop();
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The host's page where it answers soon, so that a new build shows at once; else the stored one.
 * @param {Request} request
 */
async function page(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  /** @type {Response | undefined} */
  const answer = await Promise.race([
    fresh.catch(() => undefined),
    new Promise((resolve) => setTimeout(resolve, SLOW_NETWORK_MS)),
  ]);
  if (answer && answer.status < 400) return answer;
  return (await caches.match(scope, { cacheName: CACHE })) ?? fresh;
}

/** @param {Request} request */
async function file(request) {
  const own = await caches.match(request.url, { cacheName: CACHE });
  return own ?? (await caches.match(request.url)) ?? fetch(request);
}
