// Nothing is lost: not to a closed tab, a full disk, a second tab, damage or an upgrade.

import { readFileSync } from "node:fs";
import { App, expect, test } from "./app.ts";
import { fixture, OLD_WORLD } from "./worlds.ts";

const { npcs, metadata } = JSON.parse(OLD_WORLD);
const ZELIA = npcs[0].nome;

test("a tab that dies in mid-save leaves the world as it was, and the note as a draft", async ({
  app,
  context,
}) => {
  await app.start();
  await app.open("Characters", ZELIA);
  const before = await app.stored();
  const doomed = await app.otherTab();
  // The new bytes are written, and the transaction is then held open before the card follows.
  await doomed.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      if (this.name !== "cards") return put.apply(this, values);
      const hold = () => this.count().addEventListener("success", hold);
      hold();
      window.isHalfway = true;
      return new Promise(() => {});
    };
  });
  await doomed.note("Three hours of notes.");
  await doomed.page.waitForFunction(() => window.isHalfway);
  await doomed.page.close();

  const next = new App(await context.newPage());
  await next.page.goto(app.page.url());
  await expect(next.record.getByRole("textbox")).toHaveValue("Three hours of notes.");
  expect(await next.stored()).toEqual(before);
  await next.press("Save notes");
  await expect(next.status).toHaveText("Notes updated.");
  expect((await next.world()).npcs[0].mestre.anotacoes).toBe("Three hours of notes.");
});

test("with a full quota the change is held, can be downloaded, and is saved once there is room", async ({
  app,
  page,
  context,
  host,
}) => {
  const browser = await context.newCDPSession(page);
  const quota = (quotaSize?: number) =>
    browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(host.url).origin, quotaSize });
  // Chromium remembers how much room there was, so the quota is set before the first write.
  await quota(4_000_000);
  await app.start();
  await app.open("Characters", ZELIA);
  const before = await app.stored();
  await app.press("Edit");
  // Random text, which the browser cannot compress to fit.
  await app.dialog.getByLabel("Secret", { exact: true }).evaluate((box) => {
    box.hidden = true;
    box.value = Array.from({ length: 400_000 }, () => Math.random().toString(36).slice(2)).join(
      " ",
    );
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await page.addStyleTag({ content: ".facts { display: none }" });
  await app.fill({ Age: "99" });
  await expect(app.alert).toContainText(/not saved.*storage is full/);
  expect(await app.stored()).toEqual(before);
  expect(JSON.parse((await app.download("Download this world")).text).npcs[0].idade).toBe(99);
  await app.visit("Library");
  expect(JSON.parse((await app.download("Full backup")).text).worlds[0].data.npcs[0].idade).toBe(
    99,
  );
  await app.visit("New world");
  await app.press("Forge");
  await expect(app.alert.last()).toContainText("has changes that could not be saved");

  await quota();
  await app.press("Try again");
  expect((await app.world()).npcs[0].idade).toBe(99);
});

test("two tabs on one world see each other's edits, and a form or a draft overwrites nothing unseen", async ({
  app,
}) => {
  await app.start();
  await app.open("Characters", ZELIA);
  const other = await app.otherTab();
  await other.press("Write notes");
  await other.record.getByRole("textbox").fill("From the second tab.");
  await other.press("Edit");

  await app.press("Edit");
  await app.fill({ Age: "70", Trade: "pirate" });
  await app.note("From the first tab.");
  await app.saved();
  await expect(other.page.locator(".tags")).toContainText("pirate");

  await other.fill({ Age: "80" });
  await expect(other.alert).toContainText("Age: 70");
  await other.press("Save");
  await expect(other.status).toHaveText("Changes made.");
  await other.press("Save notes");
  await expect(other.status).toContainText("both versions were kept");
  const npc = (await other.world()).npcs[0];
  expect([npc.idade, npc.papel, npc.mestre.anotacoes]).toEqual([
    80,
    "pirate",
    "From the first tab.\n\n---\n\nFrom the second tab.",
  ]);
  await expect(app.record).toContainText("From the second tab.");
});

test("a damaged world is kept, offered for download, and has its snapshots", async ({
  app,
  page,
}) => {
  await app.start();
  await app.press("Advance a turn");
  await expect(app.status).toContainText("Turn");
  await app.saved();
  const torn = (await app.stored()).worlds[0].text.slice(0, 5000);
  await page.evaluate(async (torn) => {
    const database = await new Promise((resolve) =>
      indexedDB
        .open("worldforge")
        .addEventListener("success", ({ target }) => resolve(target.result)),
    );
    const tx = database.transaction(["cards", "bodies"], "readwrite");
    tx.objectStore("cards").getAll().onsuccess = ({ target }) =>
      tx.objectStore("bodies").put(new TextEncoder().encode(torn), target.result[0].body);
    await new Promise((resolve) => tx.addEventListener("complete", resolve));
  }, torn);
  await page.reload();
  await expect(app.alert).toContainText(`${metadata.nome}: It is cut short`);
  expect((await app.download("Download it as stored")).text).toBe(torn);
  await app.press("Open as a copy");
  await expect(page.getByRole("heading", { level: 1 })).toContainText(`${metadata.nome} (`);
  await app.visit("Library");
  expect(JSON.parse((await app.download("Full backup")).text).worlds).toHaveLength(1);
  await expect(app.alert).toContainText(`without these damaged worlds: ${metadata.nome}.`);
  expect((await app.stored()).worlds[0].text).toBe(torn);
});

test("version 1 of the database and of the settings opens whole", async ({ app, page }) => {
  const frozen = JSON.parse(
    readFileSync(new URL("fixtures/stored-v1.json", import.meta.url), "utf8"),
  );
  const world = fixture("world-2.json");
  await page.goto("world/icon.svg");
  await page.evaluate(
    async ([{ localStorage: values, cards, snapshots, keepsakes }, world]) => {
      for (const [key, value] of Object.entries(values))
        localStorage.setItem(key, JSON.stringify(value));
      const request = indexedDB.open("worldforge", 1);
      request.onupgradeneeded = ({ target: { result: database } }) => {
        const stores = [["cards", "id"], ["bodies"], ["snapshots", "card.body"], ["keepsakes"]];
        const [shelf, bodies, earlier, rest] = stores.map(([name, keyPath]) =>
          database.createObjectStore(name, { keyPath }),
        );
        earlier.createIndex("world", "card.id");
        for (const card of cards) shelf.put(card);
        for (const snapshot of snapshots) earlier.put(snapshot);
        for (const { body } of [...cards, ...snapshots.map(({ card }) => card)])
          bodies.put(new TextEncoder().encode(world), body);
        for (const [key, value] of Object.entries(keepsakes)) rest.put(value, key);
      };
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    },
    [frozen, world],
  );
  await page.clock.setFixedTime("2027-01-02T00:00:00Z");
  await page.goto("world/");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("A campanha de sexta");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  await expect(page.locator(".widgets h2")).toHaveText(["Neste mundo", "Missões abertas"]);
  await expect(page.locator(".hero")).toContainText("Mesa de Mestre");
  await expect(page.locator(".hero .photo")).toBeVisible();
  await app.press("Exportar");
  expect(JSON.parse((await app.download(/^Arquivo do mundo/)).text)).toMatchObject({
    ...JSON.parse(world),
    versao_formato: 3,
  });
  await app.visit("Personagens");
  await expect(app.record.getByRole("textbox")).toHaveValue("Um rascunho.");
  await app.visit("Biblioteca");
  await expect(app.button("Recuperar")).toBeVisible();
  await app.press(/^Versões anteriores/);
  await app.button("Abrir como cópia").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("A campanha de sexta (");
  await page.goto("world/#/settings/data");
  await expect(page.getByText("meu.toml")).toBeVisible();
});
