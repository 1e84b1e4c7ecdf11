// The calendar, and the party's journeys.

import { expect, test } from "./app.ts";

test("a journey is read beside the map, made, undone, and kept from the players", async ({
  app,
  page,
  workshop,
}) => {
  await app.forge("2026");
  const { cidades } = await app.world();
  workshop.run("world", "--seed", "2026", "--lang", "en", "--out", "days.json");
  const run = (...more) => JSON.parse(workshop.run("world", "journey", "days.json", ...more));
  const { log, today } = run(cidades[7].id, "--json");
  const date = page.locator(".topbar .when");
  await expect(date).toContainText(today.date_text);

  await app.visit("Map");
  await app.press("Journey");
  await page.getByRole("combobox", { name: "Where to?" }).fill(cidades[7].nome);
  await page.getByRole("option", { name: cidades[7].nome }).first().click();
  const days = page.locator(".day");
  await expect(days).toHaveCount(log.days.length);
  await expect(days.last()).toContainText(log.days.at(-1).aloud);
  const { aloud, truth } = log.days.find(({ encounter }) => encounter).encounter;
  await expect(page.locator(".trip")).toContainText(truth);

  await app.press("Travel only to the end of day 2");
  await expect(days.first()).toContainText(log.days[2].heading.split(" · ")[1]);
  await page.keyboard.press("Control+z");
  await expect(date).toContainText(today.date_text);
  await expect(days).toHaveCount(log.days.length);

  await app.press("Make the journey");
  const arrived = run(cidades[7].id, "--go", "--json").today;
  await expect(date).toContainText(arrived.date_text);
  await page.getByRole("link", { name: "Open its note" }).click();
  await expect(app.record).toContainText(truth);
  await app.showPlayers();
  await expect(app.record).toContainText(aloud);
  await expect(app.record).not.toContainText(truth);
  await app.visit("Calendar");
  await expect(page.locator(".today")).toContainText(arrived.weather_text);
  await expect(page.locator(".today")).toContainText(cidades[7].nome);
});

test("the calendar is edited, a day passes, and distances turn to miles", async ({ app, page }) => {
  await app.start();
  await app.visit("Calendar");
  await app.press("Edit the calendar");
  await app.press("January to December");
  const group = (name) => app.dialog.getByRole("group", { name });
  await expect(group("Months").getByLabel("Name", { exact: true }).first()).toHaveValue("janeiro");
  await group("Months").getByLabel("Name", { exact: true }).nth(1).fill("Brumário");
  await group("Today is").getByLabel("Month").selectOption("2");
  await group("Today is").getByLabel("Day").fill("27");
  await group("Today is").getByLabel("Year").fill("1492");
  await app.press("Add a feast");
  await group("Feasts").getByLabel("Name", { exact: true }).fill("<b>Lamps</b>");
  await group("Feasts").getByLabel("Month").selectOption("3");
  await app.press("Save");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("27 Brumário 1492");
  await app.press("Let a day pass");
  await expect(page.locator(".today")).toContainText("<b>Lamps</b>, in 1 day");

  await page.getByLabel("Miles").check();
  await app.visit("Map");
  await expect(page.locator(".names")).toContainText("40 mi");
  await expect(page.locator(".names .party")).toBeVisible();
});
