// An export that was edited while the world changed, brought back in.

import { readFileSync } from "node:fs";
import { expect, test } from "./app.ts";

const read = (path: string) =>
  readFileSync(new URL(`../../../crates/world/${path}`, import.meta.url), "utf8");

test("an edited sheet shows its values, and both sides of a conflict to choose between", async ({
  app,
  page,
}) => {
  const world = read("world/tests/fixtures/world-2-party.json");
  await app.start(world.replace("bajuladora", "sincera").replace("sumo sacerdote", "eremita"));
  const sheet = read("exchange/tests/fixtures/export-1/Personagens.csv")
    .replace("ranzinza", "gentil")
    .replace("bajuladora", "altiva");
  await page.getByRole("link", { name: "Bring in" }).click();
  await page
    .getByLabel("Choose files")
    .setInputFiles({ name: "Personagens.csv", mimeType: "text/csv", buffer: Buffer.from(sheet) });
  const changes = page.getByRole("region", { name: "What will change" });
  await expect(changes).toContainText("ranzinza → gentil");
  await expect(page.getByRole("radio", { name: "In the world sincera" })).toBeChecked();
  await page.getByRole("radio", { name: "In the file altiva" }).check();
  await expect(changes).toContainText("sincera → altiva");
  await app.press("Bring in");
  await expect(app.status).toContainText("2 updated");
  const [priest, collector] = (await app.world()).npcs;
  expect([priest.papel, priest.traco, collector.traco]).toEqual(["eremita", "gentil", "altiva"]);
});
