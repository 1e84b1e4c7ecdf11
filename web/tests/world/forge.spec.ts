// The WorldForge page: forging, browsing, and agreeing with the command line.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "../workshop.ts";

// The page needs no WebGL, and an emulated GPU takes many seconds to draw a map.
test.use({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, args: ["--disable-gpu"] }),
    { scope: "worker" },
  ],
});

async function forge(page: Page, seed: string, language = "en") {
  await page.goto("world/");
  await page.getByLabel("Seed").fill(seed);
  await page.getByLabel("Language").selectOption(language);
  await page.getByRole("button", { name: /^(Forge|Forjar)$/ }).click();
  await expect(page.getByRole("status")).toContainText(/is ready|Mundo pronto/);
}

async function downloaded(page: Page, button: string) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button, exact: true }).click();
  return readFileSync(await (await download).path(), "utf8");
}

const undated = (world: string) => world.replace(/"gerado_em_utc": "[^"]+"/, "");

test("a forged world can be browsed from its map and searched", async ({ page }) => {
  await forge(page, "2026");
  const world = JSON.parse(await downloaded(page, "Save world"));
  const [city, npc] = [world.cidades[0], world.npcs[0]];

  await page.getByRole("region", { name: "Map" }).getByText(city.nome, { exact: true }).click();
  const panel = page.getByRole("complementary");
  await expect(panel).toContainText(city.descricao);
  await panel.getByRole("link", { name: npc.nome, exact: true }).click();
  await expect(panel).toContainText(npc.segredo);
  await page.goBack();
  await expect(panel).toContainText(city.descricao);

  await page.getByRole("link", { name: "Characters 48" }).click();
  await expect(page.getByRole("article")).toHaveCount(48);
  await page.getByRole("searchbox").fill(npc.segredo.toUpperCase());
  await expect(page.getByRole("article").getByRole("heading")).toHaveText([npc.nome]);

  expect(await downloaded(page, "Gazetteer")).toContain(npc.segredo);
  expect(await downloaded(page, "Players' gazetteer")).not.toContain(npc.segredo);
});

test("a seed gives the same world and turns as on the command line", async ({ page, workshop }) => {
  const seed = "18446744073709551615";
  await forge(page, seed, "pt-BR");
  for (let turn = 1; turn <= 8; turn++) {
    await page.getByRole("button", { name: "Avançar um turno" }).click();
    await expect(page.getByRole("status")).toHaveText(`Turno ${turn}`);
  }
  workshop.run("world", "--seed", seed, "--lang", "pt-BR", "--turns", "8", "--out", "same.json");
  const native = readFileSync(join(workshop.folder, "same.json"), "utf8");
  expect(undated(await downloaded(page, "Salvar mundo")) === undated(native)).toBe(true);
});

test("no two names on a map overlap, and every city has one", async ({ page }) => {
  for (const seed of ["1", "2", "3"]) {
    await page.goto("about:blank");
    await forge(page, seed);
    await expect(page.locator('svg a[href^="#cidades"] text')).toHaveCount(12);
    const overlaps = await page.locator("svg text:not([transform])").evaluateAll((texts) => {
      // A line's box is taller than its letters.
      const boxes = texts.map((text) => {
        const { left, right, top, bottom, height } = text.getBoundingClientRect();
        return { text, left, right, top: top + height * 0.15, bottom: bottom - height * 0.15 };
      });
      return boxes.flatMap((a, index) =>
        boxes
          .slice(index + 1)
          .filter(
            (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom,
          )
          .map((b) => `${a.text.textContent} / ${b.text.textContent}`),
      );
    });
    expect(overlaps).toEqual([]);
  }
});

test("bad input is named, and a user's text stays text on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("world/");
  await page.getByLabel("Kingdoms").fill("9999");
  await page.getByRole("button", { name: "Forge", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("9999 kingdoms is over the limit");

  const open = (name: string, text: string) =>
    page
      .getByLabel("Open a world file")
      .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
  await open("half.json", '{"reinos": [');
  await expect(page.getByRole("alert")).toContainText("half.json: it is cut short");

  const name = "<b>=1+1|../x";
  const reinos = [{ id: "r", nome: name, cidade_ids: ["c"] }];
  const cidades = [{ id: "c", nome: name, reino_id: "r" }];
  await open("odd.json", JSON.stringify({ metadata: { nome: name }, reinos, cidades }));
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await expect(page.locator('svg a[href="#cidades-1"] text')).toHaveText(name);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
