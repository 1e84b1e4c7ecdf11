// An action happens once, and rounds that were played stay as they are.

import { expect, test } from "./app.ts";

test.use({ hasTouch: true });

/** With the pause of a slow hand, in which the screen has time to change under it. */
async function doubleClick(button, done?) {
  await button.hover();
  const { mouse } = button.page();
  await mouse.down();
  await mouse.up();
  await done?.();
  await mouse.down({ clickCount: 2 });
  await mouse.up({ clickCount: 2 });
}

test("a double tap acts once, whatever takes the button's place", async ({ app, page }) => {
  await app.forge();
  await app.visit("Heroes");
  // The second click lands beside the dialog, which a click of its own would close.
  await doubleClick(app.button("Recruit"), () => expect(app.dialog).toBeVisible());
  await app.dialog.getByLabel("Level").fill("3");
  await app.press("A ready party of four");
  await expect(app.status).toContainText("In the party");
  const before = await app.world();
  const [quest, hero] = [before.missoes[1], before.herois[0]];

  await app.open("Cities", before.cidades[0].nome);
  await app.press("Shops");
  const forSale = app.button(/^Sell: /);
  await expect(forSale).toHaveCount(hero.itens.length);
  await doubleClick(forSale.first(), () => expect(forSale).toHaveCount(hero.itens.length - 1));
  await forSale.first().click({ trial: true });
  const { x, y } = await forSale.first().boundingBox();
  await Promise.all([page.touchscreen.tap(x + 9, y + 9), page.touchscreen.tap(x + 12, y + 12)]);
  await expect(forSale).toHaveCount(hero.itens.length - 2);
  // Undo is meant to be pressed many times over.
  await doubleClick(app.button("Undo").first());
  await expect(forSale).toHaveCount(hero.itens.length);

  await app.open("Quests", quest.titulo);
  await app.press("Run the fight");
  const [heading, log] = [page.getByRole("heading", { level: 1 }), page.getByRole("log")];
  await doubleClick(app.button("First round"), () => expect(heading).toHaveText("Round 1"));
  await app.button("Next round").click({ trial: true });
  await expect(heading).toHaveText("Round 1");
  const played = await log.textContent();
  await app.open("Heroes", hero.nome);
  await app.press("Edit");
  await app.dialog.getByLabel("Absent from fights").check();
  await app.press("Save");
  await expect(app.dialog).toBeHidden();
  await app.open("Quests", quest.titulo);
  await app.press("Run the fight");
  await expect(app.button("Start it again")).toBeVisible();
  await expect(log).toHaveText(played);

  await app.press("Resolve at once");
  await expect(heading).toHaveText("Victory");
  const whole = await log.textContent();
  await app.button("Put it on the timeline").dblclick();
  await expect(app.status).toContainText("Choose how the quest ends");
  await page.keyboard.press("Control+z");
  await app.press("Run the fight");
  await expect(log).toHaveText(whole);
  await app.press("Put it on the timeline");
  await app
    .button(/^This happened/)
    .first()
    .dblclick();
  await expect(app.status).toContainText("ended");

  await app.visit("Dashboard");
  await page.getByRole("link", { name: "Bring in" }).click();
  const buffer = Buffer.from(`Name,City\nMara,${before.cidades[0].nome}`);
  await page
    .getByLabel("Choose files")
    .setInputFiles({ name: "characters.csv", mimeType: "text/csv", buffer });
  await app.button("Bring in").dblclick();
  await expect(app.status).toContainText("1 added");
  const after = await app.world();
  await expect(app.alert).toBeHidden();
  expect([after.grupo.lutas, after.eventos.length, after.npcs.length]).toEqual([
    1,
    before.eventos.length + 2,
    before.npcs.length + 1,
  ]);
  expect([after.herois[0].ausente, after.herois[0].itens[0]]).toEqual([true, hero.itens[0]]);
});
