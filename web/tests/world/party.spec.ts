// The party at the table: recruited, in a fight and in a shop, with no network.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app.ts";

test.use({ serviceWorkers: "allow" });

test("a party weighs a quest, fights it as the command line would, and shops", async ({
  app,
  page,
  host,
  workshop,
}) => {
  await app.forge();
  await app.visit("Heroes");
  await app.press("Form a party");
  await app.dialog.getByLabel("Level").fill("3");
  await app.press("A ready party of four");
  await expect(page.locator(".party .verdict")).toHaveCount(8);
  const before = await app.world();
  writeFileSync(join(workshop.folder, "w.json"), JSON.stringify(before));
  const native = (...args) => JSON.parse(workshop.run("world", ...args, "w.json", "--json"));

  // Everything that was fetched on demand is there without the host, too.
  await app.offlineReady();
  host.isDown = true;
  await page.reload();
  const quest = before.missoes[1];
  await app.open("Quests", quest.titulo);
  const { odds } = native("odds", "--quest", quest.id).estimates[0];
  await expect(page.locator(".chances")).toContainText(`${odds.won}% won${odds.health_lost}%`);
  await app.press("Run the fight");
  const [fighter] = before.herois;
  await page.getByLabel(`Order for ${fighter.nome}`).selectOption({ index: 2 });
  await app.press("First round");
  await page.reload();
  await expect(page.getByRole("log")).toContainText(`${fighter.nome} stands on guard.`);
  await app.press("A round back");
  await app.press("Resolve at once");
  const { rounds, aftermath } = native("fight", "--quest", quest.id).fight;
  await expect(page.getByRole("log").locator("ol li")).toHaveText(
    rounds.toReversed().flatMap((lines) => lines.map(({ text, roll }) => `${text} ${roll}`)),
  );
  await app.press("Put it on the timeline");
  await expect(app.status).toContainText("Choose how the quest ends");
  expect((await app.world()).eventos.at(-1).descricao).toBe(aftermath[0]);

  await app.open("Cities", before.cidades[0].nome);
  await app.press("Shops");
  await app.press(/^Buy: healing salve/);
  await expect(app.status).toContainText(`${fighter.nome} buys healing salve`);
  await app.press(/^Rest for/);
  await app.open("Heroes", fighter.nome);
  await app.press("Add an item");
  await app.fill({ Name: "oar", Dice: "many" });
  await expect(app.dialog.getByRole("alert")).toContainText("Write dice as");
  await app.fill({ Dice: "5d6", Bonus: "2" });
  await expect(app.record.getByRole("listitem").filter({ hasText: "oar in use" })).toBeVisible();
  expect((await app.world()).herois[0].ferimentos).toBeUndefined();
});
