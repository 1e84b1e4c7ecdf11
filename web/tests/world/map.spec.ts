// The map: exploring it, travelling on it, and building on it.

import { expect, test } from "./app.ts";
import { expectLabelsApart } from "./map-labels.ts";

const symbol = (page, name: string) =>
  page.getByRole("application").getByRole("link", { name, exact: true }).locator("use");

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("it pans, zooms, hides layers, and leads to records and distances", async ({
  app,
  page,
  workshop,
}) => {
  await app.forge("2026");
  const { cidades } = await app.world();
  const [near, far] = [cidades[0].nome, cidades[7].nome];
  await app.visit("Map");
  await symbol(page, near).waitFor();
  await expectLabelsApart(page);
  await app.press("Zoom in");
  const [x, y] = await centre(symbol(page, near));
  await page.mouse.move(700, 500);
  await page.mouse.down();
  await page.mouse.move(760, 470, { steps: 3 });
  await page.mouse.up();
  const [movedX, movedY] = await centre(symbol(page, near));
  expect([Math.round(movedX - x), Math.round(movedY - y)]).toEqual([60, -30]);
  const width = async () => (await symbol(page, near).boundingBox()).width;
  const whole = await width();
  await app.press("Zoom in");
  expect((await width()) / whole).toBeCloseTo(1.6, 1);
  await app.press("Show all of it");

  const ground = () => page.locator("canvas.whole").evaluate((canvas) => canvas.toDataURL().length);
  await expect.poll(ground).toBeGreaterThan(500_000);
  const painted = await ground();
  await page.getByText("Layers").click();
  await page.getByLabel("Mountains and trees").uncheck();
  await expect.poll(ground).toBeLessThan(painted * 0.9);
  await page.getByLabel("Cities", { exact: true }).uncheck();
  await expect(symbol(page, near)).toBeHidden();
  await page.getByLabel("Cities", { exact: true }).check();
  await page.getByText("Layers").click();

  await app.press("Measure");
  await symbol(page, near).click();
  await page.getByRole("combobox", { name: "To" }).fill(far);
  await page.keyboard.press("Enter");
  workshop.run("world", "--seed", "2026", "--lang", "en", "--out", "map.json");
  const [, km, days, stops] = /(\d+) km, (\d+) days: ([^(\n]+)/.exec(
    workshop.run("world", "travel", "map.json", near, far),
  );
  await expect(page.locator(".measure p").last()).toContainText(
    `${days} days · ${Number(km).toLocaleString("en")} km${stops.trim()}`,
  );

  await app.press("Explore");
  await symbol(page, near).click();
  await expect(page.getByRole("complementary")).toContainText(cidades[0].descricao);
});

test("a blank world gets a kingdom, and cities that are placed and moved by hand", async ({
  app,
  page,
}) => {
  await page.goto("world/");
  await page.getByLabel("Blank world").check();
  await page.getByLabel("Seed").fill("2026");
  await app.press("Forge");
  await expect(app.status).toContainText("is ready");
  expect((await app.world()).cidades).toEqual([]);
  await app.press("Invent a kingdom");
  await expect(app.status).toContainText("Invented");
  const {
    cidades: [capital],
    lugares,
  } = await app.world();
  await app.visit("Map");
  // Lairs are on land, and the sheet's corner is at sea.
  const [first, second] = [
    await centre(symbol(page, lugares[0].nome)),
    await centre(symbol(page, lugares[1].nome)),
  ];
  const sheet = await page.locator("canvas.whole").boundingBox();
  const sea = [sheet.x + sheet.width * 0.03, sheet.y + sheet.height * 0.9];

  await app.press("Place a city");
  await page.mouse.click(...sea);
  await expect(app.alert).toContainText("must stand on land");
  await page.mouse.click(...first);
  await app.fill({ Name: "Newtown", Population: "800" });
  await expect(page.getByRole("complementary")).toContainText(capital.nome);
  const placed = await app.world();
  expect([placed.cidades[1].celula, placed.rotas.length]).toEqual([lugares[0].celula, 1]);

  await app.button("Close").click();
  await app.press("Show all of it");
  await app.press("Move a city");
  await symbol(page, "Newtown").click();
  await page.mouse.click(...sea);
  await expect(app.alert).toContainText("must stand on land");
  await page.mouse.move(...first);
  await page.mouse.down();
  await page.mouse.move(...second, { steps: 4 });
  await page.mouse.up();
  await expect(app.status).toContainText("Newtown has moved");
  const moved = await app.world();
  expect(moved.cidades[1].celula).toBe(lugares[1].celula);
  expect(moved.rotas[0].celulas.split(" ").at(-1)).toBe(String(lugares[1].celula));
});
