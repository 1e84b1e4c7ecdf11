// The toy bench's budgets, for `cargo xtask bench page`. It reports; it never fails on a figure.

import { medianAtMost } from "../budget.ts";
import { test, visit } from "./arms.ts";
import { finished, openBench, radio } from "./bench.ts";

const IDEAS = [
  "a grumpy walrus chef",
  "sleepy fox wizard",
  "pink pirate octopus",
  "owl detective",
  "dragon knight",
  "robot cowboy",
  "spider queen",
  "panda astronaut",
  "frog samurai",
];

/** Runs in the page: the milliseconds from a press of "Make it" to each stage of the new toy. */
async function timeEdit() {
  const bench = document.querySelector(".bench");
  const start = performance.now();
  const reach = (stage) =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (bench.dataset.progress !== stage) return;
        watcher.disconnect();
        // The frame that uploads the model. Its draw calls fill no pixels.
        probe.draw();
        resolve(performance.now() - start);
      });
      watcher.observe(bench, { attributes: true });
    });
  const stages = Promise.all([reach("drafted"), reach("finished")]);
  document.querySelector(".idea .button").click();
  return stages;
}

test("an edit, and the finished toy", async ({ page }) => {
  await visit(page);
  await openBench(page);
  await finished(page);
  await page.evaluate("probe.settle()");
  await radio(page, "Face").check();
  const times = [];
  for (const idea of IDEAS) {
    await page.getByLabel("Describe your toy").fill(idea);
    times.push(await page.evaluate(timeEdit));
  }
  const report = (budget, what, stage) =>
    medianAtMost(budget, what, times.length, (run) => times[run - 1][stage]);
  await report(200, "The toy bench: from an edit to its draft on the turntable", 0);
  await report(2000, "The toy bench: from an edit to the finished toy", 1);
});
