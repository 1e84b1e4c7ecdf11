// What both service workers share: a cache for each release, and the host's settings files.

import { PrecacheController, type PrecacheEntry } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkFirst } from "workbox-strategies";

declare const self: ServiceWorkerGlobalScope;

/** Defined by build/service-workers.ts. `id` is a hash of the files, and is stamped in the page. */
declare const RELEASE: { id: string; files: PrecacheEntry[] };

const { id, files } = RELEASE;
const PAGE = new URL("index.html", location.href).href;
const SETTINGS_TIMEOUT_S = 3;

/** Several copies of the site may share an origin, so the name holds this copy's path. */
function cachePrefix(app: string): string {
  return `${app} ${location.pathname}`;
}

/**
 * The precache of this release. Installing it fails on a host that is halfway through an upload:
 * each file must match its hash, and the page must carry the release's id. The page has no hash,
 * because some hosts, itch.io among them, add a script to it.
 */
export function releasePrecache(app: string): PrecacheController {
  const precache = new PrecacheController({
    cacheName: `${cachePrefix(app)} ${id}`,
    plugins: [
      {
        // Only a name with a hash in it may come from the HTTP cache unchecked.
        requestWillFetch: async ({ request }) =>
          isAsset(new URL(request.url)) ? request : new Request(request, { cache: "no-cache" }),
        async fetchDidSucceed({ event, request, response }) {
          const isPageToStore = event.type === "install" && request.url === PAGE;
          if (isPageToStore && !(await response.clone().text()).includes(id))
            throw new Error("The host's page is from another release.");
          return response;
        },
      },
    ],
  });
  precache.addToCacheList(files);
  return precache;
}

export function isAsset({ pathname }: URL): boolean {
  return pathname.startsWith(new URL("../assets/", location.href).pathname);
}

/** Deletes the caches made before this release's. A later one may belong to a waiting worker. */
export async function deleteOlderReleases(app: string): Promise<void> {
  const names = (await caches.keys()).filter((name) => name.startsWith(cachePrefix(app)));
  const own = names.indexOf(`${cachePrefix(app)} ${id}`);
  for (const name of names.slice(0, Math.max(0, own))) await caches.delete(name);
}

/**
 * The host edits its settings files after the build, so they belong to no release. Each comes from
 * the network, or else is its last copy, or else is empty.
 */
export function routeHostSettings(app: string, paths: string[]): void {
  const urls = paths.map((path) => new URL(path, location.href).href);
  const strategy = new NetworkFirst({
    cacheName: cachePrefix(`${app}-settings`),
    networkTimeoutSeconds: SETTINGS_TIMEOUT_S,
    fetchOptions: { cache: "no-cache" },
    matchOptions: { ignoreVary: true },
    plugins: [{ handlerDidError: async () => new Response("") }],
  });
  registerRoute(({ url }) => urls.includes(url.href), strategy);
  self.addEventListener("install", (event) => {
    event.waitUntil(Promise.all(urls.map((request) => strategy.handle({ event, request }))));
  });
}
