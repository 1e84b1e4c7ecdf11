// The gallery of models.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../arms/arms.ts";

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

/**
 * The share of pixels in which one channel is strong and blue is weak, as the navy mat never is.
 */
function shareOf(channel, pixels) {
  const matches = (value, at) =>
    at % 4 === channel && value > 180 && pixels[at - channel + 2] < value * 0.6;
  return (pixels.filter(matches).length * 4) / pixels.length;
}

const orangeIn = (pixels) => shareOf(0, pixels);
const greenIn = (pixels) => shareOf(1, pixels);

test.describe("painted", () => {
  test.use({ paints: true });

  test("both sets stand side by side, load as they are reached, and can be turned", async ({
    page,
  }) => {
    await page.route("**/sculpt/hero-frog.glb", (route) => route.fulfill({ body: "not a model" }));
    const fetched = [];
    page.on("request", (request) => request.url().endsWith(".glb") && fetched.push(request.url()));
    await page.goto("arms/gallery/");
    await expect(page.getByRole("article")).toHaveCount(33);

    const sculpted = await pictureOf(page, "Astro Cat in Sculpt3D");
    const simple = await pictureOf(page, "Astro Cat in Simple3D");
    expect(Math.min(orangeIn(sculpted), orangeIn(simple))).toBeGreaterThan(0.02);
    expect(difference(sculpted, simple)).toBeGreaterThan(2);
    expect(fetched.length).toBeLessThan(10);

    await test.step("a model that fails is named, and its neighbour is still shown", async () => {
      expect(greenIn(await pictureOf(page, "Frog Fighter in Simple3D"))).toBeGreaterThan(0.02);
      await expect(page.getByRole("alert")).toContainText("hero-frog.glb");
    });

    await page.getByRole("img", { name: "Astro Cat in Simple3D" }).press("ArrowRight");
    expect(difference(sculpted, await pictureOf(page, "Astro Cat in Sculpt3D"))).toBeGreaterThan(2);
    await page.getByRole("button", { name: "Battle size" }).click();
    const small = await pictureOf(page, "Astro Cat in Sculpt3D");
    expect(orangeIn(small)).toBeLessThan(orangeIn(sculpted) / 2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
  });
});

test("a user's folder of models takes the detailed set's place", async ({ page, workshop }) => {
  cpSync("generated/site/arms/models/simple/hero-cat.glb", join(workshop.folder, "mine/cat.glb"));
  await page.goto(`${await workshop.serve("--models", "mine")}arms/gallery/`);
  await expect(page.getByText("Tripo3D ⇄ Simple3D")).toBeVisible();
  const counts = page.getByRole("article", { name: "Astro Cat" }).getByText(/triangles/);
  await expect(counts).toHaveCount(2);
  const [theirs, simple] = await counts.allTextContents();
  expect(theirs).toBe(simple);
});
