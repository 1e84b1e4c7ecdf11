// A new mechanic's replay, on its version's own page.

import { pathToFileURL } from "node:url";
import { expect, test } from "../workshop.ts";

test("a bot shows the new mechanic, and the run is left as it was", async ({ page, workshop }) => {
  const args = ["defence", "--generations", "2", "--seed", "1", "--quick", "--static-only"];
  const { versions } = JSON.parse(workshop.run("evolve", ...args, "--store", "shown", "--json"));
  const { name, title, hint } = versions[1].mechanics.at(-1);
  const [score, play] = [page.getByLabel("Score"), page.getByRole("button", { name: "Play" })];
  await page.setViewportSize({ width: 240, height: 400 });
  await page.clock.install({ time: 0 });
  await page.goto(`${pathToFileURL(versions[1].html)}#watch=${name}`);
  await expect(page.getByRole("status").filter({ hasText: title })).toHaveText(`${title}: ${hint}`);
  await page.keyboard.press("Space");
  await expect(play).toBeVisible();

  await page.clock.pauseAt(600_000);
  await page.getByRole("button", { name: "Watch a bot do it" }).dispatchEvent("click");
  const scores = new Set();
  for (let frame = 0; frame < 90; frame++) {
    await page.clock.fastForward(99);
    scores.add(await score.textContent());
  }
  expect(scores.size).toBeGreaterThan(1);
  await expect(play).toBeVisible();
  await expect(score).toHaveText("0");
});
