// WorldForge's service worker. A page and its files always come from one release. A new release
// waits until the user asks for it or closes the app.

import { PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { deleteOlderReleases, isAsset, releasePrecache, routeHostSettings } from "./release.ts";
import { ACTIVATE, PAGE_LOADED } from "./world-messages.ts";

declare const self: ServiceWorkerGlobalScope;

const APP = "worldforge";
const precache = releasePrecache(APP);

routeHostSettings(APP, ["cloud-config.js", "../public-url.js"]);
registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/.*/] }));
// A tab of an older release still gets its own assets, which the host may have deleted.
registerRoute(
  ({ url, sameOrigin }) => sameOrigin && isAsset(url),
  async ({ request }) => (await caches.match(request, { ignoreVary: true })) ?? fetch(request),
);

self.addEventListener("install", precache.install);
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => {
  if (event.data === ACTIVATE) self.skipWaiting();
  if (event.data === PAGE_LOADED) event.waitUntil(cleanUpIfOnlyTab());
});

async function cleanUpIfOnlyTab(): Promise<void> {
  if ((await self.clients.matchAll()).length <= 1) await deleteOlderReleases(APP);
}
