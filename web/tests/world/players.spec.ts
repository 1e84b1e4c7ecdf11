// Revealing, Player view, and the text that a change puts in doubt.

import { App, expect, test } from "./app.ts";

test("players see what was revealed, on every screen and after a reload, and no secret", async ({
  app,
  page,
}) => {
  await app.forge();
  const { npcs, missoes, rumores, lugares, cidades, metadata } = await app.world();
  await app.open("Characters", npcs[1].nome);
  await app.press("Hide from players");
  await expect(app.record).toContainText("Hidden from the players");
  await app.open("Characters", npcs[2].nome);
  await app.note("Secretly a dragon.");
  await app.press("Edit");
  await app.press("Hide from players: Look");
  await app.press("Save");
  await expect(app.status).toHaveText("Changes made.");
  await app.press("Wants");
  await expect(app.record).toContainText("Known to the players");
  await app.open("Cities", cidades[0].nome);
  await app.press("Reveal the whole town");
  await expect(app.status).toHaveText("Revealed to the players.");
  await app.visit("Quests");
  await app.press(`Reveal: ${missoes[0].titulo}`);
  await expect(app.button("Reveal these 7")).toBeVisible();
  await app.visit("Rumours");
  await app.press("Reveal these 22");
  await expect(app.button(/^Reveal these/)).toBeHidden();
  await app.open("Characters", npcs[2].nome);
  await app.saved();
  await app.showPlayers();
  await expect(app.button("Edit")).toBeHidden();
  await page.reload();
  await expect(app.record).toContainText(npcs[2].maneira);
  await expect(app.record).toContainText("Wants");

  const secrets = [
    npcs[1].nome,
    npcs[2].segredo,
    npcs[2].aparencia,
    npcs[3].objetivo_pessoal,
    npcs[5].nome,
    lugares[0].nome,
    "Secretly a dragon",
    missoes[0].complicacao,
    missoes[0].escolhas[0].resultado,
    missoes[1].titulo,
    rumores[0].verdade,
    `Seed ${metadata.seed}`,
  ];
  const leaks = async () => {
    const text = await page.locator("body").textContent();
    return secrets.filter((secret) => text.includes(secret));
  };
  expect(await leaks()).toEqual([]);
  for (const screen of ["Quests", "Rumours", "Cities", "Places", "Dashboard"]) {
    await app.visit(screen);
    await expect(page.locator(".record, .few").first()).toBeVisible();
    expect(await leaks()).toEqual([]);
  }
  await app.leavePlayers();
  await app.visit("Quests");
  await expect(app.record).toContainText(missoes[0].complicacao);
});

test("no notice, Back, address or new tab leads out of Player view", async ({ app, page }) => {
  await app.forge();
  const { npcs, metadata } = await app.world();
  await app.visit("Library");
  await app.open("Characters", npcs[1].nome);
  await app.press("Delete");
  await app.button("Delete", app.dialog).click();
  await expect(app.status).toContainText(npcs[1].nome);
  await app.saved();
  await app.showPlayers();
  await expect(page.locator("body")).not.toContainText(npcs[1].nome);

  const dashboard = page.getByRole("heading", { level: 1, name: metadata.nome });
  await page.evaluate("history.go(-3)");
  await expect(dashboard).toBeVisible();
  for (const address of ["library", "settings/data", "new"]) {
    await app.visit("Cities");
    await page.goto(`world/#/${address}`);
    await expect(dashboard).toBeVisible();
  }
  await expect(app.button("Full backup")).toBeHidden();
  await app.press("Leave player view");
  await app.button("Cancel").click();
  await expect(app.button("Leave player view")).toBeVisible();

  const other = new App(await page.context().newPage());
  await other.page.goto(page.url());
  await expect(other.button("Leave player view")).toBeVisible();
});

test("what changed outlasts a reload, and a rename shows the text that it may have made wrong", async ({
  app,
  page,
}) => {
  await app.forge();
  const { npcs, reinos } = await app.world();
  const surname = npcs[1].nome.split(" ")[1];
  await app.open("Characters", npcs[2].nome);
  await app.note(`Owes ${npcs[1].nome}, like all the ${surname}s.`);
  await app.open("Characters", npcs[1].nome);
  await app.press("Edit");
  await app.fill({ Name: "田中太郎" });
  await app.press("Show where");
  await app.dialog.getByRole("link", { name: npcs[2].nome }).click();
  const doubts = page.getByRole("region", { name: "Text to check" });
  await expect(doubts).toContainText(`“${surname}s”`);
  await expect(app.record.locator(".notes").getByRole("link", { name: "田中太郎" })).toBeVisible();
  await app.press("It is right as it is");
  await expect(app.button("Show where")).toBeHidden();

  await app.press("Filters");
  await page.getByLabel("Kingdom", { exact: true }).selectOption({ label: reinos[2].nome });
  await app.press("Invent");
  await expect(app.record).not.toContainText(npcs[2].maneira);
  await expect(page).toHaveURL(/npc-0049$/);
  const invented = (await app.world()).npcs[48];
  expect(invented.reino_id).toBe(reinos[2].id);
  await expect(app.record).toHaveAccessibleName(invented.nome);

  await app.visit("Events");
  await app.press("Advance this many turns");
  const digest = page.getByRole("region", { name: "What changed" });
  await expect(digest.locator(".headlines").first()).toBeVisible();
  const told = await digest.locator(".headlines").allTextContents();
  await app.saved();
  await page.reload();
  await expect(digest.locator(".headlines")).toHaveText(told);
});
