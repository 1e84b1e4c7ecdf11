// The service worker. The network comes first, so a new release shows at once; without one, the
// game is served from the last release that was stored whole.

/** The build lists the page's files here. */
declare const FILES: string[];

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as {
  skipWaiting(): Promise<void>;
  addEventListener(name: string, listener: (event: WorkerEvent) => void): void;
};

/** Several copies of the site may share an origin, each under its own path. */
const CACHE = `odd-arms ${location.pathname}`;

worker.addEventListener("install", (event) => event.waitUntil(store()));

worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});

async function store(): Promise<void> {
  const files = [...FILES, "app.webmanifest", "icon.svg"];
  for (const set of ["sculpt", "simple"]) {
    const folder = `models/${set}/`;
    const manifest: { slots: object } = await (await fetch(`${folder}manifest.json`)).json();
    const models = Object.values(manifest.slots).map(encodeURIComponent);
    files.push(...["manifest.json", ...models].map((file) => folder + file));
  }
  const wanted = new Set(files.map((file) => new URL(file, location.href).href));
  const cache = await caches.open(CACHE);
  // `addAll` stores all or none.
  await cache.addAll([...wanted].map((url) => new Request(url, { cache: "no-cache" })));
  for (const old of await cache.keys()) if (!wanted.has(old.url)) await cache.delete(old);
  await worker.skipWaiting();
}

async function answer(request: Request): Promise<Response> {
  try {
    return await fetch(request);
  } catch {
    const url = request.url.replace(/\/([?#].*)?$/, "/index.html");
    const options = { cacheName: CACHE, ignoreSearch: true, ignoreVary: true };
    return (await caches.match(url, options)) ?? Response.error();
  }
}
