// WorldForge's service worker: installing, working offline, and updates.

import { createHash } from "node:crypto";
import { expect, test } from "./app.ts";
import { cacheNames, checkForUpdate, releasedWorker, releaseIdOf } from "./updates.ts";

test.use({ serviceWorkers: "allow" });

const [PAGE, WORKER] = ["world/index.html", "world/offline.js"];
const hash = (bytes) => `sha256-${createHash("sha256").update(bytes).digest("base64")}`;

/** Publishes the release `id`, whose style has a new name. Gives the files that it replaced. */
function publish(host, id: string) {
  const [oldPage, oldWorker] = [PAGE, WORKER].map((path) => String(host.file(path)));
  const [oldStyle] = /assets\/[^"]+\.css/.exec(oldPage);
  const style = `assets/world-${id}.css`;
  const [before, after] = [host.file(oldStyle), `${host.file(oldStyle)} html { --release: ${id} }`];
  const renew = (text: string) =>
    text.replaceAll(releaseIdOf(oldPage), id).replace(oldStyle, style);
  host.replaced
    .set(oldStyle, null)
    .set(style, after)
    .set(PAGE, renew(oldPage))
    .set(WORKER, renew(oldWorker).replace(hash(before), hash(after)));
  return { oldStyle, oldPage };
}

/** The release of the page, and what its style says of its own. */
const release = (page) =>
  page.evaluate(() => [
    document.querySelector("meta[name=release]").content,
    getComputedStyle(document.documentElement).getPropertyValue("--release"),
  ]);

/** Older caches go when a page loads with no other open, and a closed page may linger a moment. */
async function expectOnlyRelease(page, id: string) {
  await expect(async () => {
    await page.reload();
    await expect
      .poll(() => cacheNames(page), { timeout: 5000 })
      .toEqual([`worldforge ${id}`, "worldforge-settings"]);
  }).toPass({ timeout: 60_000 });
}

test("on a host that adds a script to the page, it can be installed and works offline", async ({
  app,
  page,
  context,
  host,
}) => {
  host.appendScript(PAGE);
  host.configure({ pix: "first" });
  await page.goto("world/index.html?v=1#/settings/about");
  await app.offlineReady();
  const browser = await context.newCDPSession(page);
  const { errors, manifest } = await browser.send("Page.getAppManifest");
  expect([errors, manifest.scope]).toEqual([[], `${host.url}world/`]);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // A test's browser profile is a private one.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

  // The host's settings files change with no new release, and their last copies serve offline.
  host.configure({ pix: "second" });
  host.replaced.set("public-url.js", 'window.ODDFORGE_PUBLIC_URL = "https://example.invalid/"');
  await page.reload();
  await expect(page.getByRole("code")).toHaveText("second");
  const storedSettings = () =>
    page.evaluate(async () => {
      const texts = ["cloud-config.js", "../public-url.js"].map(async (url) =>
        (await caches.match(url)).text(),
      );
      return (await Promise.all(texts)).join();
    });
  await expect.poll(storedSettings).toMatch(/second.*example\.invalid/);
  host.isDown = true;
  await page.reload();
  await expect(page.getByRole("code")).toHaveText("second");
  expect(await page.evaluate("[addedByHost, ODDFORGE_PUBLIC_URL]")).toEqual([
    true,
    "https://example.invalid/",
  ]);
});

test("an update never mixes two releases, in this tab or another", async ({ app, page, host }) => {
  await app.start();
  await app.offlineReady();
  const other = await app.otherTab();
  const first = await release(page);

  // Halfway through an upload, the new worker is there and one other file is not yet new.
  const { oldStyle, oldPage } = publish(host, "next");
  for (const [path, stale] of [
    [PAGE, oldPage],
    ["assets/world-next.css", "html {}"],
  ]) {
    const fresh = host.file(path);
    host.replaced.set(path, stale);
    expect(await checkForUpdate(page)).toBe("redundant");
    host.replaced.set(path, fresh);
  }
  await expect.poll(() => checkForUpdate(page)).toBe("installed");
  await expect(app.button("Reload")).toBeVisible();
  await page.reload();
  expect(await release(page)).toEqual(first);

  await app.press("Advance a turn");
  await expect(app.status).toHaveText(/ Turn 4$/);
  await Promise.all([page.waitForEvent("load"), app.press("Reload")]);
  expect(await release(page)).toEqual(["next", "next"]);
  for (const tab of [page, other.page])
    await expect(tab.locator(".topbar .when")).toHaveText(/ Turn 4$/);
  expect(await release(other.page)).toEqual(first);
  const status = await other.page.evaluate(
    async (path) => (await fetch(`../${path}`)).status,
    oldStyle,
  );
  expect(status).toBe(200);
  await expect(other.button("Reload")).toBeVisible();

  await other.page.close();
  await expectOnlyRelease(page, "next");
});

test("the first release's worker hands over when its page asks, and its cache goes", async ({
  page,
  host,
}) => {
  const id = releaseIdOf(host.file(PAGE));
  const oldPage = '<script>navigator.serviceWorker.register("offline.js")</script>';
  const oldRelease = { name: "old", files: [["index.html", hash(oldPage)]] };
  host.replaced
    .set(PAGE, oldPage)
    .set(WORKER, releasedWorker("world", `const RELEASE = ${JSON.stringify(oldRelease)}`));
  await page.goto("world/");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(await cacheNames(page)).toEqual(["worldforge old"]);

  host.replaced.clear();
  await expect.poll(() => checkForUpdate(page)).toBe("installed");
  host.isDown = true;
  // This is what the Reload button of that release does.
  await page.evaluate(async () => {
    const workers = navigator.serviceWorker;
    (await workers.getRegistration()).waiting.postMessage("take over");
    await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  });
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Forge a world");
  await expectOnlyRelease(page, id);
});
