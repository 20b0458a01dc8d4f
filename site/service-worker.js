// Working offline, and taking what Android shares with us. The build puts VERSION and FILES above this.
// A new version waits until the old one's tabs are closed, and its files lie in a folder of their own, so the two never mix.
const { scope } = registration;
const CACHE = `${scope} ${VERSION}`;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request("./", { cache: "reload" }), ...FILES]);
  if (!(await (await cache.match("./")).text()).includes(VERSION)) throw new Error("The host is between two versions.");
}

async function activate() {
  for (const name of await caches.keys()) if (name.startsWith(`${scope} `) && name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function takeShare(request) {
  await (await caches.open(`shared ${scope}`)).put(`shared-${crypto.randomUUID()}`, new Response(await request.formData()));
  return Response.redirect(scope, 303);
}

async function answer(request) {
  const cache = await caches.open(CACHE);
  const isPage = [scope, `${scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  return (await cache.match(isPage ? "./" : request)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.respondWith(event.request.method === "POST" ? takeShare(event.request) : answer(event.request)));
