// Drives a service worker through an update.

import { readFileSync } from "node:fs";

/** The worker of the first release, with `preamble` in place of what its build put before it. */
export function releasedWorker(app: "arms" | "world", preamble: string): string {
  const url = new URL(`fixtures/released-${app}-worker.js`, import.meta.url);
  return `${preamble};\n${readFileSync(url, "utf8")}`;
}

/** Has the browser fetch the worker again. Gives "installed", or "redundant" if that failed. */
export function checkForUpdate(page): Promise<string> {
  return page.evaluate(async () => {
    const { installing, waiting } = await (
      await navigator.serviceWorker.getRegistration()
    ).update();
    // The browser also checks by itself after a page loads, and may have been first.
    if (!installing) return waiting?.state ?? "redundant";
    return new Promise((resolve) =>
      installing.addEventListener("statechange", () => resolve(installing.state)),
    );
  });
}

/** The names of the caches, without the site's path. */
export async function cacheNames(page): Promise<string[]> {
  const names = await page.evaluate(() => caches.keys());
  return names.map((name) => name.replace(/ \S+offline\.js/, "")).sort();
}

export function releaseIdOf(html: string | Buffer): string {
  return /<meta name="release" content="(\w+)">/.exec(String(html))[1];
}
