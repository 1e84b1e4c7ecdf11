// A game master's evening, from the forge to a restored library with no network.

import { expect, test } from "./app.ts";

test.use({ serviceWorkers: "allow" });

test("forge, search, edit, relate, note, advance, undo, back up, wipe, restore, reload offline", async ({
  app,
  page,
  host,
  context,
}) => {
  await app.start();
  await app.forge("18446744073709551615", { "The world's name": "Aldmere" });
  const forged = await app.world();
  const [npc, stranger] = [forged.npcs[1], forged.npcs[40]];

  await app.visit("Characters");
  await page.getByRole("searchbox").fill(npc.segredo.toUpperCase());
  await expect(app.rows).toHaveCount(1);
  await expect(app.record).toContainText(npc.aparencia);

  await app.press("Edit");
  await app.fill({ Name: "Inês Açafrão", Age: "51" });
  await page.getByRole("searchbox").fill("ines acafrao");
  await expect(app.rows.first()).toContainText("aged 51");

  await app.press("Add a relation");
  await app.dialog.getByRole("radio", { name: "5" }).check();
  await app.fill({ "Second character": { pick: stranger.nome }, Type: { option: "debt" } });
  await expect(app.record).toContainText(`Inês Açafrão · ${stranger.nome}`);

  await app.record.getByRole("link", { name: "Inês Açafrão" }).click();
  await app.note(`## Session 3\nShe **lied** to ${stranger.nome}.`);
  await app.record.locator(".markdown").getByRole("link", { name: stranger.nome }).click();
  await expect(app.record.getByRole("heading", { level: 2 })).toHaveText(stranger.nome);

  await app.visit("Events");
  await app.press("Add a note");
  await app.fill({ Title: "The party meets", Text: "At the inn." });
  await expect(app.rows.first()).toContainText("The party meets");
  const before = await app.world();
  await app.press("Advance this many turns");
  await expect(app.status).toHaveText(/ Turn 4$/);
  const digest = page.getByRole("region", { name: "What changed" });
  await digest.getByText("Why?").first().click();
  await expect(digest.locator("details[open]")).not.toHaveText("Why?");
  const advanced = await app.world();
  await app.press("Undo");
  await expect(app.status).toHaveText("Undone.");
  expect(await app.world()).toEqual(before);
  await page.keyboard.press("Control+Shift+Z");
  await expect(app.status).toHaveText("Redone.");
  expect(await app.world()).toEqual(advanced);

  await app.settings("Data & backup");
  const original = (await app.stored()).worlds;
  const backup = await app.download("Full backup");
  expect(backup.text).toContain('"seed":18446744073709551615');
  await app.press("Erase everything");
  await app.press("Erase everything");
  await expect(page.getByRole("heading", { name: "Already have worlds?" })).toBeVisible();
  expect(await app.stored()).toEqual({ worlds: [], bodies: 0, snapshots: 0 });

  await app.import(backup.name, backup.bytes);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Aldmere");
  expect(original).toHaveLength(2);
  expect((await app.stored()).worlds).toEqual(original);

  await app.offlineReady();
  host.isDown = true;
  await context.setOffline(true);
  await page.reload();
  await app.open("Characters", "Inês Açafrão");
  await expect(app.record.locator("strong")).toHaveText("lied");
  await app.visit("Events");
  await app.press("Advance a turn");
  await expect(app.status).toHaveText(/ Turn 5$/);
  expect((await app.world()).turno_atual).toBe(5);
  // This needs the engine's extras, which the service worker has stored.
  await app.visit("At the table");
  await app.press("Prepare");
  await expect(page.locator(".pack-site").first()).toBeVisible();
});
