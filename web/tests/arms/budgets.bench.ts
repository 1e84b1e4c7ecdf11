// The page's budgets, for `cargo xtask bench page`. It reports; it never fails on a figure.

import { atMost } from "../budget.ts";
import { test } from "../workshop.ts";
import { battle, button, finish, handTo, skipDrawing } from "./arms.ts";
import { pack } from "./links.ts";

/** An armoured spider knight, which has many legs and materials. */
const MONSTER = "t1CLABADAAHAAGAAAAVMAABOAKKKKKKKVER8iHS4_4oi4yMfH2_gH2_g4yMfRA";

test("before the first screen responds", async ({ page }) => {
  const sizes = [];
  page.on("requestfinished", (request) => sizes.push(request.sizes()));
  // The screen must respond without any model, so these never arrive.
  await page.route("**/*.glb", () => {});
  await page.goto("arms/");
  await page.getByRole("radio", { name: "Frog Fighter" }).check();
  await page.getByRole("heading", { name: "Frog Fighter" }).waitFor();
  const bytes = (await Promise.all(sizes)).map((s) => s.responseBodySize + s.responseHeadersSize);
  const what = "Transferred before the first screen responds";
  atMost(2, "MB", what, bytes.reduce((a, b) => a + b) / 1e6);
});

/** Draws frames in which the horde is at least `least`, and gives a way to rank their figures. */
async function sample(page, least, wanted) {
  const frames = await page.evaluate(
    async ([least, wanted]) => {
      const { battlefield, stage } = probe.game.view;
      const gl = stage.renderer.getContext();
      const frames = [];
      for (let seed = 1; frames.length < wanted && seed < 50; ) {
        // The horde is at its cap for moments only, so it may take several battles.
        if (probe.game.run.value.status.value.summary) {
          probe.game.seed = String(++seed);
          await probe.game.start();
          probe.game.run.value.fight.handTo("skilled");
          probe.pass(least > 180 ? 183 : 60, 4);
          if (least > 180) probe.game.goOn();
        }
        const crowded = battlefield.enemyCount >= least;
        const start = performance.now();
        probe.frame(battlefield.enemyCount < least / 2 ? 0.25 : 1 / 60, false);
        const update = performance.now() - start;
        if (crowded) probe.game.view.draw(start, true);
        // The HUD is updated in a microtask.
        await Promise.resolve();
        const script = performance.now() - start;
        if (!crowded) continue;
        frames.push({ script, update, ...stage.cost });
        // Wait for the software rasteriser here, outside the measured span.
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      }
      return frames;
    },
    [least, wanted],
  );
  return (name, share = 0.5) =>
    frames.map((it) => it[name]).sort((a, b) => a - b)[Math.floor((frames.length - 1) * share)];
}

test("a battle with 180 enemies, and endless play with 1,000", async ({ page }) => {
  test.setTimeout(600_000);
  await page.setViewportSize({ width: 390, height: 844 });
  // Software WebGL shares the processor with the script, so the calls that fill pixels are cut.
  await page.addInitScript(skipDrawing);
  await battle(page, "seed=1", { quality: "high" });
  await page.evaluate("probe.settle()");
  await handTo(page, "skilled");
  // The first frame of a battle compiles its shaders.
  await page.evaluate("probe.pass(1); probe.draw()");
  const usual = await sample(page, 178, 600);
  const ms = (time) => `${time.toFixed(1)} ms`;
  atMost(80, "", "Draw calls in the main pass with 180 enemies, at most", usual("calls", 1));
  atMost(250, "thousand", "Triangles at phone size, at most", usual("triangles", 1) / 1000);
  const parts = `Without drawing: ${ms(usual("update"))}. 90th percentile: ${ms(usual("script", 0.9))}`;
  atMost(4, "ms", "Script a frame", usual("script"), parts);

  await page.evaluate("probe.game.start()");
  await finish(page, "skilled");
  await button(page, /^Keep going/).click();
  await page.setViewportSize({ width: 1920, height: 1080 });
  await page.waitForFunction("probe.draw(), document.querySelector('canvas').width >= 1920");
  const full = await sample(page, 980, 600);
  atMost(80, "", "Draw calls with 1,000 enemies, at most", full("calls", 1));
  const what = "Triangles with 1,000 enemies at 1920×1080, at most";
  atMost(600, "thousand", what, full("triangles", 1) / 1000, `${ms(full("script"))} of script`);
});

test("a quest whose horde and giant are its monster", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.addInitScript(skipDrawing);
  const foe = { name: "", toy: "crown-bear", chief: false, look: MONSTER };
  const mission = { goal: "slay", land: "forest", boss: { attacks: ["leap"] } };
  const quest = { world: "", id: "", name: "", stakes: "", level: 12, foe, mission };
  await battle(page, `seed=1#quest=${pack(JSON.stringify(quest))}`, { quality: "high" });
  await handTo(page, "skilled");
  // The first frame draws one copy of every crowd, to compile its shaders.
  await page.evaluate("probe.pass(1); probe.draw()");
  const frames = await sample(page, 178, 60);
  atMost(80, "", "Draw calls with a horde of a quest's monster, at most", frames("calls", 1));
  atMost(250, "thousand", "Its triangles at phone size, at most", frames("triangles", 1) / 1000);
});
