// Working on a world's records.

import { expect, test } from "./app.ts";
import { OLD_WORLD } from "./worlds.ts";

const OLD = JSON.parse(OLD_WORLD);
const [ZELIA, BENTO] = OLD.npcs.map(({ nome }) => nome);

test("each kind of record is added, edited and deleted, and all of it can be undone", async ({
  app,
  page,
}) => {
  await app.start();
  const start = await app.world();
  const city = { City: { pick: OLD.cidades[0].nome } };
  const kinds = [
    ["Kingdoms", "reinos", "Name", {}],
    ["Cities", "cidades", "Name", { Kingdom: { pick: OLD.reinos[0].nome } }],
    ["Characters", "npcs", "Name", city],
    ["Quests", "missoes", "Title", { ...city, Threat: { pick: OLD.monstros[0].nome } }],
    ["Events", "eventos", "Title", city],
    ["Creatures", "monstros", "Name", { Level: "3" }],
    ["Places", "lugares", "Name", city],
    ["Factions", "faccoes", "Name", city],
    ["Rumours", "rumores", "Text", city],
    ["Table notes", "notas_campanha", "Title", {}],
  ];
  for (const [screen, list, label, fields] of kinds) {
    await app.visit(screen);
    await app.press("Add");
    await app.fill({ [label]: "Zork", ...fields });
    await expect(app.record).toContainText("Zork");
    await app.press("Edit");
    await app.fill({ [label]: "Quux" });
    await expect(app.record).toContainText("Quux");
    expect((await app.world())[list]).toHaveLength(start[list].length + 1);
    await app.press("Delete");
    await app.button("Delete", app.dialog).click();
    await expect(app.rows.filter({ hasText: "Quux" })).toHaveCount(0);
  }
  await app.open("Cities", OLD.cidades[0].nome);
  await app.press("Delete");
  await expect(app.dialog).toContainText(new RegExp(`These go with it:.*${ZELIA}`));
  await app.press("Delete");
  await expect(app.status).toContainText(`Deleted: ${OLD.cidades[0].nome}`);
  for (let step = 0; step <= 3 * kinds.length; step++) await page.keyboard.press("Control+z");
  await expect(app.button("Undo")).toBeDisabled();
  expect(await app.world()).toEqual(start);
});

test("relations refuse a repeated pair and a self-relation, filter, and go with their character", async ({
  app,
  page,
}) => {
  await app.forge();
  const { npcs, relacoes } = await app.world();
  const name = (id: string) => npcs.find((npc) => npc.id === id).nome;
  const [a, b] = [name(relacoes[0].npc_a_id), name(relacoes[0].npc_b_id)];
  await app.visit("Relations");
  await expect(page.getByRole("figure", { name: "Graph" }).locator(".person")).toHaveCount(
    npcs.length,
  );
  await app.press("Add");
  await app.fill({ "First character": { pick: b }, "Second character": { pick: a } });
  await expect(app.alert).toContainText("already have a relation");
  await app.fill({ "Second character": { pick: b } });
  await expect(app.alert).toContainText("with themselves");
  await page.keyboard.press("Escape");
  await app.button("Discard").click();

  await app.press("Filters");
  await page.getByLabel("Type").selectOption({ label: "rivalry" });
  await expect(app.rows).toHaveCount(relacoes.filter(({ tipo }) => tipo === "rivalidade").length);
  await app.press("Clear");
  await page.getByRole("figure").getByRole("link", { name: a, exact: true }).press("Enter");
  await app.press("Delete");
  await app.button("Delete", app.dialog).click();
  await expect(app.status).toContainText("Deleted");
  const left = relacoes.filter(
    ({ npc_a_id, npc_b_id }) => name(npc_a_id) !== a && name(npc_b_id) !== a,
  );
  expect((await app.world()).relacoes).toEqual(left);
});

test("a long list draws only what is in sight, filters, and is found again by going back", async ({
  app,
  page,
}) => {
  await app.forge("3", { "People in each city": "200" });
  const { npcs, cidades, reinos } = await app.world();
  await app.visit("Characters");
  await expect(page.getByText("2,400 records")).toBeVisible();
  await page.locator(".rows").evaluate((rows) => rows.scrollTo(0, rows.scrollHeight));
  await app.rows.filter({ hasText: npcs.at(-1).nome }).click();
  expect(await app.rows.count()).toBeLessThan(80);
  await app.record
    .getByRole("link", { name: cidades.at(-1).nome })
    .first()
    .click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Cities");
  await page.goBack();
  await expect(app.rows.filter({ hasText: npcs.at(-1).nome })).toBeInViewport();
  await page.goForward();
  await page.goBack();

  await app.press("Filters");
  await page.getByLabel("Kingdom", { exact: true }).selectOption({ label: reinos[1].nome });
  await expect(page.getByText("600 records")).toBeVisible();
  await expect(page.getByLabel("City", { exact: true }).getByRole("option")).toHaveCount(4);
  await page.getByLabel("City", { exact: true }).selectOption({ label: cidades[3].nome });
  await expect(page.getByText("200 records")).toBeVisible();
  await expect(app.rows.first()).toContainText(npcs[600].nome);
});

test("a quest is run to its end, a record is rerolled or locked, and the palette finds both", async ({
  app,
  page,
}) => {
  await app.forge();
  const { missoes, npcs } = await app.world();
  const find = async (text: string) => {
    await page.keyboard.press("Control+k");
    await page.keyboard.type(text);
    await page.keyboard.press("Enter");
    await expect(app.dialog).toBeHidden();
  };
  const [{ titulo, escolhas }] = missoes;
  await find(titulo);
  await app.press("The party takes it");
  await expect(app.record.locator(".tags")).toContainText("under way");
  await app.press(`This happened: ${escolhas[1].escolha}`);
  await expect(page.getByRole("region", { name: "What changed" })).toContainText(
    escolhas[1].resultado,
  );
  expect((await app.world()).missoes[0].estado).toBe("concluída");

  await find(npcs[5].nome);
  await app.press("Reroll");
  await expect(app.record).not.toContainText(npcs[5].nome);
  await app.press("Take back");
  await expect(app.record).toContainText(npcs[5].segredo);
  await app.press("Lock");
  await expect(app.button("Reroll")).toBeDisabled();
  await find("adv tur");
  await expect(app.status).toHaveText(/ Turn 1$/);
  await page.keyboard.press("Control+k");
  await page.getByRole("combobox").fill("reveal every");
  await page.getByRole("option", { name: "Reveal everything" }).click();
  await app.button("Reveal", app.dialog).click();
  await expect(app.status).toHaveText("Revealed to the players.");
});

test("text in any field stays text, on every screen and in every file's name", async ({
  app,
  page,
}) => {
  const hostile = '../<img src=x onerror=alert(1)><b>"&amp;';
  const fixed = /id$|ids$|^(tipo|estado|versao_gerador|gerado_em_utc)$/;
  const world = JSON.stringify(OLD, (key, value) =>
    typeof value === "string" && Number.isNaN(Number(key)) && !fixed.test(key) ? hostile : value,
  );
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await app.start(world);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(hostile);
  await app.open("Characters", hostile);
  await app.note(
    `${hostile}\n\n<script>alert(1)</script>\n\n[a](javascript:alert(1)) ![b](https://example.invalid/b.png) [[nobody]] a < b & c`,
  );
  const notes = app.record.locator(".markdown");
  for (const text of [
    hostile,
    "<script>alert(1)</script>",
    "[a](javascript:alert(1))",
    "a < b & c",
  ])
    await expect(notes).toContainText(text);
  for (const screen of [
    "Map",
    "Kingdoms",
    "Cities",
    "Relations",
    "Quests",
    "Events",
    "Creatures",
    "Library",
  ]) {
    await app.visit(screen);
    await expect(page.getByRole("main")).toContainText(hostile);
    await expect(page.locator('img[src="x"], main script, a[href^="javascript"]')).toHaveCount(0);
  }
  expect((await app.download(/^Export: /)).name).toBe(
    "worldforge-img-src-x-onerror-alert-1-b-amp.json",
  );
  expect(requests.filter((url) => /\/x$|invalid/.test(url))).toEqual([]);
});

test("notes link names and titles both ways", async ({ app }) => {
  await app.start();
  await app.open("Characters", ZELIA);
  await app.press("Write notes");
  await app.record.getByRole("textbox").fill(`- Fears ${OLD.monstros[0].nome}.\n- Started `);
  await app.record.getByRole("combobox", { name: "Link to…" }).fill(OLD.missoes[0].titulo);
  await app.page.keyboard.press("Enter");
  await expect(app.record.getByRole("textbox")).toHaveValue(/\[\[.+\]\]$/);
  await app.press("Save notes");
  const links = app.record.locator(".markdown li a");
  await expect(links).toHaveText([OLD.monstros[0].nome, OLD.missoes[0].titulo]);
  await links.first().click();
  await app.record.locator(".backlinks").getByRole("link", { name: ZELIA }).click();
  await expect(app.record).toContainText(BENTO);
});

test("a form takes a name that was only typed, and holds what it cannot take", async ({
  app,
  page,
}) => {
  await app.start();
  const [first, second] = OLD.cidades;
  await app.open("Characters", ZELIA);
  await app.press("Edit");
  const city = app.dialog.getByRole("combobox", { name: "City" });
  await app.fill({ City: "Atlantis", Trade: " pirate " });
  await expect(city).toHaveValue("Atlantis");
  await expect(city).toHaveJSProperty(
    "validationMessage",
    "Choose one from the list, or empty the box.",
  );
  await city.fill(second.nome.toUpperCase());
  await page.keyboard.press("Tab");
  await expect(city).toHaveValue(second.nome);
  await app.press("Save");
  await expect(app.status).toHaveText("Changes made.");
  expect((await app.world()).npcs[0]).toMatchObject({ cidade_id: second.id, papel: "pirate" });

  await app.open("Cities", first.nome);
  await app.press("Edit");
  await app.dialog.getByText("Gauges now").click();
  const food = app.dialog.getByLabel("Gauges now: Food");
  for (const typed of ["", "150"]) {
    await app.fill({ "Gauges now: Food": typed });
    await expect(food).not.toHaveJSProperty("validationMessage", "");
  }
  await app.fill({ "Gauges now: Food": "7" });
  await expect(app.record.locator(".trend").filter({ hasText: "Food" })).toContainText("7");
  await app.press("Reroll");
  await expect(app.dialog).toContainText("You wrote or edited this");
});

test("Back leaves a form, and an ending that the game master writes moves its city", async ({
  app,
  page,
}) => {
  await app.start();
  const { missoes, cidades } = await app.world();
  await app.open("Quests", missoes[0].titulo);
  await app.press("Edit");
  await page.goBack();
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.goForward();
  await app.press("Edit");
  await app.press("Add an ending");
  await app.dialog.getByText("Ending 1: effects on the city").click();
  await app.fill({ "Ending 1: effects on the city: Food": "-25" });
  await app.press("This happened: The party succeeds");
  await expect(app.status).toContainText("ended");
  const row = cidades.findIndex(({ id }) => id === missoes[0].cidade_origem_id);
  expect((await app.world()).cidades[row].situacao.alimento).toBe(
    cidades[row].situacao.alimento - 25,
  );
});
