// The game master's app, as its tests drive it.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Page } from "@playwright/test";
import { WITHOUT_GPU } from "../chromium.ts";
import { test as base, expect } from "../workshop.ts";
import { Host } from "./host.ts";
import { OLD_WORLD } from "./worlds.ts";

/** Leaves out what is slow to paint: the forge screen, and the dashboard's map. */
const QUICK_SETTINGS = {
  forgeScreen: false,
  sound: false,
  notify: false,
  widgets: ["turn", "counts", "quests", "events", "trends", "notes", "rumour", "backup"],
};

export class App {
  constructor(readonly page: Page) {}

  get status() {
    return this.page.getByRole("status");
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  get dialog() {
    return this.page.getByRole("dialog").last();
  }

  get record() {
    return this.page.getByRole("article");
  }

  get rows() {
    return this.page.locator(".rows").getByRole("link");
  }

  button(name: string | RegExp, within = this.page) {
    return within.getByRole("button", { name, exact: true });
  }

  /** In the topmost dialog, if one is open. */
  async press(name: string | RegExp) {
    await this.button(
      name,
      this.page.locator("dialog:last-of-type, #app:not(:has(dialog))"),
    ).click();
  }

  /** By the sidebar. It waits for the screen, since the one before may have the same controls. */
  async visit(screen: string) {
    const link = this.page
      .locator(".sidebar > div")
      .getByRole("link", { name: new RegExp(`^${screen}`), includeHidden: true });
    await link.click();
    await expect(link).toHaveAttribute("aria-current", "page");
  }

  async settings(tab: string) {
    await this.visit("Settings");
    await this.page.getByRole("link", { name: tab }).click();
  }

  async saved() {
    await expect(this.page.locator(".saving")).toHaveText(/^\s*(Saved|Salvo)$/);
  }

  /** Forges a world through its form, and skips the forge screen if the settings show it. */
  async forge(seed = "2026", fields = {}) {
    await this.page.goto("world/#/new");
    for (const [label, value] of Object.entries({ Seed: seed, ...fields })) {
      await this.page.getByLabel(label, { exact: true }).fill(value);
    }
    await this.press("Forge");
    await this.skipForging();
  }

  async skipForging() {
    await expect(this.page).toHaveURL(/#\/w\//);
    // One step in the page, since the screen ends by itself and takes the button with it.
    await this.button("Skip").evaluateAll((buttons) => buttons[0]?.click());
    await this.saved();
  }

  async import(name: string, contents: string | Buffer = readFileSync(name)) {
    const file = {
      name: basename(name),
      mimeType: "application/json",
      buffer: Buffer.from(contents),
    };
    await this.page.getByLabel("Import", { exact: true }).setInputFiles(file);
  }

  /** Starts with the small WorldForge 1.2 world. */
  async start(world = OLD_WORLD) {
    await this.page.goto("world/#/library");
    await this.import("old.json", world);
    await expect(this.status).toContainText("was added");
  }

  /** Fills in the open form and saves it. `{ pick }` searches for a record, and `{ option }` selects. */
  async fill(fields: object) {
    for (const [label, value] of Object.entries(fields)) {
      const control = this.dialog.getByLabel(label, { exact: true }).first();
      if (value.option) await control.selectOption({ label: value.option });
      else await control.fill(value.pick ?? value);
      if (value.pick) await this.dialog.getByRole("option", { name: value.pick }).first().click();
    }
    await this.press("Save");
  }

  async open(list: string, title: string) {
    await this.visit(list);
    await this.page.getByRole("searchbox").fill(title);
    await this.rows
      .filter({ has: this.page.getByText(title, { exact: true }) })
      .first()
      .click();
    await expect(this.record.getByRole("heading", { level: 2 })).toHaveText(title);
  }

  async showPlayers() {
    await this.press("Player view");
    await expect(this.button("Leave player view")).toBeVisible();
  }

  async leavePlayers() {
    await this.press("Leave player view");
    await this.button("Show secrets").click();
    await expect(this.button("Player view")).toBeVisible();
  }

  async note(text: string) {
    await this.press(/^(Write|Edit) notes$/);
    await this.record.getByRole("textbox").fill(text);
    await this.press("Save notes");
    await expect(this.record.getByRole("textbox")).toBeHidden();
  }

  async download(button: string | RegExp) {
    const started = this.page.waitForEvent("download");
    await this.press(button);
    const download = await started;
    const bytes = readFileSync(await download.path());
    return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
  }

  /** What IndexedDB holds: each world's card with its text, in order of name, and the counts of the rest. */
  stored() {
    return this.page.evaluate(async () => {
      const done = (request) =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const database = await done(indexedDB.open("worldforge"));
      const tx = database.transaction(["cards", "bodies", "snapshots"]);
      const worlds = [];
      for (const { body, ...card } of await done(tx.objectStore("cards").getAll())) {
        worlds.push({
          ...card,
          text: new TextDecoder().decode(await done(tx.objectStore("bodies").get(body))),
        });
      }
      const [bodies, snapshots] = await Promise.all(
        ["bodies", "snapshots"].map((store) => done(tx.objectStore(store).count())),
      );
      database.close();
      return { worlds: worlds.sort((a, b) => a.name.localeCompare(b.name)), bodies, snapshots };
    });
  }

  /** The first stored world, once all is saved. */
  async world() {
    await this.saved();
    return JSON.parse((await this.stored()).worlds[0].text);
  }

  /** The same address in another tab. */
  async otherTab() {
    const page = await this.page.context().newPage();
    await page.goto(this.page.url());
    return new App(page);
  }

  async offlineReady() {
    await this.page.waitForFunction(() => navigator.serviceWorker.controller);
  }
}

export const test = base.extend({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, args: WITHOUT_GPU }),
    { scope: "worker" },
  ],
  viewport: { width: 1280, height: 860 },
  actionTimeout: 30_000,
  contextOptions: { reducedMotion: "reduce" },
  // Storing a release takes as long as a short test. Tests of offline use turn this back on.
  serviceWorkers: "block",
  /** The app's settings when it is first opened. `{}` gives its defaults. */
  settings: [QUICK_SETTINGS, { option: true }],
  context: async ({ context, settings }, use) => {
    await context.addInitScript((settings) => {
      if (location.protocol === "http:") localStorage["worldforge.settings"] ??= settings;
    }, JSON.stringify(settings));
    await use(context);
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here
  host: async ({}, use) => {
    const host = new Host();
    await host.start();
    await use(host);
    host.close();
  },
  baseURL: ({ host }, use) => use(host.url),
  app: ({ page }, use) => use(new App(page)),
});

export { expect };
