// Forging the game master's own idea, and reshaping its land.

import { expect, test } from "./app.ts";

test("an idea is forged as its preview showed, and then brushed, named and pinned", async ({
  app,
  page,
}) => {
  await page.goto("world/#/new");
  await page.getByRole("radio", { name: "Archipelago" }).check();
  for (const [label, value] of Object.entries({
    Seed: "7",
    Kingdoms: "3",
    "Cities in each": "1",
    "Gods, one to a line": "Orun: a dying sun god",
    "Leave out": "elves",
  }))
    await page.getByLabel(label, { exact: true }).fill(value);
  const preview = page.getByRole("region", { name: "Preview" });
  await expect(preview).toHaveAttribute("aria-busy", "false");
  const promised = await preview.innerText();
  await app.press("Forge");
  await app.skipForging();
  const forged = await app.world();
  expect(forged.mapa.forma).toBe("arquipelago");
  expect(forged.premissa).toEqual({ sem: ["elves"], deuses: ["Orun: a dying sun god"] });
  for (const { nome } of forged.reinos) expect(promised).toContain(nome);

  await app.visit("Map");
  await app.press("Brushes");
  const sheet = await page.locator("canvas.whole").boundingBox();
  const at = (x: number, y: number) => [sheet.x + sheet.width * x, sheet.y + sheet.height * y];
  await page.mouse.move(...at(0.04, 0.1));
  await page.mouse.down();
  await page.mouse.move(...at(0.2, 0.1), { steps: 3 });
  await page.mouse.up();
  await expect(app.status).toContainText("Painted");
  const raised = await app.world();
  expect(raised.mapa.bioma).not.toEqual(forged.mapa.bioma);

  await app.press("Sink");
  await page.getByRole("application").focus();
  for (const key of ["Space", ...Array(5).fill("Shift+ArrowRight"), "Space"])
    await page.keyboard.press(key);
  await expect.poll(async () => (await app.world()).mapa.bioma).not.toEqual(raised.mapa.bioma);
  await page.keyboard.press("Control+z");
  await expect.poll(async () => (await app.world()).mapa.bioma).toEqual(raised.mapa.bioma);
  await expect(page.locator("canvas.patch")).toHaveCount(0);

  await app.press("Names");
  await page.getByLabel("Or choose a name").selectOption("0");
  await app.fill({ Sea: "The Ashen Sea" });
  await expect(page.locator(".lettering")).toContainText("The Ashen Sea");

  const ruler = forged.npcs.find(({ id }) => id === forged.reinos[0].governante_id).nome;
  const pin = page.locator(".pins").getByRole("link", { name: ruler });
  await app.open("Characters", ruler);
  await app.press("Pin on the map");
  await page.getByRole("application").press("Enter");
  await expect(pin).toBeVisible();
  await app.showPlayers();
  await expect(pin).toHaveCount(0);
  await app.leavePlayers();
  await page.getByLabel("Players see the pin").click();
  await expect(app.status).toContainText("The pin is revealed");
  await app.showPlayers();
  await expect(pin).toBeVisible();
});
