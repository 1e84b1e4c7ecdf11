// A player's battle comes home as a file or a link. The way through the arena is in loop.spec.ts.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import axe from "axe-core";
import { expect, test } from "./app.ts";

test("a player's replay is verified, recorded once and undone, and a bad one changes nothing", async ({
  app,
  page,
  workshop,
}) => {
  await app.forge();
  const before = await app.world();
  const path = (name) => join(workshop.folder, name);
  writeFileSync(path("w.json"), JSON.stringify(before));
  const [quest, other] = before.missoes;
  const battle = (...flags) =>
    workshop.run("world", "battle", "w.json", "--quest", quest.id, ...flags);
  battle("--bot", "idle", "--record", "lost.json", "--saida", "native.json");
  const replay = readFileSync(path("lost.json"), "utf8");
  const send = (text, encoding = "utf8") =>
    page
      .getByLabel("Open a replay")
      .setInputFiles({ name: "run.json", mimeType: "", buffer: Buffer.from(text, encoding) });

  await app.open("Quests", other.titulo);
  await send(replay);
  await expect(app.alert).toContainText(`run.json: That battle was fought for another quest`);
  await app.open("Quests", quest.titulo);
  await send(replay.replace('"lost"', '"won"'));
  await expect(app.alert).toContainText("was changed after it was recorded");
  await send(replay.slice(0, 300));
  await expect(app.alert).toContainText("cut short");
  expect(await app.world()).toEqual(before);

  await app.press("Send to a player");
  const site = new URL("..", page.url()).href;
  await expect(app.dialog.getByLabel("Link")).toHaveValue(battle("--link", site).trim());
  await page.keyboard.press("Escape");
  await expect(app.record).toContainText("Known to the players");
  expect((await app.world()).missoes[0].estado).toBe("em andamento");
  await app.press("Undo");
  await expect(app.record).toContainText("Unknown to the players");

  await send(`\ufeff${replay}`, "utf16le");
  await expect(page.getByRole("heading", { name: "Lost in the arena" })).toBeVisible();
  await expect(app.alert).toBeHidden();
  await page.getByRole("link", { name: quest.titulo }).first().click();
  await page.getByRole("link", { name: "Record its last battle" }).click();
  await expect(page.getByRole("heading", { name: "Lost in the arena" })).toBeVisible();
  await page.evaluate(axe.source);
  expect((await page.evaluate("axe.run()")).violations).toEqual([]);
  await app.press(/^This happened/);
  await expect(page.getByRole("region", { name: "What changed" })).toContainText("failed after");
  const after = await app.world();
  expect(after.missoes[0].estado).toBe("fracassada");
  expect(after).toEqual(JSON.parse(readFileSync(path("native.json"), "utf8")));

  await page.goto(`world/#/battle/${deflateSync(replay).toString("base64url")}`);
  await expect(app.alert).toContainText("A result counts only once.");
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("heading", { name: "Lost in the arena" })).toBeVisible();
  expect(await app.world()).toEqual(before);
});
