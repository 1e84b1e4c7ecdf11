// Importing a world's file, and refusing bad input.

import { expect, test } from "vitest";
import { Device } from "./device.ts";
import { fixture, oldWorldNamed } from "./worlds.ts";

test("a file imports as a copy each time, and the same from UTF-16 with Windows line ends", async () => {
  const text = fixture("world-3.json");
  const device = await Device.with(text);
  await device.import(
    "windows.json",
    Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  );
  expect(device.status).toContain("windows.json");
  const [first, second] = (await device.stored()).worlds;
  expect(second.text === first.text && second.id !== first.id).toBe(true);
});

test("bad input is refused with its name and cause", async () => {
  const device = await Device.open();
  const changed = (fields: object) => JSON.stringify({ ...oldWorldNamed("x"), ...fields });
  for (const [file, contents, cause] of [
    ["half.json", '{"reinos": [', "cut short at line 1"],
    ["guide.html", "<!doctype html>", "neither a WorldForge world nor a backup"],
    ["empty.json", "", "It is empty"],
    ["list.json", "[1, 2]", "neither a WorldForge world nor a backup"],
    ["comma.json", '{"reinos": [],}', "line 1, column 15"],
    ["newer.json", changed({ versao_formato: 99 }), "newer version"],
    ["faulty.json", changed({ cidades: [] }), "npcs[0].cidade_id"],
  ]) {
    await device.import(file, contents);
    expect(device.alert).toContain(`Cannot import ${file}.`);
    expect(device.alert).toContain(cause);
  }
  const order = { seed: "1", counts: {}, language: "en", forged_at: "", name: "", blank: false };
  for (const [change, cause] of [
    [{ counts: { kingdoms: 9999 } }, "9999 kingdoms is over the limit of 500"],
    [{ counts: { kingdoms: 0 } }, "at least one kingdom"],
    [{ seed: "-1" }, "seed must be a whole number"],
  ]) {
    await expect(device.session.forge({ ...order, ...change })).rejects.toThrow(cause);
  }
  expect(await device.names()).toEqual([]);
});

test("Azgaar's export becomes a world, and a cut .map file is named as that", async () => {
  const device = await Device.open();
  await device.import("a.map", "1.1|File can be loaded in azgaar.github.io|1");
  expect(device.alert).toContain("incomplete");
  const burgs = [0, ...[1, 2].map((i) => ({ i, name: `Burg ${i}`, state: 1, x: 40 * i, y: 50 }))];
  const pack = { burgs, states: [{ i: 0 }, { i: 1, name: "Vale", capital: 1 }] };
  const info = { mapName: "Isle", width: 120, height: 99 };
  await device.import("a.json", JSON.stringify({ info, pack }));
  expect(device.status).toContain("Burgs: 2");
  expect(JSON.parse((await device.stored()).worlds[0].text).npcs).toHaveLength(8);
});
