// The renderer's limits, and its recovery.

import { expect, test } from "../workshop.ts";
import { battle, button, handTo, meanColour, pass, visit, walkUntil } from "./arms.ts";

test.use({ viewport: { width: 480, height: 320 } });

test("with no WebGL the page explains itself", async ({ page }) => {
  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto("arms/");
  await expect(page.getByRole("alert")).toContainText("needs WebGL 2");
});

test("a lost context pauses the battle, and the same picture comes back", async ({ page }) => {
  await battle(page);
  await pass(page, 3);
  const before = await meanColour(page);
  await page.evaluate("probe.game.theatre.stage.renderer.forceContextLoss()");
  await expect(page.getByRole("alert")).toContainText("interrupted");
  await expect(button(page, "Resume")).toBeVisible();
  await page.evaluate("probe.game.theatre.stage.renderer.forceContextRestore()");
  await expect(page.getByRole("status")).toContainText("back");
  await pass(page, 0.1);
  const after = await meanColour(page);
  expect(before[2]).toBeGreaterThan(30);
  for (const channel of [0, 1, 2])
    expect(Math.abs(after[channel] - before[channel])).toBeLessThan(2);
});

test("no shader compiles after a battle's first frame, and restarts use no more memory", async ({
  page,
}) => {
  const used = () =>
    page.evaluate(() => {
      probe.draw();
      const { programs, memory } = probe.game.theatre.stage.renderer.info;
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

test("a tall weapon leans away from the camera all round its orbit", async ({ page }) => {
  await battle(page, "seed=7");
  await handTo(page, "skilled");
  await pass(page, 30, 4);
  const tops = await page.evaluate(() => {
    const { battlefield, wardrobe, camera } = probe.game.theatre;
    const plunger = wardrobe.model("weapon:plunger");
    const [mesh] = battlefield.children.find(({ model }) => model === plunger).children;
    const placed = camera.matrix.clone();
    return Array.from({ length: mesh.count }, (_, copy) => {
      mesh.getMatrixAt(copy, placed);
      return camera.up.clone().transformDirection(placed).z;
    });
  });
  expect(tops.length).toBeGreaterThanOrEqual(4);
  for (const top of tops) expect(top).toBeLessThan(-0.4);
});

test("shadows are drawn at most 30 times a second", async ({ page }) => {
  await page.setViewportSize({ width: 64, height: 64 });
  await visit(page, "", { quality: "medium" });
  const passes = await page.evaluate(() => {
    const { stage, camera } = probe.game.theatre;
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

test("quality drops when frames stay slow, but not for one long frame", async ({ page }) => {
  await visit(page, "", { quality: "auto" });
  const after = (frames) =>
    page.evaluate((frames) => {
      const { quality } = probe.game.theatre;
      for (const frame of frames) quality.observe(frame);
      return quality.finish(0).name;
    }, frames);
  expect(await after([900, ...Array(300).fill(16.7)])).toBe("high");
  expect(await after(Array(300).fill(33.3))).toBe("medium");
  expect(await after(Array(100).fill(60))).toBe("low");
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
    await walkUntil(page, "probe.pass(0.5, 4) && probe.game.theatre.battlefield.crowding >= 100");
    expect(await width()).toBe(320);
  });

  test("upright, an enemy 9 units to either side is on screen", async ({ page }) => {
    await battle(page);
    await pass(page, 2);
    const across = await page.evaluate(() => {
      const { camera } = probe.game.theatre;
      camera.updateMatrixWorld();
      return camera.subject.clone().setX(9).project(camera).x;
    });
    expect(across).toBeGreaterThan(0.8);
    expect(across).toBeLessThan(1);
  });
});

test("the camera shakes, unless motion is reduced or shake is turned off", async ({ page }) => {
  const sway = () =>
    page.evaluate(() => {
      const { camera } = probe.game.theatre;
      probe.pass(0.5);
      camera.shake(1);
      probe.pass(1 / 60);
      return Math.abs(camera.position.x - camera.subject.x);
    });
  await battle(page);
  expect(await sway()).toBeGreaterThan(0.001);
  await page.emulateMedia({ reducedMotion: "reduce" });
  expect(await sway()).toBe(0);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await button(page, "Settings").click();
  await page.getByLabel("Camera shake").uncheck();
  await page.keyboard.press("Escape");
  await button(page, "Resume").click();
  expect(await sway()).toBe(0);
});
