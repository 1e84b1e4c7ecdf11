// The service worker of ODD ARMS. The network comes first, so a new release shows at once. With no
// network, the game comes from the last release that was stored whole.

import { setCatchHandler, setDefaultHandler } from "workbox-routing";
import { NetworkOnly } from "workbox-strategies";
import { deleteOlderReleases, releasePrecache, routeHostSettings } from "./release.ts";

declare const self: ServiceWorkerGlobalScope;

const APP = "odd-arms";
const MODEL_FOLDERS = ["models/sculpt/", "models/simple/"];
const precache = releasePrecache(APP);

routeHostSettings(APP, ["../public-url.js"]);
setDefaultHandler(new NetworkOnly());
setCatchHandler(async ({ url }) => {
  const file = url.origin + url.pathname.replace(/\/$/, "/index.html");
  return (await caches.match(file, { cacheName: precache.strategy.cacheName })) ?? Response.error();
});

self.addEventListener("install", (event) => event.waitUntil(install(event)));
self.addEventListener("activate", (event) => event.waitUntil(deleteOlderReleases(APP)));

/** `--models` replaces a set after the build, so the models are listed from the host's manifests. */
async function install(event: ExtendableEvent): Promise<void> {
  for (const folder of MODEL_FOLDERS) {
    const manifest = await fetch(`${folder}manifest.json`, { cache: "no-cache" });
    const { slots }: { slots: Record<string, string> } = await manifest.json();
    const files = ["manifest.json", ...Object.values(slots).map(encodeURIComponent)];
    precache.addToCacheList(files.map((file) => ({ url: folder + file, revision: null })));
  }
  await precache.install(event);
  await self.skipWaiting();
}
