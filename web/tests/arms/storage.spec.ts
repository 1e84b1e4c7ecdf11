// What is remembered, and play without it.

import { readFileSync } from "node:fs";
import { expect, test } from "../workshop.ts";
import { battle, button, finish, KEY, store, visit } from "./arms.ts";
import { plank } from "./glb.ts";

const stored = (page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)), KEY);

test("what version 1 stored opens whole", async ({ page }) => {
  const saved = JSON.parse(readFileSync("tests/arms/fixtures/saved-v1.json", "utf8"));
  await store(page, saved);
  await visit(page);
  await expect(page.getByRole("radio", { name: "カタツムリ騎士" })).toBeChecked();
  // The page writes back all that it read.
  expect(await stored(page)).toMatchObject(saved);
});

test("what a later version stored is not overwritten", async ({ page }) => {
  const later = { version: 2, bests: "kept elsewhere" };
  await store(page, later);
  await visit(page);
  await page.getByRole("radio", { name: "Axolotl" }).check();
  expect(await stored(page)).toEqual(later);
});

const CORRUPT = {
  "cut short": '{"version": 1, "sett',
  "of the wrong types":
    '{"settings": {"music": "loud", "language": "xx"}, "bests": [], "taught": 7}',
  "naming an unknown hero": '{"loadout": {"hero": "dragon"}}',
};

for (const [how, text] of Object.entries(CORRUPT)) {
  test(`storage ${how} does not stop play`, async ({ page }) => {
    await store(page, text);
    await battle(page);
    expect((await finish(page, "idle")).outcome).toBe("lost");
    await expect(button(page, "Run it back")).toBeVisible();
  });
}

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
