// The page's budgets, for `cargo xtask bench page`. It reports; it never fails on a figure.

import { test } from "../workshop.ts";
import { battle, handTo } from "./arms.ts";

// Software WebGL shares the processor with the script, and is too slow to let the script warm up.
// So the script is timed both with it and, for more frames, with the GL calls that fill pixels cut.
const RUNS = [
  { name: "with software WebGL", wanted: 30, cut: [] },
  {
    name: "with no pixels filled",
    wanted: 600,
    cut: [
      "drawElements",
      "drawElementsInstanced",
      "drawArrays",
      "drawArraysInstanced",
      "clear",
      "blitFramebuffer",
    ],
  },
];

function report(name, figure, budget, unit) {
  const verdict = figure <= budget ? "met" : "MISSED";
  console.log(
    `  ${name}: ${Number(figure.toFixed(2))}${unit}, budget ${budget}${unit}, ${verdict}`,
  );
}

test("before the first screen responds", async ({ page }) => {
  const sizes = [];
  page.on("requestfinished", (request) => sizes.push(request.sizes()));
  // The screen must respond without any model, so these never arrive.
  await page.route("**/*.glb", () => {});
  await page.goto("arms/");
  await page.getByRole("radio", { name: "Frog Fighter" }).check();
  await page.getByRole("heading", { name: "Frog Fighter" }).waitFor();
  const bytes = (await Promise.all(sizes)).map((s) => s.responseBodySize + s.responseHeadersSize);
  report("transferred, uncompressed", bytes.reduce((a, b) => a + b) / 1e6, 2, " MB");
});

for (const { name, wanted, cut } of RUNS) {
  test(`a battle at the cap of 180 enemies, ${name}`, async ({ page }) => {
    test.setTimeout(600_000);
    // Script time does not depend on the pixels, and software WebGL does.
    await page.setViewportSize({ width: 320, height: 200 });
    await battle(page, "seed=1", { quality: "high" });
    await page.evaluate((cut) => {
      const gl = probe.game.theatre.stage.renderer.getContext();
      for (const call of cut) gl[call] = () => {};
      return probe.settle();
    }, cut);
    await handTo(page, "skilled");
    // The first frame of a battle compiles its shaders.
    await page.evaluate("probe.pass(1); probe.draw()");
    const frames = await page.evaluate(async (wanted) => {
      const { battlefield, stage } = probe.game.theatre;
      const gl = stage.renderer.getContext();
      const frames = [];
      for (let seed = 1; frames.length < wanted && seed < 50; ) {
        // The horde is at its cap for moments only, so it may take several battles.
        if (probe.game.run.value.status.value.summary) {
          probe.game.seed = String(++seed);
          await probe.game.start();
          probe.game.run.value.fight.handTo("skilled");
          probe.pass(60, 4);
        }
        const crowded = battlefield.crowding >= 178;
        const start = performance.now();
        probe.frame(1 / 60, false);
        const update = performance.now() - start;
        if (crowded) probe.game.theatre.draw(start, true);
        // The HUD is updated in a microtask.
        await Promise.resolve();
        const script = performance.now() - start;
        if (!crowded) continue;
        frames.push({ script, update, enemies: battlefield.crowding, ...stage.cost });
        // Wait for the software rasteriser here, outside the measured span.
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      }
      return frames;
    }, wanted);
    const sorted = (name) => frames.map((frame) => frame[name]).sort((a, b) => a - b);
    const median = (name) => sorted(name)[frames.length >> 1];
    console.log(`  ${frames.length} frames, with a median of ${median("enemies")} enemies`);
    report("most draw calls in the main pass", sorted("calls").at(-1), 80, "");
    report("median triangles", median("triangles"), 600_000, "");
    report("median script time", median("script"), 4, " ms");
    console.log(`    of which simulation, poses and effects: ${median("update").toFixed(2)} ms`);
    report("90th percentile", sorted("script")[Math.floor(frames.length * 0.9)], 4, " ms");
  });
}
