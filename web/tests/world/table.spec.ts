// A campaign at the table: brought in, fought, and taken along. And a model's draft.

import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "./app.ts";

const PICTURE = "world/public/icon.png";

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

test("notes come in after a preview, onto a picture, and go out again", async ({ app, page }, {
  outputDir,
}) => {
  await app.start();
  const before = await app.world();
  await page.getByRole("link", { name: "Bring in" }).click();
  const sheet = Buffer.from("Campanha;\r\nQuem;Descrição\r\nMoinho;Velho\r\n", "latin1");
  await page
    .getByLabel("Choose files")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: sheet });
  await expect(app.alert.first()).toContainText("a.csv: it could be");
  await page.getByLabel("Read as").selectOption("Places");
  await expect(app.button("Bring in")).toBeDisabled();
  await page.getByLabel("Column: Quem").selectOption("Name");
  await expect(page.getByRole("region", { name: "What will change" })).toContainText("Moinho");
  expect(await app.world()).toEqual(before);
  await app.press("Bring in");
  await expect(app.status).toContainText("1 added");
  await page.keyboard.press("Control+z");
  await expect.poll(async () => (await app.world()).lugares).toEqual(before.lugares);

  mkdirSync(join(outputDir, "vault/NPCs"), { recursive: true });
  writeFileSync(join(outputDir, "vault/NPCs/Mara.md"), "![[m.png]]\nSecret: sank it\n[[Nobody]]");
  writeFileSync(join(outputDir, "vault/m.png"), readFileSync(PICTURE));
  await app.visit("Dashboard");
  await page.getByRole("link", { name: "Bring in" }).click();
  await page.getByLabel("Choose a folder").setInputFiles(join(outputDir, "vault"));
  await expect(page.getByRole("region", { name: "Links" })).toContainText("Nobody no such record");
  await app.press("Bring in");
  await app.open("Characters", "Mara");
  await expect(page.getByRole("img", { name: "Portrait of Mara" })).toBeVisible();
  await app.press("Reveal: Mara");
  await expect(app.status).toHaveText("Revealed to the players.");

  await app.visit("Map");
  await page.getByLabel("Use a picture as the map").setInputFiles(PICTURE);
  await app.press("Save");
  await expect(app.status).toContainText("The picture is the map");
  await app.press("Place a city");
  await page.getByRole("application").click();
  await app.fill({ Name: "Middle" });
  await expect(page.getByRole("link", { name: "Middle" })).toBeVisible();
  const { mapa, cidades, npcs } = await app.world();
  expect(Math.abs(cidades.at(-1).ponto[0] / 100 / mapa.colunas - 0.5)).toBeLessThan(0.02);

  await app.visit("Dashboard");
  await app.press("Export");
  expect((await app.download(/^Obsidian/)).text).toContain("Personagens/Mara.md");
  await app.press("Export");
  await app.dialog.getByRole("checkbox").check();
  const journal = (await app.download(/^Foundry/)).text;
  expect([journal.includes('"Mara"'), journal.includes("sank it")]).toEqual([true, false]);
  await app.settings("Data & backup");
  const backup = (await app.download("Full backup")).text;
  expect([mapa.imagem, npcs.at(-1).mestre.retrato].map((it) => backup.includes(it))).toEqual([
    true,
    true,
  ]);

  await app.visit("Map");
  await page.reload();
  await page.getByText("Layers").click();
  await app.press("Take the picture off");
  await expect(app.dialog).toBeVisible();
  await app.press("Take the picture off");
  await expect(app.status).toContainText("The drawn map is back");
  expect((await app.world()).mapa.altitude).toEqual(before.mapa.altitude);
});

test("Azgaar's export becomes a world, and its .map file says which export to use", async ({
  app,
  page,
}) => {
  await page.goto("world/#/library");
  await app.import("a.map", "1.1|File can be loaded in azgaar.github.io|1");
  await expect(app.alert).toContainText("Full or Minimal");
  const burgs = [0, ...[1, 2].map((i) => ({ i, name: `Burg ${i}`, state: 1, x: 40 * i, y: 50 }))];
  const pack = { burgs, states: [{ i: 0 }, { i: 1, name: "Vale", capital: 1 }] };
  await app.import(
    "a.json",
    JSON.stringify({ info: { mapName: "Isle", width: 120, height: 99 }, pack }),
  );
  await expect(app.status).toContainText("Burgs: 2");
  expect((await app.world()).npcs).toHaveLength(8);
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

test("a draft is off until asked for, sends what it shows, and is kept only when accepted", async ({
  app,
  page,
  workshop,
}) => {
  const heard = [];
  const service = createServer(async (request, response) => {
    heard.push(JSON.parse(Buffer.concat(await request.toArray()).toString()));
    const choices = [{ delta: { content: "<b>Tall</b>" }, finish_reason: "stop" }];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify({ choices })}\n\ndata: [DONE]\n\n`);
  });
  await once(service.listen(0, "127.0.0.1"), "listening");
  const base = `http://127.0.0.1:${service.address().port}/v1`;
  await page.goto(
    `${await workshop.serve("--model", "openai:m", "--base-url", base)}world/#/library`,
  );
  await app.import("old.json", readFileSync("../crates/world/world/tests/fixtures/world-2.json"));
  const npc = (await app.world()).npcs[1];
  await app.open("Characters", npc.nome);
  await expect(app.button("Expand")).toBeHidden();
  await app.settings("Data & backup");
  await page.getByLabel("Offer “Expand” on records").check();
  await app.open("Characters", npc.nome);
  await app.press("Expand");
  await expect(app.dialog).toContainText("openai:m, at 127.0.0.1");
  await expect(page.locator(".brief")).toContainText(npc.aparencia);
  const shown = await page.locator(".brief").textContent();
  expect([shown.includes(npc.segredo), heard]).toEqual([false, []]);
  await app.press("Send");
  await expect(app.dialog.getByRole("textbox")).toHaveValue("<b>Tall</b>");
  expect(heard[0].messages.map(({ content }) => content).join("\n\n")).toBe(shown);
  expect((await app.world()).npcs[1]).toEqual(npc);
  await app.dialog.getByRole("textbox").fill("<b>Tall</b>, and tired.");
  await app.press("Add to my notes");
  await expect(app.record.locator(".markdown")).toHaveText("<b>Tall</b>, and tired.");
  service.close();
});
