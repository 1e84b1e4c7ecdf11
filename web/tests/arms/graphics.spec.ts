// The renderer's limits, and its recovery.

import { battle, button, expect, handTo, pass, test, visit, walkUntil } from "./arms.ts";

test.use({ viewport: { width: 480, height: 320 } });

test("with no WebGL the page explains itself", async ({ page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto("arms/");
  await expect(page.getByRole("alert")).toContainText("needs WebGL 2");
});

test.describe("painted", () => {
  test.use({ paints: true, viewport: { width: 320, height: 240 } });

  /** Draws a frame, and gives the canvas's mean red, green and blue from 0 to 255. */
  function meanColour(page) {
    return page.evaluate(() => {
      probe.draw();
      const pen = new OffscreenCanvas(32, 32).getContext("2d");
      pen.drawImage(document.querySelector("canvas"), 0, 0, 32, 32);
      const sums = [0, 0, 0, 0];
      pen.getImageData(0, 0, 32, 32).data.forEach((value, at) => {
        sums[at % 4] += value / 1024;
      });
      return sums.slice(0, 3);
    });
  }

  test("every toy has a portrait, and a battle's picture comes back after a lost context", async ({
    page,
  }) => {
    await battle(page);
    await pass(page, 3);
    await page.evaluate("probe.settle()");
    const cover = await page.evaluate(async () => {
      const shares = [];
      for (const url of Object.values(probe.game.view.portraits.urls.value)) {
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

    const before = await meanColour(page);
    await page.evaluate("probe.game.view.stage.renderer.forceContextLoss()");
    await expect(page.getByRole("alert")).toContainText("interrupted");
    await expect(button(page, "Resume")).toBeVisible();
    await page.evaluate("probe.game.view.stage.renderer.forceContextRestore()");
    await expect(page.getByRole("status")).toContainText("back");
    await pass(page, 0.1);
    const after = await meanColour(page);
    expect(before[2]).toBeGreaterThan(30);
    for (const channel of [0, 1, 2])
      expect(Math.abs(after[channel] - before[channel])).toBeLessThan(2);
  });
});

test("no shader compiles after a battle's first frame, and restarts use no more memory", async ({
  page,
}) => {
  const used = () =>
    page.evaluate(() => {
      probe.draw();
      const { programs, memory } = probe.game.view.stage.renderer.info;
      return { programs: programs.length, ...memory, buffers: window.buffers };
    });
  await page.addInitScript(() => {
    window.buffers = 0;
    for (const [name, change] of Object.entries({ createBuffer: 1, deleteBuffer: -1 })) {
      const original = WebGL2RenderingContext.prototype[name];
      WebGL2RenderingContext.prototype[name] = function (...given) {
        window.buffers += change;
        return original.apply(this, given);
      };
    }
  });
  await battle(page, "seed=1", { quality: "medium" });
  const first = await used();
  await handTo(page, "skilled");
  for (let look = 0; look < 4; look++) {
    await pass(page, 29.5, 4);
    expect((await used()).programs).toBe(first.programs);
  }
  const settled = await used();
  for (let restart = 0; restart < 5; restart++) {
    await page.evaluate("probe.game.start()");
    await pass(page, 10, 4);
    expect(await used()).toEqual(settled);
  }
});

test("shadows are drawn at most 30 times a second", async ({ page }) => {
  await page.setViewportSize({ width: 64, height: 64 });
  await visit(page, "", { quality: "medium" });
  const passes = await page.evaluate(() => {
    const { stage, camera } = probe.game.view;
    probe.draw();
    stage.scene.visible = false;
    return [60, 144].map((hertz, second) => {
      const before = stage.cost.shadowPasses;
      for (let frame = 0; frame < hertz; frame++) {
        stage.draw(camera.subject, 10, 1000 * (2 * second + 1 + frame / hertz));
      }
      return stage.cost.shadowPasses - before;
    });
  });
  expect(passes[0]).toBe(30);
  expect(passes[1]).toBeGreaterThan(25);
  expect(passes[1]).toBeLessThanOrEqual(30);
});

test.describe("on a phone", () => {
  test.use({
    hasTouch: true,
    isMobile: true,
    deviceScaleFactor: 3,
    viewport: { width: 320, height: 568 },
  });

  test("the pixel ratio is 1.5, and 1 in a dense wave", async ({ page }) => {
    const width = () => page.evaluate("probe.draw(); document.querySelector('canvas').width");
    await battle(page, "seed=1", { quality: "high", set: "simple" });
    expect(await width()).toBe(480);
    await handTo(page, "skilled");
    await walkUntil(page, "probe.pass(0.5, 4) && probe.game.view.battlefield.enemyCount >= 100");
    expect(await width()).toBe(320);
  });
});
