// Installing the app, and moving to a new release when the user asks.

import { signal } from "@preact/signals";
import { flush } from "./session.ts";

/** The one-file build has no manifest, and nothing to fetch. */
export const isHosted = document.querySelector("link[rel=manifest]") !== null;

/** Only then can it be Oddforge itself that serves the page. */
export const isOnThisComputer = ["127.0.0.1", "localhost"].includes(location.hostname);

export const updateReady = signal(false);
export const install = signal<(() => void) | null>(null);

let registration: ServiceWorkerRegistration | undefined;

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  install.value = () => {
    install.value = null;
    (event as Event & { prompt(): void }).prompt();
  };
});

export async function watchReleases(): Promise<void> {
  if (!isHosted || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  let isControlled = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    // Another tab took the new release. This one carries on with its own until it is reloaded.
    if (isControlled) updateReady.value = true;
    isControlled = true;
  });
  workers.controller?.postMessage("running");
  const found = await workers.register("offline.js");
  registration = found;
  const look = () => {
    if (found.waiting && workers.controller) updateReady.value = true;
  };
  look();
  found.installing?.addEventListener("statechange", look);
  found.addEventListener("updatefound", () =>
    found.installing?.addEventListener("statechange", look),
  );
  document.addEventListener(
    "visibilitychange",
    () => document.hidden || found.update().catch(() => {}),
  );
}

export async function takeUpdate(): Promise<void> {
  if (!(await flush())) return;
  if (!registration?.waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("take over");
}

/** Phones show a notification only through the service worker. */
export function notify(title: string, body: string): void {
  if (!("Notification" in window) || Notification.permission !== "granted") return;
  if (registration?.active)
    registration.showNotification(title, { body, icon: "icon.png" }).catch(() => {});
  else new Notification(title, { body });
}
