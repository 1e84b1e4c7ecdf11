// Worlds that come from and go to files, and those that WorldForge 1.2 left in the browser.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./app.ts";
import { oldWorldNamed } from "./worlds.ts";

/** Without the date, and the news of the last advance, which depends on how the turns were taken. */
const undated = (world: string) =>
  world.replace(/"gerado_em_utc": "[^"]+"/, "").replace(/,\n {2}"novidades": \{\n.*?\n {2}\}/s, "");

test("a seed gives the same file as on the command line, whose own server runs the app", async ({
  app,
  page,
  workshop,
}) => {
  const seed = "18446744073709551615";
  await page.goto(`${workshop.url}world/`);
  await page.getByLabel("Seed").fill("-1");
  await app.press("Forge");
  await expect(app.alert).toContainText("seed must be a whole number");
  await page.getByLabel("Seed").fill(seed);
  await page.getByLabel("Language").selectOption("pt-BR");
  await app.press("Forge");
  await app.skipForging();
  await app.visit("Events");
  await page.getByLabel("Number of turns").fill("7");
  await app.press("Advance this many turns");
  await app.press("Advance a turn");
  await expect(app.status).toHaveText(/ Turn 8$/);
  await app.visit("Dashboard");
  await app.press("Export");
  const { text } = await app.download(/^World file/);
  workshop.run("world", "--seed", seed, "--lang", "pt-BR", "--turns", "8", "--out", "same.json");
  expect(undated(text) === undated(readFileSync(join(workshop.folder, "same.json"), "utf8"))).toBe(
    true,
  );
});

test("a file from the command line imports, and its exports are sound", async ({
  app,
  page,
  workshop,
}) => {
  workshop.run("world", "--seed", "7", "--turns", "3", "--out", "seven.json");
  const text = readFileSync(join(workshop.folder, "seven.json"), "utf8");
  await app.start(text);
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

test("the earlier app's last world opens, once its library has been copied in", async ({
  app,
  page,
}) => {
  const worlds = ["First", "Second", "Third"].map((id) => ({ id, data: oldWorldNamed(id) }));
  await page.goto("world/icon.svg");
  await page.evaluate(
    (library) => localStorage.setItem("worldforge.library.v1", library),
    JSON.stringify({ activeWorldId: "Second", worlds }),
  );
  await page.goto("world/");
  await expect(app.status).toContainText("earlier WorldForge: 3");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Second");
});

test("a backup merges without overwriting, or replaces with the old worlds in the bin", async ({
  app,
  page,
}) => {
  await app.start(JSON.stringify(oldWorldNamed("Kept")));
  await expect(app.button("Back up now")).toBeHidden();
  const daysLater = (days: number) => page.clock.setFixedTime(Date.now() + days * 86_400_000);
  await daysLater(4);
  await app.visit("Library");
  const backup = await app.download("Back up now");
  await expect(app.button("Back up now")).toBeHidden();
  await app.import("half.json", backup.text.slice(0, 100));
  await expect(app.alert).toContainText("Cannot import half.json.");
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
  await restore("Merge", "Worlds added: 1. Already here: 0.", true);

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

  await app.visit("Library");
  await app.press("Delete: Later");
  await app.press("Move to the bin");
  await expect(app.button("Put back")).toHaveCount(2);
  await daysLater(40);
  await page.reload();
  // Only Twin is left, with the snapshot from before its rename.
  await expect.poll(() => app.stored()).toMatchObject({ snapshots: 1, bodies: 2 });
});
