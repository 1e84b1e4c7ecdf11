// The main screens on a phone, light and in Portuguese. access.long.ts has every screen and theme.

import { accessibilityFaults } from "./accessibility.ts";
import { expect, test } from "./app.ts";
import { OLD_WORLD } from "./worlds.ts";

test.use({
  viewport: { width: 360, height: 740 },
  settings: { theme: "light", language: "pt-BR" },
});

test("the main screens are accessible: light, pt-BR, 360 px", async ({ app, page }) => {
  const check = async (ready: string) => {
    await expect(page.locator(ready).first()).toBeVisible();
    expect(await accessibilityFaults(page), ready).toEqual([]);
  };
  await page.goto("world/");
  await check("form");
  const buffer = Buffer.from(OLD_WORLD);
  await page.getByLabel("Importar").setInputFiles({ name: "a.json", mimeType: "", buffer });
  await check(".widget-map .painted");
  const home = page.url();
  await page.goto(`${home}/eventos`);
  await check(".timeline li");
  await page.goto(`${home}/npcs/npc-0001`);
  await check(".facts");
  await app.press("Editar");
  await check("dialog .fields");
});
