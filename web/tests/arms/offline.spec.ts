// The static build: under a sub-path, with nothing from another origin, installable and offline.

import { once } from "node:events";
import { join } from "node:path";
import { preview } from "vite";
import { expect, test } from "../workshop.ts";
import { button, store } from "./arms.ts";

test.use({ viewport: { width: 480, height: 320 } });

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
  await button(page, "Let's play").click();
  await expect(page.getByRole("timer")).toHaveText("3:00");
  await expect(page.getByRole("alert")).toBeEmpty();
  expect(strays).toEqual([]);
});
