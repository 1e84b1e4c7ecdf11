// Opens a game's one-file page from disk, with its frames under the test's control.

import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { expect } from "./studio.ts";

/** The width of every base game, in its own units. */
const GAME_WIDTH = 360;

/**
 * Opens the page at `path`, in which no time passes until `wait` is called. `at` gives the place in
 * the window of a point of the game, and `tap` touches a button.
 */
export async function openGame(page: Page, path: string, hash = "seed=1") {
  await page.addInitScript(() => {
    let [next, now] = [(_) => {}, 0];
    window.requestAnimationFrame = (frame) => {
      next = frame;
    };
    window.runFrames = (count, milliseconds) => {
      for (let frame = 0; frame < count; frame++) {
        now += milliseconds;
        next(now);
      }
    };
  });
  await page.goto(`${pathToFileURL(path)}#${hash}`);
  await expect(page.locator("h1")).not.toHaveText("Loading");
  const frames = (count: number, milliseconds: number) =>
    page.evaluate((given) => window.runFrames(...given), [count, milliseconds]);
  // Frames are long, since the game steps at its own rate and drawing is what takes time here.
  const wait = (seconds: number) => frames(Math.round(10 * seconds), 100);
  await wait(0.1);
  const box = await page.locator("canvas").first().boundingBox();
  const scale = box.width / GAME_WIDTH;
  const at = (x: number, y: number) => [box.x + x * scale, box.y + y * scale];
  const tap = async (name: string) => {
    const { x, y, width, height } = await page.getByRole("button", { name }).boundingBox();
    await page.touchscreen.tap(x + width / 2, y + height / 2);
  };
  return { frames, wait, at, tap, score: page.getByLabel("Score") };
}
