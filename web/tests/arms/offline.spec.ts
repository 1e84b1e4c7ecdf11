// The static build: under a sub-path, with nothing from another origin, installable and offline.

import { once } from "node:events";
import { join } from "node:path";
import { preview } from "vite";
import { Host } from "../world/host.ts";
import { cacheNames, checkForUpdate, releasedWorker, releaseIdOf } from "../world/updates.ts";
import { button, expect, store, test } from "./arms.ts";

test.use({ viewport: { width: 480, height: 320 }, serviceWorkers: "allow" });

test("the static site plays under a sub-path, and then with its server gone", async ({
  page,
  workshop,
}) => {
  workshop.run("site", "--out", "public/games/odd");
  const { httpServer, resolvedUrls } = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir: join(workshop.folder, "public") },
    preview: { host: "127.0.0.1", port: 0 },
  });
  const base = `${resolvedUrls.local[0]}games/odd/`;
  const strays = [];
  page.context().on("request", (request) => {
    if (/^http/.test(request.url()) && !request.url().startsWith(base)) strays.push(request.url());
  });
  await store(page, { version: 1, settings: { quality: "low" } });
  await page.goto(`${base}arms/`);
  await page.evaluate(() => navigator.serviceWorker.ready);

  const session = await page.context().newCDPSession(page);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  // A test's browser is private, which alone forbids installing.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  httpServer.close();
  httpServer.closeAllConnections();
  await once(httpServer, "close");
  await page.goto(`${base}arms/?probe&hero=robot`);
  await button(page, "Sculpt3D ⇄ Simple3D").click();
  await expect(page.getByRole("status")).toHaveText("Every model is now Simple3D.");
  await button(page, "Toy bench").click();
  await button(page, "Play with it").click();
  await button(page, "Let's play").click();
  await expect(page.getByRole("timer")).toHaveText("3:00");
  await expect(page.getByRole("alert")).toBeEmpty();
  expect(strays).toEqual([]);
});

test("the first release's worker is replaced, on a host that adds a script to the page", async ({
  page,
}) => {
  const host = new Host();
  await host.start();
  host.replaced.set("arms/offline.js", releasedWorker("arms", 'const FILES = ["index.html"]'));
  // The icon is in the worker's scope, and does not start the game.
  await page.goto(`${host.url}arms/icon.svg`);
  await page.evaluate(async () => {
    await navigator.serviceWorker.register("offline.js");
    await navigator.serviceWorker.ready;
  });
  await page.reload();
  expect(await cacheNames(page)).toEqual(["odd-arms"]);

  host.replaced.clear();
  host.appendScript("arms/index.html");
  const published = host.file("arms/index.html");
  await checkForUpdate(page);
  await expect
    .poll(() => cacheNames(page))
    .toEqual([`odd-arms ${releaseIdOf(published)}`, "odd-arms-settings"]);

  const fetchPage = () => page.evaluate(async () => (await fetch("./?hero=robot")).text());
  host.replaced.set("arms/index.html", "A newer page");
  expect(await fetchPage()).toBe("A newer page");
  host.close();
  expect(await fetchPage()).toBe(published);
});
