// The two model sets, and the toggle between them.

import { readFileSync } from "node:fs";
import { battle, button, expect, pass, test } from "./arms.ts";

const TOGGLE = "Sculpt3D ⇄ Simple3D";

function slots() {
  const manifest = readFileSync("generated/site/arms/models/sculpt/manifest.json", "utf8");
  return Object.keys(JSON.parse(manifest).slots);
}

/** The geometry that the scene is drawing with, and that of each slot's model. */
function geometryIds(page) {
  return page.evaluate((slots) => {
    const { stage, models } = probe.game.view;
    probe.draw();
    const drawn = [];
    stage.scene.traverseVisible(({ geometry }) => geometry && drawn.push(geometry.uuid));
    const inSlots = slots.map((slot) => models.model(slot).parts.map((p) => p.geometry.uuid));
    return { drawn, inSlots };
  }, slots());
}

test("the toggle swaps all 33 models in mid-battle, or none, each fetched once", async ({
  page,
}) => {
  // Lists each model that is fetched, and fails the first fetch of the simple train.
  await page.addInitScript(() => {
    const [realFetch, fetched] = [fetch, []];
    window.fetched = fetched;
    window.fetch = async (address, ...rest) => {
      const url = String(address);
      const fails = url.endsWith("simple/prop-train.glb") && !fetched.includes(url);
      if (url.endsWith(".glb")) fetched.push(url);
      return fails ? new Response(null, { status: 404 }) : realFetch(address, ...rest);
    };
  });
  await battle(page);
  await page.evaluate("probe.preloaded");
  const { tick } = await pass(page, 3);
  const before = await geometryIds(page);
  expect(before.inSlots.filter((parts) => parts.length > 0)).toHaveLength(33);

  await button(page, TOGGLE).click();
  await expect(page.getByRole("alert")).toContainText("prop-train.glb");
  expect((await geometryIds(page)).inSlots).toEqual(before.inSlots);

  await button(page, TOGGLE).click();
  await expect(page.getByRole("status")).toHaveText("Every model is now Simple3D.");
  const after = await geometryIds(page);
  expect(after.inSlots.filter((parts) => parts.length > 0)).toHaveLength(33);
  const old = before.inSlots.flat();
  expect([...after.inSlots.flat(), ...after.drawn].filter((id) => old.includes(id))).toEqual([]);
  expect((await pass(page, 1)).tick).toBe(tick + 60);
  await expect(page.getByRole("list", { name: "Weapons" }).locator("img")).toHaveCount(2);

  await button(page, TOGGLE).click();
  await expect(page.getByRole("status")).toHaveText("Every model is now Sculpt3D.");
  expect((await geometryIds(page)).inSlots).toEqual(before.inSlots);
  const fetched = await page.evaluate("fetched");
  expect(new Set(fetched).size).toBe(66);
  // Only the file that failed is fetched again.
  expect(fetched).toHaveLength(66 + 1);
});

test("a battle runs with a placeholder for a model that is broken", async ({ page }) => {
  await page.route("**/sculpt/hero-cat.glb", (route) => route.fulfill({ body: "<html>" }));
  await battle(page);
  await expect(page.getByRole("alert")).toContainText("hero-cat.glb");
  expect((await pass(page, 1)).secondsLeft).toBe(180 - 1);
  await pass(page, 5, 4);
  await expect(page.getByRole("alert")).toBeEmpty();
});
