// What the game reads from storage as it loads, and what it writes back.

import "./node.ts";
import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";

const KEY = "oddforge.arms";

/** Loads the game's storage module afresh, as a new visit does. */
function loadWith(text) {
  localStorage.setItem(KEY, text);
  vi.resetModules();
  return import("../../arms/saved.ts");
}

const stored = () => JSON.parse(localStorage.getItem(KEY));

test("what version 1 stored opens whole", async () => {
  const text = readFileSync("tests/arms/fixtures/saved-v1.json", "utf8");
  const { version, ...sections } = JSON.parse(text);
  const saved = await loadWith(text);
  for (const [name, value] of Object.entries(sections)) expect(saved[name].value).toEqual(value);
  const { describe } = await import("../../arms/words.ts");
  expect(describe(saved.loadout.value.hero).name).toBe("カタツムリ騎士");
  // The page writes back all that it read.
  expect(stored()).toMatchObject({ version, ...sections });
});

test("what a later version stored is not overwritten", async () => {
  const later = { version: 2, bests: "kept elsewhere" };
  const { keptLoadout } = await loadWith(JSON.stringify(later));
  keptLoadout.value = { ...keptLoadout.value, hero: "axolotl" };
  expect(stored()).toEqual(later);
});

test.each([
  ["cut short", '{"version": 1, "sett'],
  [
    "of the wrong types",
    '{"settings": {"music": "loud", "language": "xx"}, "bests": [], "taught": 7}',
  ],
  ["naming an unknown hero", '{"loadout": {"hero": "dragon"}}'],
])("storage %s gives the defaults", async (_how, text) => {
  const { settings, loadout, bests, taught } = await loadWith(text);
  expect(loadout.value).toEqual({ hero: "cat", returning: "banana", shooter: "toaster" });
  expect(settings.value).toMatchObject({ music: 0.5, quality: "auto", set: "sculpt" });
  expect(bests.value).toEqual({ defeated: 0, streak: 0, seconds: 0 });
  expect(Object.values(taught.value)).toEqual(Array(5).fill(false));
  expect((await import("../../arms/words.ts")).words.value.code).toBe("en");
});
