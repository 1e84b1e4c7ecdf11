// Worlds that come from and go to files, and those that WorldForge 1.2 left in the browser.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, OLD_WORLD, test } from "./app.ts";

/** Without the date, and the news of the last advance, which depends on how the turns were taken. */
const undated = (world: string) =>
  world.replace(/"gerado_em_utc": "[^"]+"/, "").replace(/,\n {2}"novidades": \{\n.*?\n {2}\}/s, "");
const named = (nome: string) => {
  const world = JSON.parse(OLD_WORLD);
  return { ...world, metadata: { ...world.metadata, nome } };
};

test("a seed gives the same file as on the command line, whose own server runs the app", async ({
  app,
  page,
  workshop,
}) => {
  const seed = "18446744073709551615";
  await page.goto(`${workshop.url}world/`);
  await page.getByLabel("Seed").fill(seed);
  await page.getByLabel("Language").selectOption("pt-BR");
  await app.press("Forge");
  await app.button("Skip").click();
  await app.visit("Events");
  await page.getByLabel("Number of turns").fill("7");
  await app.press("Advance this many turns");
  await app.press("Advance a turn");
  await expect(app.status).toHaveText("Turn 8");
  await app.visit("Dashboard");
  await app.press("Export");
  const { text } = await app.download(/^World file/);
  workshop.run("world", "--seed", seed, "--lang", "pt-BR", "--turns", "8", "--out", "same.json");
  expect(undated(text) === undated(readFileSync(join(workshop.folder, "same.json"), "utf8"))).toBe(
    true,
  );
});

test("a file from the command line imports as a copy each time, and its exports are sound", async ({
  app,
  page,
  workshop,
}) => {
  workshop.run("world", "--seed", "7", "--turns", "3", "--out", "seven.json");
  const text = readFileSync(join(workshop.folder, "seven.json"), "utf8");
  await app.start(text);
  await app.visit("Library");
  await app.import(
    "windows.json",
    Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  await expect(app.status).toContainText("windows.json");
  const [first, second] = (await app.stored()).worlds;
  expect(second.text === first.text && second.id !== first.id).toBe(true);

  const { nome, segredo } = JSON.parse(text).npcs[0];
  await app.open("Characters", nome);
  await app.note("The twin did it.");
  await app.visit("Dashboard");
  const exported = async (format: RegExp, forPlayers = false) => {
    await app.press("Export");
    await page.getByLabel("For the players").setChecked(forPlayers);
    return app.download(format);
  };
  writeFileSync(join(workshop.folder, "back.json"), (await exported(/^World file/)).bytes);
  expect(JSON.parse(workshop.run("world", "check", "back.json", "--json")).faults).toEqual([]);
  const [master, players] = [
    (await exported(/^Gazetteer/)).text,
    (await exported(/^Gazetteer/, true)).text,
  ];
  for (const secret of [segredo.slice(0, 20).split("'")[0], "The twin did it."]) {
    expect([master.includes(secret), players.includes(secret)]).toEqual([true, false]);
  }
  await app.press("Export");
  await expect(page.getByLabel("For the players")).toBeChecked();
  await app.press("Close");
  expect((await exported(/SVG/)).text).toMatch(/^<svg /);
  const { bytes } = await exported(/PNG/);
  expect([
    bytes.toString("latin1", 1, 4),
    bytes.readUInt32BE(16) > 3000,
    bytes.length > 500_000,
  ]).toEqual(["PNG", true, true]);
});

test("both WorldForge 1.2 samples import with every field", async ({ app, page, workshop }) => {
  test.skip(!process.env.ODDFORGE_SAMPLES, "ODDFORGE_SAMPLES is not set");
  const sample = (name: string) => join(process.env.ODDFORGE_SAMPLES, "worldforge", name);
  await page.goto("world/");
  await app.import(sample("biblioteca-1.2.json"));
  await expect(app.status).toContainText("Worlds restored");
  await app.visit("Library");
  await app.import(sample("mundo-1.2.json"));
  await expect(app.status).toContainText("was added");
  const [library, single] = ["biblioteca-1.2.json", "mundo-1.2.json"].map((name) =>
    JSON.parse(readFileSync(sample(name), "utf8")),
  );
  const { worlds } = await app.stored();
  expect(worlds).toHaveLength(library.worlds.length + 1);
  for (const world of worlds) {
    const { data, ...spine } = library.worlds.find(({ id }) => id === world.id) ?? { data: single };
    expect(world).toMatchObject(spine);
    expect(JSON.parse(world.text)).toMatchObject(data);
    writeFileSync(join(workshop.folder, "sample.json"), world.text);
    workshop.run("world", "check", "sample.json");
  }
});

test("the earlier app's worlds migrate once, a broken one too, and its copies stay", async ({
  app,
  page,
}) => {
  const broken = { ...named("Broken"), cidades: [] };
  const worlds = [
    ["a", named("First")],
    ["b", named("Second")],
    ["c", broken],
  ].map(([id, data]) => ({
    id,
    name: data.metadata.nome,
    updatedAt: "2026-09-15T02:33:11+05:30",
    createdAt: 1789419791000,
    data,
  }));
  const left = {
    "worldforge.library.v1": JSON.stringify({ activeWorldId: "b", worlds }),
    "worldforge.world.v1": JSON.stringify(named("Single")),
  };
  await page.goto("world/icon.svg");
  await page.evaluate((left) => Object.assign(localStorage, left), left);
  await page.goto("world/");
  await expect(app.status).toContainText("earlier WorldForge: 4");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Second");
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Second");
  const stored = (await app.stored()).worlds;
  expect(stored.map(({ name }) => name)).toEqual(["Broken", "First", "Second", "Single"]);
  expect(JSON.parse(stored[0].text)).toEqual(broken);
  expect([stored[1].createdAt, stored[1].updatedAt]).toEqual(
    Array(2).fill("2026-09-14T21:03:11.000Z"),
  );
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(left);
});

test("a backup merges without overwriting, or replaces with the old worlds in the bin", async ({
  app,
  page,
}) => {
  await app.start(JSON.stringify(named("Kept")));
  await app.visit("Library");
  const backup = await app.download("Full backup");
  await app.press("Rename: Kept");
  await app.fill({ "The world's name": "Later" });
  await expect(app.status).toHaveText("Renamed to Later.");
  const names = async () => (await app.stored()).worlds.map(({ name }) => name);
  const restore = async (way: string, news: string, withEarlier = false) => {
    await app.import(backup.name, backup.bytes);
    await app.dialog.getByLabel("also add the earlier state").setChecked(withEarlier);
    await app.button(way).click();
    await expect(app.status).toContainText(news);
  };
  await restore("Merge", "Worlds added: 0. Already here: 0. Here in a later state: 1.");
  expect(await names()).toEqual(["Later"]);
  await restore("Merge", "Worlds added: 1. Already here: 0.", true);
  await restore("Merge", "Worlds added: 0. Already here: 1.", true);
  expect(await names()).toEqual(["Kept (merged)", "Later"]);
  await restore("Replace the library", "Worlds restored");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Kept");
  expect(await names()).toEqual(["Kept"]);

  await app.visit("Library");
  await app.button("Put back", page.getByRole("listitem").filter({ hasText: "Later" })).click();
  await expect(app.status).toContainText("Later is back");
  await app.press("Duplicate: Later");
  await app.press("Rename: Later (copy)");
  await app.fill({ "The world's name": "Twin" });
  expect(JSON.parse((await app.download("Export: Twin")).text).metadata.nome).toBe("Twin");
  await app.press("Delete: Kept");
  await app.press("Delete for good");
  await expect(app.status).toHaveText("Deleted: Kept");
  expect(await names()).toEqual(["Later", "Twin"]);
  await page.getByRole("list", { name: "Worlds" }).getByRole("link", { name: "Twin" }).click();
  await expect(page).toHaveTitle("Twin · WorldForge");
});

test("bad input is refused with its name and cause", async ({ app, page }) => {
  await page.goto("world/");
  const newer = JSON.stringify({ ...named("x"), versao_formato: 99 });
  for (const [file, contents, cause] of [
    ["half.json", '{"reinos": [', "cut short at line 1"],
    ["guide.html", "<!doctype html>", "neither a WorldForge world nor a backup"],
    ["empty.json", "", "It is empty"],
    ["list.json", "[1, 2]", "neither a WorldForge world nor a backup"],
    ["comma.json", '{"reinos": [],}', "line 1, column 15"],
    ["newer.json", newer, "newer version"],
    ["faulty.json", JSON.stringify({ ...named("x"), cidades: [] }), "npcs[0].cidade_id"],
  ]) {
    await app.import(file, contents);
    await expect(app.alert).toContainText(`Cannot import ${file}.`);
    await expect(app.alert).toContainText(cause);
  }
  for (const [label, value, cause] of [
    ["Kingdoms", "9999", "9999 kingdoms is over the limit of 500"],
    ["Kingdoms", "0", "at least one kingdom"],
    ["Seed", "-1", "seed must be a whole number"],
  ]) {
    await page.getByLabel(label).fill(value);
    await app.press("Forge");
    await expect(app.alert).toContainText(cause);
  }
  expect((await app.stored()).worlds).toEqual([]);
});

test("a lore file is checked, kept, and used in the next world", async ({ app, page }) => {
  await page.goto("world/#/settings/data");
  const add = (name: string, text: string) =>
    page
      .getByLabel("Add a lore file")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await add("typo.toml", "lok = []");
  await expect(app.alert).toContainText(/typo\.toml.*unknown field `lok`/s);
  await add(
    "mine.toml",
    `\uFEFFlook = [${Array(200).fill('["um chapéu de queijo", "a hat made of cheese"]')}]`,
  );
  await expect(app.status).toContainText("mine.toml");
  await page.reload();
  await expect(page.getByText("mine.toml")).toBeVisible();
  await app.forge();
  expect((await app.world()).npcs.map(({ aparencia }) => aparencia)).toContain(
    "a hat made of cheese",
  );
});
