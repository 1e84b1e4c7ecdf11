// Drives the game's page through its probe, which stands in for the clock.

import { deflateSync } from "node:zlib";
import { expect } from "../workshop.ts";

export const KEY = "oddforge.arms";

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

/** As links carry it. */
export function pack(text) {
  return deflateSync(text).toString("base64url");
}

/** The fragment of a link to a mod with these lines. */
export function modLink(body) {
  return `#mod=${pack(`rules 1 for arena\n${body}\nend\n`)}`;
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

/** What a slot is wearing. */
export function worn(page, slot) {
  return page.evaluate((slot) => {
    const { parts, size, turns } = probe.game.theatre.wardrobe.model(slot);
    const [low, high] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
    let triangles = 0;
    for (const { geometry } of parts) {
      triangles += geometry.index.count / 3;
      geometry.attributes.position.array.forEach((value, at) => {
        low[at % 3] = Math.min(low[at % 3], value);
        high[at % 3] = Math.max(high[at % 3], value);
      });
    }
    return { id: parts[0]?.geometry.uuid, size: size.toArray(), low, high, triangles, turns };
  }, slot);
}

/** Draws a frame, and gives the canvas's mean red, green and blue from 0 to 255. */
export function meanColour(page) {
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
