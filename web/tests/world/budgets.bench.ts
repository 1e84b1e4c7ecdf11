// WorldForge's app against its budgets, for `cargo xtask bench app`.

import { atMost, medianAtMost } from "../budget.ts";
import { expect, test } from "./app.ts";

const RUNS = 9;
const BUDGET_MS = 100;

test.use({ settings: {} });

test("the game master's app", async ({ app, page, host }) => {
  await app.forge("1", { Kingdoms: "10", "Cities in each": "50", "People in each city": "20" });
  const bytes = [...host.sent.values()].reduce((sum, size) => sum + size);
  atMost(
    2.5,
    "MB",
    "Downloaded for a first world, from a host that compresses nothing",
    bytes / 1e6,
  );
  const { npcs } = await app.world();
  await app.visit("Characters");
  await app.rows.first().waitFor();

  /** Milliseconds from the next `event` until `selector` shows `text`. */
  const time = async (event: string, selector: string, text: string, act) => {
    await page.evaluate(
      ([event, selector, text]) => {
        window.took = new Promise((resolve) => {
          const watch = ({ timeStamp }) =>
            new MutationObserver((_, observer) => {
              if (!document.querySelector(selector)?.textContent.includes(text)) return;
              observer.disconnect();
              document.body.offsetHeight;
              resolve(performance.now() - timeStamp);
            }).observe(document.body, { subtree: true, childList: true, characterData: true });
          addEventListener(event, watch, { once: true, capture: true });
        });
      },
      [event, selector, text],
    );
    await act();
    return page.evaluate("took");
  };
  const report = (what: string, run) => medianAtMost(BUDGET_MS, what, RUNS, run);
  const edit = (label: string, value: (index: number) => string) => async (index: number) => {
    await app.saved();
    await app.press("Edit");
    await app.dialog.getByLabel(label, { exact: true }).fill(value(index));
    return time("submit", "article", value(index), () => app.press("Save"));
  };

  await report("A search among 10,000 characters", (index) => {
    const { nome } = npcs[index * 1000];
    return time("input", ".rows li", nome, () => page.getByRole("searchbox").fill(nome));
  });
  await app.rows.first().click();
  await report(
    "An edit there",
    edit("Trade", (index) => `smuggler ${index}`),
  );
  await report(
    "A new name there, carried into every sentence",
    edit("Name", (index) => `Quixaba${index}`),
  );
});

test("a brush stroke", async ({ app, page }) => {
  await app.forge("1");
  await app.visit("Map");
  await app.press("Brushes");
  const sheet = await page.locator("canvas.whole").boundingBox();
  const what = "From lifting a brush until its new coast, rivers and roads are painted";
  await medianAtMost(BUDGET_MS, what, RUNS, async (index: number) => {
    // A stroke that is 15% of the map long, across the middle, after the last one has settled.
    await expect(page.locator("canvas.patch")).toHaveCount(0);
    await app.press(index % 2 ? "Sink" : "Raise");
    await page.evaluate(() => {
      window.took = new Promise((resolve) => {
        const watch = ({ timeStamp }) =>
          new MutationObserver((_, observer) => {
            const patch = document.querySelector("canvas.patch");
            if (!patch) return;
            observer.disconnect();
            // Reading a pixel makes the browser paint what it had only recorded.
            patch.getContext("2d").getImageData(0, 0, 1, 1);
            resolve(performance.now() - timeStamp);
          }).observe(document.body, { subtree: true, childList: true });
        addEventListener("pointerup", watch, { once: true, capture: true });
      });
    });
    const x = sheet.x + sheet.width * (0.25 + index * 0.05);
    await page.mouse.move(x, sheet.y + sheet.height * 0.42);
    await page.mouse.down();
    await page.mouse.move(x, sheet.y + sheet.height * 0.57, { steps: 8 });
    await page.mouse.up();
    return page.evaluate("took");
  });
});
