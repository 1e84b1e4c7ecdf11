// Each base game's page, played from disk by keys, mouse and touch.

import { openGame } from "./player.ts";
import { expect, test } from "./studio.ts";

test.use({ viewport: { width: 240, height: 476 }, hasTouch: true });

/** Opens version 1 of the game that a prompt leads to. */
function open(page, workshop, prompt, hash = "") {
  const args = [prompt, ..."--generations 1 --seed 1 --quick --static-only --json".split(" ")];
  const [version] = JSON.parse(workshop.run("evolve", ...args)).versions;
  return openGame(page, version.html, `seed=1${hash}`);
}

test("the lane defence is built by touch and by keys, and a tap starts its sound", async ({
  page,
  workshop,
}) => {
  await page.addInitScript(() => {
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.soundStartedIn = window.event.type;
      }
    };
  });
  const { wait, at, tap, score } = await open(page, workshop, "Plants vs. Zombies");
  await tap("Play");
  await expect.poll(() => page.evaluate("window.soundStartedIn")).toBe("pointerup");
  await page.touchscreen.tap(...at(108, 450));
  await wait(0.2);
  await tap("Clam 50");
  await page.touchscreen.tap(...at(36, 510));
  await wait(0.2);
  for (const key of ["3", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await wait(0.2);
  // 300, less a squid, a clam and a coral.
  await expect(page.getByRole("status", { name: "Ink" })).toHaveText("125");
  // Play goes on after a pause, with no tap to wake it.
  await tap("Pause");
  await tap("Resume");
  await wait(5);
  await expect(score).not.toHaveText("0");
});

test("a drawn ramp fills the cup", async ({ page, workshop }) => {
  const { wait, at, tap } = await open(page, workshop, "Happy Glass");
  await tap("Play");
  await page.mouse.move(...at(60, 300));
  await page.mouse.down();
  for (let step = 0; step <= 4; step++) {
    await page.mouse.move(...at(60 + 33 * step, 300 + 22 * step));
    await wait(0.1);
  }
  await page.mouse.up();
  await tap("Pour");
  await wait(6);
  await expect(page.getByText(/^Level 2\//)).toBeVisible();
});

test("the platformer takes keys, and a shown solution leaves the run as it was", async ({
  page,
  workshop,
}) => {
  const { wait, tap, score } = await open(page, workshop, "Fireboy and Watergirl");
  await tap("Play");
  await tap("Swap");
  await wait(0.1);
  // Dew wades through the water to her gem.
  await page.keyboard.down("ArrowLeft");
  await wait(1);
  await page.keyboard.up("ArrowLeft");
  await expect(score).toHaveText("2");

  await page.keyboard.press("p");
  await tap("Show me how");
  await wait(8);
  await expect(score).toHaveText(/^([4-9]|\d\d)$/);
  await page.keyboard.press("Space");
  await wait(0.1);
  await expect(score).toHaveText("2");
  await expect(page.getByText(/^Level 1\//)).toBeVisible();
});

test("the breaker is played to its end, in Portuguese", async ({ page, workshop }) => {
  const { wait, tap } = await open(page, workshop, "quebrar tijolos", "&lang=pt");
  await expect(page.getByRole("listitem")).toContainText("Derrube cada tijolo para avançar.");
  await tap("Jogar");
  await page.keyboard.press("ArrowLeft");
  await wait(20);
  await expect(page.getByRole("heading", { name: "Novo recorde!" })).toBeVisible();
  await tap("English");
  await expect(page.getByRole("button", { name: "Play again" })).toBeVisible();
});

test("a dressed shooter follows the mouse, and no text of its HUD overlaps", async ({
  page,
  workshop,
}) => {
  const { wait, at, tap, score } = await open(page, workshop, "a cat dodging rain");
  await expect(page.getByRole("heading")).toHaveText("Starhop: Cat & Rain");
  await tap("Play");
  await page.mouse.click(...at(180, 500));
  for (const x of [40, 320, 40, 320, 40, 320]) {
    await page.mouse.move(...at(x, 500));
    await wait(0.8);
  }
  await expect(score).not.toHaveText("0");
  const edges = await page
    .locator("#standing, #score, #tools")
    .evaluateAll((parts) => parts.map((it) => it.getBoundingClientRect()))
    .then((boxes) => boxes.flatMap((it) => [it.left, it.right]));
  expect(edges).toEqual(edges.toSorted((a, b) => a - b));
});
