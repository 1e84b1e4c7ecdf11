// The app on a static host: what it downloads, and its one-file form. budgets.bench.ts has its size.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "./app.ts";
import { SITE } from "./host.ts";

test.use({ settings: {} });

test("first use asks no other host, and loads no cloud client, Three.js or engine's extras", async ({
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
  expect([...host.sent.keys()].filter((path) => /account|three|extras/.test(path))).toEqual([]);
});

test("when the engine's extras do not arrive whole, the world goes on and they are asked for again", async ({
  app,
  page,
  host,
  expectedErrors,
}) => {
  expectedErrors.push(/404/);
  const extras = `assets/${readdirSync(join(SITE, "assets")).find((it) => it.startsWith("world-extras"))}`;
  const cutShort = host.file(extras).subarray(0, 100_000);
  await app.forge();
  await app.visit("Quests");
  await app.rows.first().click();
  const title = await app.record.getByRole("heading", { level: 2 }).textContent();
  for (const [sent, cause] of [
    [null, "HTTP 404"],
    [cutShort, ""],
  ]) {
    host.replaced.set(extras, sent);
    await app.press("Prepare");
    await expect(app.alert).toContainText(`The engine did not load (${cause}`);
    await app.press("Dismiss");
    await expect(app.alert).toBeHidden();
  }
  await app.note("Written meanwhile.");

  host.replaced.clear();
  await app.press("Prepare");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
  expect(JSON.stringify(await app.world())).toContain("Written meanwhile.");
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
