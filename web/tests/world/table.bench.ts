// An evening's pack against its budget, for `cargo xtask bench app`.

import { medianAtMost } from "../budget.ts";
import { test } from "./app.ts";

test("an evening's pack", async ({ app, page }) => {
  await medianAtMost(1000, "From Prepare to a default world's pack on screen", 5, async (seed) => {
    await app.forge(String(seed));
    // The first pack of a page also reads the engine's content.
    await page.reload();
    await app.visit("At the table");
    await app.button("Prepare").waitFor();
    return page.evaluate(
      () =>
        new Promise((resolve) => {
          const start = performance.now();
          new MutationObserver(() => {
            if (document.querySelector(".pack-site")) resolve(performance.now() - start);
          }).observe(document.body, { subtree: true, childList: true });
          document.querySelector(".unprepared form").requestSubmit();
        }),
    );
  });
});
