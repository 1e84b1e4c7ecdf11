// The two model sets, and the toggle between them.

import { readFileSync } from "node:fs";
import { expect, test } from "../workshop.ts";
import { battle, button, pass, visit, worn } from "./arms.ts";

const TOGGLE = "Sculpt3D ⇄ Simple3D";

function slots() {
  const manifest = readFileSync("generated/site/arms/models/sculpt/manifest.json", "utf8");
  return Object.keys(JSON.parse(manifest).slots);
}

/** The geometry that the scene is drawing with, and the geometry of each set. */
function census(page) {
  return page.evaluate((slots) => {
    const { stage, wardrobe } = probe.game.theatre;
    probe.draw();
    const drawn = [];
    stage.scene.traverseVisible(({ geometry }) => geometry && drawn.push(geometry.uuid));
    const worn = slots.map((slot) => wardrobe.model(slot).parts.map((p) => p.geometry.uuid));
    return { drawn, worn };
  }, slots());
}

test("the toggle swaps all 33 models in mid-battle, each fetched once", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => request.url().endsWith(".glb") && fetched.push(request.url()));
  await battle(page);
  await page.evaluate("probe.furnished");
  const { tick } = await pass(page, 3);
  const before = await census(page);
  expect(before.worn.filter((parts) => parts.length > 0)).toHaveLength(33);

  await button(page, TOGGLE).click();
  await expect(page.getByRole("status")).toHaveText("Every model is now Simple3D.");
  const after = await census(page);
  expect(after.worn.filter((parts) => parts.length > 0)).toHaveLength(33);
  const old = before.worn.flat();
  expect([...after.worn.flat(), ...after.drawn].filter((id) => old.includes(id))).toEqual([]);
  expect((await pass(page, 1)).tick).toBe(tick + 60);
  await expect(page.getByRole("list", { name: "Weapons" }).locator("img")).toHaveCount(2);

  await button(page, TOGGLE).click();
  await expect(page.getByRole("status")).toHaveText("Every model is now Sculpt3D.");
  expect((await census(page)).worn).toEqual(before.worn);
  expect(new Set(fetched).size).toBe(66);
  expect(fetched).toHaveLength(66);
});

test("if one file of the other set fails, every model stays", async ({ page, expectedErrors }) => {
  expectedErrors.push(/404/);
  await battle(page);
  await page.evaluate("probe.furnished");
  const before = await census(page);
  await page.route("**/simple/prop-train.glb", (route) => route.fulfill({ status: 404 }));
  await button(page, TOGGLE).click();
  await expect(page.getByRole("alert")).toContainText("prop-train.glb");
  expect((await census(page)).worn).toEqual(before.worn);

  await page.unrouteAll();
  await button(page, TOGGLE).click();
  await expect(page.getByRole("status")).toHaveText("Every model is now Simple3D.");
});

test("a slot whose file is broken wears a placeholder, and the battle runs", async ({ page }) => {
  await page.route("**/sculpt/hero-cat.glb", (route) => route.fulfill({ body: "<html>" }));
  await battle(page);
  await expect(page.getByRole("alert")).toContainText("hero-cat.glb");
  expect((await worn(page, "hero:cat")).size[1]).toBeCloseTo(2.3);
  expect((await pass(page, 1)).secondsLeft).toBe(180 - 1);
});

test("every hero and weapon has a portrait rendered from its model", async ({ page }) => {
  await visit(page);
  await page.evaluate("probe.settle()");
  const cover = await page.evaluate(async () => {
    const shares = [];
    for (const url of Object.values(probe.game.theatre.portraits.urls.value)) {
      const pen = new OffscreenCanvas(32, 32).getContext("2d");
      pen.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0, 32, 32);
      const { data } = pen.getImageData(0, 0, 32, 32);
      shares.push(data.filter((value, at) => at % 4 === 3 && value > 127).length / 1024);
    }
    return shares;
  });
  expect(cover).toHaveLength(22);
  expect(Math.min(...cover)).toBeGreaterThan(0.08);
  expect(Math.max(...cover)).toBeLessThan(0.85);
});
