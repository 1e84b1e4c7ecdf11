// One real lineage, played from disk.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "../workshop.ts";

let versions = [];

test.beforeAll(({ workshop }) => {
  const args = ["flappy bird", "--generations", "2", "--seed", "3", "--store", "kept", "--json"];
  ({ versions } = JSON.parse(workshop.run("evolve", ...args)));
});

test("the runtime signal is measured in a real browser", () => {
  expect(versions.map((it) => [it.signals.runtime, it.notes])).toEqual([
    [1, []],
    [1, []],
  ]);
});

test("an evolved game is played from disk to its end, and keeps its best", async ({ page }) => {
  // Long frames, since the game steps at its own rate and drawing is what takes time here.
  const frames = async (count) => {
    for (let frame = 0; frame < count; frame++) await page.clock.fastForward(93);
  };
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.setViewportSize({ width: 240, height: 400 });
  await page.clock.install({ time: 0 });
  await page.goto(`${pathToFileURL(versions[1].html)}#seed=1`);
  await expect(page.getByRole("listitem").first()).toContainText(versions[1].mechanics.at(-1).hint);
  await page.clock.pauseAt(600_000);
  await page.keyboard.press("Space");
  // A flap every 0.56 s holds the moth level with the first gate.
  for (let flap = 0; flap < 4; flap++) {
    await page.keyboard.press("Space");
    await frames(6);
  }
  await expect(page.getByLabel("Score")).not.toHaveText("0");

  await page.keyboard.press("p");
  await frames(14);
  await page.getByRole("button", { name: "Resume" }).dispatchEvent("click");
  await expect(page.getByLabel("Lives: 3")).toBeVisible();
  for (let life = 0; life < 3; life++) {
    await page.mouse.click(120, 300);
    await frames(20);
  }
  await expect(page.getByRole("heading", { name: "New best!" })).toBeVisible();
  await page.reload();
  await expect(page.getByText(/Best: [1-9]/)).toBeVisible();
  expect(asked.filter((url) => !url.startsWith("file:"))).toEqual([]);
});

test("a run has the same digest in Chromium as natively", async ({ page }) => {
  const root = join(import.meta.dirname, "../../..");
  // The arcade crate's own test holds the native build to the digest in this file.
  const source = readFileSync(
    join(root, "crates/creative/arcade/tests/games/portable.rules"),
    "utf8",
  );
  const shipped = /id="engine">([^<]+)/.exec(readFileSync(versions[0].html, "utf8"))[1];
  const path = join(root, "web/generated/wasm/player.js");
  await page.route("**/player.js", (route) => route.fulfill({ path }));
  await page.goto("studio/");
  const digest = await page.evaluate(
    async ([source, shipped]) => {
      const { default: init, Run } = await import("/player.js");
      await init({ module_or_path: Uint8Array.from(atob(shipped), (it) => it.charCodeAt(0)) });
      const run = new Run(source, 2026);
      for (let tick = 0; tick < 1200; tick++) {
        const pointer = tick % 100 < 20 ? [(tick % 100) * 15, 200 + tick / 4] : [];
        run.step(tick % 33 === 0, false, 0, 0, Int16Array.from(pointer));
      }
      return run.digest();
    },
    [source, shipped],
  );
  expect(source).toContain(`# digest ${digest}\n`);
});
