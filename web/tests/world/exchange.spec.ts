// Importing sheets, notes and pictures into an open world, and exporting them again.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app.ts";

const PICTURE = "world/public/icon.png";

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
  await expect.poll(async () => (await app.world()).verbetes).toBeUndefined();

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
  const { mapa, cidades, errantes } = await app.world();
  expect(Math.abs(cidades.at(-1).ponto[0] / 100 / mapa.colunas - 0.5)).toBeLessThan(0.02);

  await app.visit("Dashboard");
  await app.press("Export");
  expect((await app.download(/^Obsidian/)).text).toContain("Errantes/Mara.md");
  await app.press("Export");
  await app.dialog.getByRole("checkbox").check();
  const journal = (await app.download(/^Foundry/)).text;
  expect([journal.includes('"Mara"'), journal.includes("sank it")]).toEqual([true, false]);
  await app.settings("Data & backup");
  const backup = (await app.download("Full backup")).text;
  expect([mapa.imagem, errantes[0].mestre.retrato].map((it) => backup.includes(it))).toEqual([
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

test("a doubtful folder is corrected, and its people and articles are edited and settled", async ({
  app,
  page,
}, { outputDir }) => {
  for (const [path, text] of Object.entries({
    "Items/Crown.md": "---\nweight: 2 kg\n---\nBlack iron.",
    "Rabble/Odo.md": "Tall.",
  })) {
    mkdirSync(join(outputDir, "vault", path, ".."), { recursive: true });
    writeFileSync(join(outputDir, "vault", path), text);
  }
  await app.start();
  await page.getByRole("link", { name: "Bring in" }).click();
  await page.getByLabel("Choose a folder").setInputFiles(join(outputDir, "vault"));
  await expect(page.locator(".source").first()).toContainText("In doubt");
  await page.getByLabel("Read as: vault/Rabble").selectOption("Characters");
  await expect(page.locator(".source").first()).toContainText("By your choice");
  await app.press("Bring in");
  await expect(app.status).toContainText("2 added");

  await app.open("Articles", "Crown");
  await app.press("Write for the players");
  await page.getByRole("textbox", { name: "For the players" }).fill("Worn by [[Odo]].");
  await page.keyboard.press("Control+Enter");
  await expect
    .poll(async () => (await app.world()).verbetes[0])
    .toMatchObject({
      campos: [{ nome: "weight", valor: "2 kg" }],
      mestre: { para_jogadores: "Worn by [[Odo]]." },
    });

  await app.open("Characters", "Odo");
  await app.press("Give it a city");
  const { cidades } = await app.world();
  await app.dialog.getByRole("combobox").fill(cidades[0].nome);
  await page.getByRole("option", { name: cidades[0].nome }).first().click();
  await expect
    .poll(async () => (await app.world()).npcs.at(-1))
    .toMatchObject({ nome: "Odo", cidade_id: cidades[0].id });
});
