// The forge screen, the settings and the legal pages.

import { readFileSync } from "node:fs";
import { expect, test } from "./app.ts";

test.use({ settings: {} });

/** Records the page's notes and notifications, and the event in which each sound was set up. */
function listen(page) {
  return page.addInitScript(() => {
    window.heard = { notes: 0, notifications: [], audioStartedIn: [] };
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        heard.audioStartedIn.push(window.event?.type);
      }
    };
    OscillatorNode.prototype.start = () => heard.notes++;
    OscillatorNode.prototype.stop = () => {};
    ServiceWorkerRegistration.prototype.showNotification = async (_, { body }) =>
      heard.notifications.push(body);
    Object.defineProperty(Notification, "permission", { value: "granted" });
  });
}

test.describe("with the service worker, which shows notifications", () => {
  test.use({ serviceWorkers: "allow" });

  test("the forge screen shows its stages, and ends with a sound, a red notice and a notification", async ({
    app,
    page,
  }) => {
    await listen(page);
    await page.clock.install();
    await page.goto("world/");
    await app.offlineReady();
    // The screen then lasts its shortest time, 12 seconds. The numbers must still differ, because
    // Comlink makes the ids of its requests from them.
    await page.evaluate(() => {
      const { random } = Math;
      Math.random = () => random() / 1e6;
    });
    await page.getByLabel("The world's name").fill("Aldmere");
    await page.clock.pauseAt(Date.now() + 600_000);
    await app.press("Forge");
    await expect(page.locator("[aria-current=step]")).toHaveText("Raising the land");
    await page.clock.runFor(12_000 - 300);
    await expect(page.locator("[aria-current=step]")).toHaveText("Posting quests8");
    await expect(page.getByRole("listitem").filter({ hasText: "Peopling" })).toContainText("48");
    await page.clock.runFor(600);
    await expect(app.status).toHaveText("Aldmere is ready.");
    await expect(app.status.locator("..")).toHaveCSS("background-color", "rgb(193, 39, 29)");
    expect(await page.evaluate("heard")).toEqual({
      notes: 3,
      notifications: ["Aldmere is ready."],
      // iOS plays only audio that was set up in a completed tap.
      audioStartedIn: ["submit"],
    });
    await page.clock.runFor(7000);
    await expect(app.status).toHaveText("");
  });
});

test("the settings turn things off, shape the dashboard, add lore, and outlast a reload", async ({
  app,
  page,
}) => {
  await listen(page);
  await page.goto("world/#/settings");
  for (const label of [/forge screen/, /short sound/, /system notification/])
    await page.getByLabel(label).uncheck();
  await page.getByLabel("Your name").fill("Mestre");
  const picture = (label: string, buffer: Buffer) =>
    page
      .getByLabel(label, { exact: true })
      .setInputFiles({ name: "me.png", mimeType: "image/png", buffer });
  await picture("Photo", Buffer.from("not a picture"));
  await expect(app.alert).toContainText("me.png: it is not a picture");
  for (const label of ["Photo", "Banner"]) {
    await picture(label, readFileSync("ui/icon.png"));
    await expect(page.getByRole("img", { name: label })).toBeVisible();
  }
  await page.getByRole("link", { name: "Appearance" }).click();
  await page.getByLabel("Light").check();
  await page.getByLabel("Map", { exact: true }).uncheck();
  await app.press("Move up: In this world");
  await page.getByRole("link", { name: "Data & backup" }).click();
  const addLore = (name: string, text: string) =>
    page
      .getByLabel("Add a lore file")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await addLore("typo.toml", "lok = []");
  await expect(app.alert).toContainText(/typo\.toml.*unknown field `lok`/s);
  const looks = Array(200).fill('["um chapéu de queijo", "a hat made of cheese"]');
  await addLore("mine.toml", `\uFEFFlook = [${looks}]`);
  await expect(app.status).toContainText("mine.toml");
  await page.reload();
  await expect(page.getByText("mine.toml")).toBeVisible();

  await app.visit("New world");
  await page.getByLabel("Seed", { exact: true }).fill("2026");
  await app.press("Forge");
  await expect(app.status).toContainText("is ready");
  expect(await page.evaluate("heard")).toEqual({ notes: 0, notifications: [], audioStartedIn: [] });
  await expect(page.locator(".widgets h2").first()).toHaveText("In this world");
  await expect(page.getByRole("link", { name: "Open the map" })).toBeHidden();
  await expect(page.locator(".hero img")).toHaveCount(2);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(241, 229, 203)");
  const { npcs } = await app.world();
  expect(npcs.map(({ aparencia }) => aparencia)).toContain("a hat made of cheese");
});

test("the one cookie lasts 180 days, and a contact link and Pix appear only where the host gives them", async ({
  app,
  page,
  context,
  host,
}) => {
  await page.goto("world/#/settings/about");
  await expect(page.getByRole("link", { name: "Terms of use" })).toBeVisible();
  await expect(page.getByRole("heading", { name: /Pix|Contact/ })).toHaveText(["Contact"]);
  const contact = page.getByRole("link", { name: "https://example.invalid/issues" });
  await expect(contact).toBeHidden();
  expect(await context.cookies()).toEqual([]);
  await app.press("Understood");
  const [cookie, ...others] = await context.cookies();
  expect([Math.round((cookie.expires - Date.now() / 1000) / 86_400), others]).toEqual([180, []]);

  host.configure({ contact: "https://example.invalid/issues", pix: "chave@example.invalid" });
  await page.reload();
  await expect(page.getByRole("heading", { name: /Pix|Contact/ })).toHaveCount(2);
  await expect(contact).toBeVisible();
  await expect(app.button("Understood")).toBeHidden();
  await page.getByRole("link", { name: "Privacy", exact: true }).click();
  await expect(page.getByRole("link", { name: /LGPD|guide to cookies/ })).toHaveCount(2);
  await page.goto("world/#/settings/about/cookies");
  await expect(app.record).toContainText(cookie.name);
  await app.press("Remove the cookie");
  expect(await context.cookies()).toEqual([]);
});
