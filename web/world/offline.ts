// The service worker. A page and its files always come from one release: a new one is stored whole
// or not at all, and waits until the user asks for it or closes the app.

/** The build lists the release's files here, each with its hash. */
declare const RELEASE: { name: string; files: [path: string, integrity: string][] };

interface AppEvent extends Event {
  data: unknown;
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const scope = self as unknown as {
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(name: string, listener: (event: AppEvent) => void): void;
};

/** Several copies of the site may share an origin, each under its own path. */
const FAMILY = `worldforge ${location.pathname} `;
const OWN = FAMILY + RELEASE.name;
const HOME = new URL("./", location.href).href;
/** The host edits these files after the build, so they belong to no release. */
const CONFIGS = [`${HOME}cloud-config.js`, new URL("../public-url.js", HOME).href];
const CONFIG_WAIT_MS = 3000;

scope.addEventListener("install", (event) => event.waitUntil(install()));
scope.addEventListener("activate", (event) => event.waitUntil(scope.clients.claim()));
scope.addEventListener("message", (event) => {
  if (event.data === "take over") scope.skipWaiting();
  if (event.data === "running") event.waitUntil(dropOlder());
});
scope.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(`${location.origin}/`))
    event.respondWith(respond(event.request));
});

async function install(): Promise<void> {
  // The hashes refuse a host that is halfway through an upload. Only hashed names may be cached.
  const requests = RELEASE.files.map(
    ([path, integrity]) =>
      new Request(path, { integrity, cache: path.includes("assets/") ? "default" : "reload" }),
  );
  const cache = await caches.open(OWN);
  await cache.addAll(requests);
  await Promise.allSettled(CONFIGS.map((url) => cache.add(url)));
}

/** A tab of an older release may still need its files, so they go only when no other tab is open. */
async function dropOlder(): Promise<void> {
  if ((await scope.clients.matchAll()).length > 1) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(FAMILY));
  for (const name of names.slice(0, Math.max(0, names.indexOf(OWN)))) await caches.delete(name);
}

async function respond(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "");
  const options = { ignoreVary: true };
  const own = await caches.open(OWN);
  if (CONFIGS.includes(url)) {
    const fresh = await fetch(url, {
      cache: "no-cache",
      signal: AbortSignal.timeout(CONFIG_WAIT_MS),
    }).catch(() => undefined);
    if (fresh?.ok) await own.put(url, fresh.clone()).catch(() => {});
    return fresh ?? (await own.match(url, options)) ?? new Response("");
  }
  const stored = await own.match(url === HOME ? `${HOME}index.html` : url, options);
  return (
    stored ??
    (url.includes("/assets/") ? await caches.match(url, options) : undefined) ??
    fetch(request)
  );
}

export {};
