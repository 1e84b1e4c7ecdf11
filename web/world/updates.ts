// The page's side of the service worker: registering it, installing the app, offering a new
// release, and notifications.
//
// workbox-window is not used: it stops listening after the first update that it did not start, and
// so would miss a good release that follows a half-uploaded one.

import { signal } from "@preact/signals";
import { ACTIVATE, PAGE_LOADED } from "../service-workers/world-messages.ts";
import { isHosted } from "./hosting.ts";
import { saveNow } from "./session.ts";

export const updateReady = signal(false);
/** Opens the browser's dialog for installing the app, while the browser offers that. */
export const promptInstall = signal<(() => void) | null>(null);

let registration: ServiceWorkerRegistration | undefined;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  promptInstall.value = () => {
    promptInstall.value = null;
    (event as Event & { prompt(): void }).prompt();
  };
});

export async function registerServiceWorker(): Promise<void> {
  if (!isHosted || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let isControlled = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    // Another tab took the new release. This one carries on with its own until it is reloaded.
    if (isControlled) updateReady.value = true;
    isControlled = true;
  });
  workers.controller?.postMessage(PAGE_LOADED);
  const found = await workers.register("offline.js");
  registration = found;
  const checkWaiting = () => {
    if (found.waiting && workers.controller) updateReady.value = true;
  };
  checkWaiting();
  found.installing?.addEventListener("statechange", checkWaiting);
  found.addEventListener("updatefound", () =>
    found.installing?.addEventListener("statechange", checkWaiting),
  );
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || found.update().catch(() => {}),
  );
}

export async function applyUpdate(): Promise<void> {
  if (!(await saveNow())) return;
  if (!registration?.waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage(ACTIVATE);
}

/** Phones show a notification only through the service worker. */
export function notify(title: string, body: string): void {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  if (registration?.active)
    registration.showNotification(title, { body, icon: "icon.png" }).catch(() => {});
  else new Notification(title, { body });
}
