// Working offline, and taking what Android shares with us. The build puts VERSION and FILES above this.
// A new version waits until the old one's tabs are closed, and its files lie in a folder of their own, so the two never mix.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `${scope} ${VERSION}`;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request("./", { cache: "reload" }), ...FILES]);
  if (!(await (await cache.match("./"))?.text())?.includes(VERSION)) throw new Error("The host is between two versions.");
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(`${scope} `) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function takeShare(request) {
  const form = await request.formData().catch(() => new FormData());
  form.append("text", ""); // a form without fields cannot be read back
  await (await caches.open(`inbox ${scope}`)).put(`shared-${crypto.randomUUID()}`, new Response(form));
  return Response.redirect(scope, 303);
}

/** @param {Request} request */
async function answer(request) {
  const cache = await caches.open(CACHE);
  const isPage = [scope, `${scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  return (await cache.match(isPage ? "./" : request)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(event.request.method === "POST" ? takeShare(event.request) : answer(event.request)));
