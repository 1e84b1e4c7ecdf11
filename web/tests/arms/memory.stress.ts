// Fifty battles in one page, and an hour of endless play, for `cargo xtask stress memory`.

import { expect, test } from "../workshop.ts";
import { battle, button, finish, handTo, pass } from "./arms.ts";
import { modLink } from "./links.ts";

test.use({ viewport: { width: 320, height: 200 } });
test.setTimeout(900_000);

/** Opens a battle, and gives a function that says what the page holds. */
async function watched(page, query) {
  await page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...given) => {
      const made = await instantiate(...given);
      window.engineMemory ??= made.instance.exports.memory;
      return made;
    };
  });
  await battle(page, query);
  const session = await page.context().newCDPSession(page);
  return async () => {
    const { engine, ...drawn } = await page.evaluate(() => {
      probe.draw();
      const { programs, memory } = probe.game.view.stage.renderer.info;
      return { programs: programs.length, ...memory, engine: engineMemory.buffer.byteLength };
    });
    // Sounds go by the real clock, and each holds a listener until it ends.
    await page.waitForTimeout(5000);
    for (const _ of [1, 2]) await session.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
    const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
    const used = { drawn, engine, nodes, jsEventListeners, heap: usedSize + backingStorageSize };
    console.log(JSON.stringify(used));
    return used;
  };
}

// After ten of either, the script is compiled and every pool has met a full horde.

test("fifty restarts use no more memory than ten", async ({ page }) => {
  const [used, samples] = [await watched(page, "seed=1"), []];
  for (let restart = 1; restart <= 50; restart++) {
    await handTo(page, "skilled");
    await pass(page, 25, 4);
    await page.evaluate("probe.game.start()");
    if (restart % 10 === 0) samples.push(await used());
  }
  const [{ heap, ...held }, last] = [samples[0], samples.at(-1)];
  expect(last).toMatchObject(held);
  expect(last.heap).toBeLessThan(heap * 1.03);
});

test("an hour of endless play uses no more than ten minutes, but for its replay", async ({
  page,
}) => {
  const immortal = modLink("mechanic immortal\non tick do shield for 1");
  const [used, samples] = [await watched(page, `seed=1${immortal}`), []];
  await finish(page, "novice");
  await button(page, /^Keep going/).click();
  for (const minutes of [7, 25, 24.9]) {
    expect((await pass(page, minutes * 60, 4)).summary).toBeNull();
    samples.push(await used());
  }
  const [first, last] = [samples[0], samples.at(-1)];
  expect(last.drawn).toEqual(first.drawn);
  expect(last.engine - first.engine).toBeLessThan(1e6);
  expect(last.nodes).toBeLessThan(first.nodes + 100);
  expect(last.heap).toBeLessThan(first.heap * 1.03);
});
