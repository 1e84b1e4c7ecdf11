// The app on a static host: its size, installing it, updating it, and its one-file form.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "./app.ts";
import { SITE } from "./host.ts";

/** Publishes a release whose style has a new name, and which calls itself `name`. */
function publish(host, name: string) {
  const hash = (bytes) => `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
  let [page, worker] = ["world/index.html", "world/offline.js"].map((path) =>
    String(host.file(path)),
  );
  const oldPage = page;
  const [style] = /assets\/[^"]+\.css/.exec(page);
  const renamed = `assets/world-${name}.css`;
  const [before, after] = [host.file(style), `${host.file(style)} html { --release: ${name} }`];
  page = page.replace(style, renamed).replace("<html", `<html data-release="${name}"`);
  worker = worker
    .replace(/"name":"\w+"/, `"name":"${name}"`)
    .replace(style, renamed)
    .replace(hash(before), hash(after))
    .replace(hash(oldPage), hash(page));
  host.replaced
    .set(style, null)
    .set(renamed, after)
    .set("world/index.html", page)
    .set("world/offline.js", worker);
  return { style, oldPage };
}

const release = (page) =>
  page.evaluate(() => [
    document.documentElement.dataset.release ?? "",
    getComputedStyle(document.documentElement).getPropertyValue("--release"),
  ]);

test.describe("without the service worker's own downloads", () => {
  test.use({ serviceWorkers: "block" });

  test("first use takes under 2.5 MB from a host that compresses nothing, and no other host", async ({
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
    expect([...host.sent.values()].reduce((sum, bytes) => sum + bytes)).toBeLessThan(2_500_000);
    expect(asked.filter((url) => /^http/.test(url) && !url.startsWith(host.url))).toEqual([]);
    expect([...host.sent.keys()].filter((path) => /account|three|annex/.test(path))).toEqual([]);
  });
});

test("it can be installed", async ({ app, page, context, host }) => {
  await page.goto("world/");
  await app.offlineReady();
  const browser = await context.newCDPSession(page);
  const { errors, manifest } = await browser.send("Page.getAppManifest");
  expect([errors, manifest.scope]).toEqual([[], `${host.url}world/`]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // A test's browser profile is a private one.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("an update never mixes two releases, in this tab or another", async ({ app, page, host }) => {
  await app.start();
  await app.offlineReady();
  const other = await app.otherTab();
  const check = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.getRegistration()).update();
      return new Promise((resolve) =>
        installing.addEventListener("statechange", () => resolve(installing.state)),
      );
    });

  // Halfway through an upload, the new worker is there and the page is still the old one.
  const { style, oldPage } = publish(host, "next");
  const newPage = host.file("world/index.html");
  host.replaced.set("world/index.html", oldPage);
  expect(await check()).toBe("redundant");
  host.replaced.set("world/index.html", newPage);
  expect(await check()).toBe("installed");
  await page.reload();
  expect(await release(page)).toEqual(["", ""]);

  await app.press("Advance a turn");
  await Promise.all([page.waitForEvent("load"), app.press("Reload")]);
  expect(await release(page)).toEqual(["next", "next"]);
  await expect(page.locator(".topbar .when")).toHaveText(
    await other.page.locator(".topbar .when").textContent(),
  );
  expect(await release(other.page)).toEqual(["", ""]);
  expect(await other.page.evaluate(async (path) => (await fetch(`../${path}`)).status, style)).toBe(
    200,
  );
  await expect(other.button("Reload")).toBeVisible();

  await other.page.close();
  await page.reload();
  await expect
    .poll(() => page.evaluate(() => caches.keys()))
    .toEqual([expect.stringContaining("next")]);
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
  await app.button("Skip").click();
  await app.saved();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("On a stick");
  await expect(page.locator(".overlook.painted")).toBeVisible();
  // A file has no cookies, so the choice was kept in local storage.
  await expect(app.button("Understood")).toBeHidden();
  expect(asked.filter((url) => !/^(data|blob):/.test(url) && !url.startsWith(file))).toEqual([]);
});
