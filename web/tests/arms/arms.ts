// Drives the game's page through its probe, which stands in for the clock.

import { GPU_FOR_WEBGL_ONLY } from "../chromium.ts";
import { test as base, expect } from "../workshop.ts";
import { measure } from "./glb.ts";

const KEY = "oddforge.arms";

/** Runs in the page. Shaders still compile and buffers still fill, but WebGL paints no pixel. */
export function skipDrawing() {
  const draws = ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"];
  for (const call of [...draws, "clear", "blitFramebuffer", "generateMipmap"]) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
}

export const test = base.extend({
  launchOptions: [
    ({ launchOptions }, use) => use({ ...launchOptions, args: GPU_FOR_WEBGL_ONLY }),
    { scope: "worker" },
  ],

  // Storing the site for offline play is slow, and offline.spec.ts tests it.
  serviceWorkers: "block",

  /** Software WebGL takes seconds to paint, so only a test that reads pixels turns this on. */
  paints: [false, { option: true }],

  context: async ({ context, paints }, use) => {
    if (!paints) await context.addInitScript(skipDrawing);
    await use(context);
  },
});

export { expect };

/** Puts `saved` in the game's storage before each page loads, unless something is there already. */
export async function store(page, saved) {
  await page.addInitScript(
    ([key, text]) => localStorage.getItem(key) ?? localStorage.setItem(key, text),
    [KEY, typeof saved === "string" ? saved : JSON.stringify(saved)],
  );
}

export async function visit(page, query = "", settings = {}) {
  await store(page, { version: 1, settings: { quality: "low", ...settings } });
  await page.goto(`arms/?probe&${query}`);
  await page.waitForFunction("window.probe");
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** Opens a battle at its first tick. */
export async function battle(page, query = "seed=1", settings = {}) {
  await visit(page, query, settings);
  await page.locator("button[type=submit]").click();
  await expect(page.getByRole("timer")).toHaveText("3:00");
}

export function pass(page, seconds, hertz = 60) {
  return page.evaluate(([seconds, hertz]) => probe.pass(seconds, hertz), [seconds, hertz]);
}

export function handTo(page, bot) {
  return page.evaluate((bot) => probe.game.run.value.fight.handTo(bot), bot);
}

export async function finish(page, bot) {
  await handTo(page, bot);
  return (await pass(page, 183, 4)).summary;
}

export function hero(page) {
  return page.evaluate(() => {
    const [x, y, , , , dashing] = probe.game.run.value.fight.hero(1);
    return { x, y, dashing: dashing === 1 };
  });
}

/** Walks in a circle until the status meets `condition`, an expression in `status`. */
export async function walkUntil(page, condition) {
  const met = await page.evaluate(`(() => {
    const { controls } = probe.game;
    for (let step = 0; step < 600; step++) {
      controls.steer("keys", Math.cos(step / 6), Math.sin(step / 6));
      const status = probe.pass(0.1);
      controls.steer("keys", 0, 0);
      if (${condition}) return status;
    }
  })()`);
  expect(met, condition).toBeTruthy();
  return met;
}

/** The identity, triangles, quarter turns and bounds of the model in a slot. */
export function modelIn(page, slot) {
  return page.evaluate(`(${measure})(probe.game.view.models.model("${slot}"))`);
}
