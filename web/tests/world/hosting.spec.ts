// The app on a static host: what it downloads, and its one-file form. budgets.bench.ts has its size.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "./app.ts";
import { SITE } from "./host.ts";

test.use({ settings: {} });

test("first use asks no other host, and loads neither the cloud client nor Three.js", async ({
  app,
  page,
  host,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await app.forge();
  await app.settings("Data & backup");
  await expect(page.getByRole("region", { name: "Cloud copy" })).toContainText(
    "the cloud copy is off",
  );

  expect(asked.filter((url) => /^http/.test(url) && !url.startsWith(host.url))).toEqual([]);
  expect([...host.sent.keys()].filter((path) => /account|three/.test(path))).toEqual([]);
});

test("the site's own page, opened from disk, leads to the one file", async ({
  page,
  expectedErrors,
}) => {
  expectedErrors.push(/CORS|ERR_FAILED/);
  await page.goto(pathToFileURL(join(SITE, "world/index.html")).href, { waitUntil: "commit" });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Forge a world");
});

test("the one file opens from disk, forges, and keeps its library", async ({ app, page }) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url().slice(0, 200)));
  const file = pathToFileURL(join(SITE, "world/worldforge.html")).href;
  await page.goto(file);
  await app.press("Understood");
  await page.getByLabel("The world's name").fill("On a stick");
  await app.press("Forge");
  await app.skipForging();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("On a stick");
  await expect(page.locator(".overlook.painted")).toBeVisible();
  // A file has no cookies, so the choice was kept in local storage.
  await expect(app.button("Understood")).toBeHidden();
  expect(asked.filter((url) => !/^(data|blob):/.test(url) && !url.startsWith(file))).toEqual([]);
});
