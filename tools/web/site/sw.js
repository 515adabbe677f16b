// The service worker. It keeps the site for offline use, and adds the two headers that let threads share memory,
// since hosts such as GitHub Pages cannot.

/** @type {any} TypeScript cannot have a page's types and a service worker's at once. */
const worker = self;
const CACHE = `markvm ${worker.registration.scope}`;
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

/** @param {string} path */
const addressOf = (path) => new URL(path, worker.registration.scope).href;
/** tools/web/build.js fills this in, with a hash of the files, so that any change to the site makes a new worker. */
const SITE = MARKVM_SITE;
const [PAGE, JAVA] = [SITE.page, SITE.java].map((paths) => paths.map(addressOf));

/** A pack's name changes with its contents, so a stored one is never stale. @param {string} address */
const isPack = (address) => address.endsWith('.bin');

/** @type {(address: string, event: any) => Promise<Response>} */
async function obtain(address, event) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(address);
  if (stored && isPack(address)) return stored;
  try {
    const response = await fetch(address, { cache: isPack(address) ? 'default' : 'no-cache' });
    if (!response.ok) return stored ?? response;
    event.waitUntil(cache.put(address, response.clone()).catch(() => {})); // A full disk only costs the offline copy.
    return response;
  } catch (error) {
    if (stored) return stored;
    throw error;
  }
}

/** @param {Response} response */
function isolate({ body, status, headers }) {
  const isolated = new Response(body, { status, headers });
  for (const [name, value] of Object.entries(ISOLATION)) isolated.headers.set(name, value);
  return isolated;
}

/** @param {string[]} addresses */
async function keep(addresses) {
  const cache = await caches.open(CACHE);
  for (const address of addresses) if (!(await cache.match(address))) await cache.add(address);
}

async function whatIsKept() {
  const stored = (await (await caches.open(CACHE)).keys()).map(({ url }) => url);
  const [hasPage, hasJava] = [PAGE, JAVA].map((addresses) => addresses.every((address) => stored.includes(address)));
  return !hasPage ? 'nothing' : hasJava ? 'all' : 'assembly';
}

/** The files of one version must stay together. */
async function dropOldVersion() {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) if (!isPack(url) || ![...PAGE, ...JAVA].includes(url)) await cache.delete(url);
}

worker.oninstall = () => worker.skipWaiting();
worker.onactivate = (/** @type {any} */ event) =>
  event.waitUntil(dropOldVersion().then(() => Promise.all([worker.clients.claim(), keep(PAGE.filter((url) => !isPack(url)))])));

worker.onfetch = (/** @type {any} */ event) => {
  const address = event.request.url.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
  if (PAGE.includes(address) || JAVA.includes(address)) event.respondWith(obtain(address, event).then(isolate));
};

/** @type {Promise<unknown>} Requests take turns, or two of them would each download the JDK. */
let keeping = Promise.resolve();

worker.onmessage = (/** @type {any} */ event) => {
  keeping = keeping.then(() => keep(event.data.withJdk ? [...PAGE, ...JAVA] : PAGE)).catch(() => {});
  event.waitUntil(keeping.then(whatIsKept).then((answer) => event.ports[0].postMessage(answer)));
};
