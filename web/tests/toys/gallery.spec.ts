// The gallery, and through it the loader's handling of a user's own folder of models.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../workshop.ts";
import { assemble, binaryOf, documentOf } from "./glb.ts";

test.use({ viewport: { width: 320, height: 420 } });

/** The finished picture's pixels. */
async function pictureOf(page, name) {
  const canvas = page.getByRole("img", { name });
  await canvas.scrollIntoViewIfNeeded();
  await expect(page.locator("figure", { has: canvas })).toHaveAttribute("aria-busy", "false");
  // Playwright passes one string far more quickly than it does many numbers.
  const pixels = await canvas.evaluate((canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.join(),
  );
  return pixels.split(",").map(Number);
}

/** The mean difference of a channel, from 0 to 255. */
function difference(first, second) {
  return first.reduce((sum, value, at) => sum + Math.abs(value - second[at]), 0) / first.length;
}

/** The share of pixels that are a strong orange, which the navy mat never is. */
function orangeIn(pixels) {
  const isOrange = (red, at) => at % 4 === 0 && red > 180 && pixels[at + 2] < red * 0.6;
  return (pixels.filter(isOrange).length * 4) / pixels.length;
}

test("both sets stand side by side, load as they are reached, and can be turned", async ({
  page,
}) => {
  const fetched = [];
  page.on("request", (request) => request.url().endsWith(".glb") && fetched.push(request.url()));
  await page.goto("arms/gallery/");
  await expect(page.getByRole("article")).toHaveCount(33);

  const sculpted = await pictureOf(page, "hero:cat in Sculpt3D");
  const simple = await pictureOf(page, "hero:cat in Simple3D");
  expect(Math.min(orangeIn(sculpted), orangeIn(simple))).toBeGreaterThan(0.02);
  expect(difference(sculpted, simple)).toBeGreaterThan(2);
  expect(fetched.length).toBeLessThan(10);

  await page.getByRole("img", { name: "hero:cat in Simple3D" }).press("ArrowRight");
  expect(difference(sculpted, await pictureOf(page, "hero:cat in Sculpt3D"))).toBeGreaterThan(2);
  await page.getByRole("button", { name: "Battle size" }).click();
  const small = await pictureOf(page, "hero:cat in Sculpt3D");
  expect(orangeIn(small)).toBeLessThan(orangeIn(sculpted) / 2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
});

test("a user's model that faces +X is turned to face the front", async ({ page, workshop }) => {
  workshop.run("arms", "models", "--out", "ours");
  const mine = join(workshop.folder, "mine");
  mkdirSync(mine);
  const cat = readFileSync(join(workshop.folder, "ours/simple/hero-cat.glb"));
  // A quarter turn about Y takes +Z to +X.
  const document = documentOf(cat);
  document.nodes[0].rotation = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  writeFileSync(join(mine, "cat.glb"), assemble(document, binaryOf(cat)));

  await page.goto(`${await workshop.serve("--models", "mine")}arms/gallery/`);
  await expect(page.getByText("Tripo3D ⇄ Simple3D")).toBeVisible();
  const theirs = await pictureOf(page, "hero:cat in Tripo3D");
  expect(orangeIn(theirs)).toBeGreaterThan(0.02);
  expect(difference(theirs, await pictureOf(page, "hero:cat in Simple3D"))).toBeLessThan(0.5);
});

test("a model that fails is named, and its neighbour is still shown", async ({ page }) => {
  await page.route("**/sculpt/hero-cat.glb", (route) => route.fulfill({ body: "not a model" }));
  await page.goto("arms/gallery/");
  await expect(page.getByRole("alert")).toContainText("hero-cat.glb");
  expect(orangeIn(await pictureOf(page, "hero:cat in Simple3D"))).toBeGreaterThan(0.02);
});
