// Play with storage that is corrupt or blocked.

import { battle, button, expect, finish, store, test } from "./arms.ts";
import { plank } from "./glb.ts";

test("corrupt storage does not stop play", async ({ page }) => {
  const settings = { music: "loud", language: "xx" };
  await store(page, { settings, bests: [], taught: 7, loadout: { hero: "dragon" } });
  await battle(page);
  expect((await finish(page, "idle")).outcome).toBe("lost");
  await expect(button(page, "Run it back")).toBeVisible();
});

test("blocked storage does not stop play, and an import says that it is not kept", async ({
  page,
}) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "indexedDB"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
  await page.goto("arms/?probe&seed=1");
  await page.getByLabel("Import GLB").setInputFiles(plank());
  await expect(page.getByRole("status")).toContainText("for this visit only");
  await button(page, "Let's play").click();
  await expect(page.getByRole("timer")).toBeVisible();
  expect((await finish(page, "idle")).outcome).toBe("lost");
});
