// Restoring and merging backups, and a world that travels between two devices in them.

import { expect, test } from "vitest";
import { Device, failCardWrite } from "./device.ts";
import { backupOf, fixture, OLD_WORLD, oldWorldNamed } from "./worlds.ts";

test("a backup that was played on updates an untouched world, and never one that was played", async () => {
  const laptop = await Device.with();
  await laptop.play(4);
  const first = await laptop.backUp();
  const tablet = await Device.open();
  await tablet.import("first.json", first);
  expect(tablet.status).toContain("restored");
  await tablet.openWorld();
  await tablet.play(5, 6);
  const second = await tablet.backUp();
  // Turn 5 never left the tablet, so only the imported state and turn 4 need remembering.
  expect(JSON.parse(second).worlds[0].history).toHaveLength(2);

  await laptop.import("second.json", second, "Merge", "Cancel");
  expect(laptop.dialogs.at(-1).text).toMatch(/Here: turn 4.*Arriving: turn 6/);
  expect(await laptop.turns()).toEqual([4]);
  await laptop.import("second.json", second, "Merge", "Update");
  expect(laptop.status).toBe("Worlds updated: 1. Worlds added: 0. Already here: 0.");
  await laptop.import("first.json", first, "Merge");
  expect(laptop.status).toContain("Here in a later state: 1.");
  expect(await laptop.turns()).toEqual([6]);

  await laptop.play(7);
  await tablet.play(7, 8);
  await laptop.import("third.json", await tablet.backUp(), "Merge");
  expect(laptop.status).toBe("Worlds added: 1. Already here: 0.");
  expect(await laptop.turns()).toEqual([7, 8]);
  await tablet.play(9);
  await laptop.import("fourth.json", await tablet.backUp(), "Merge", "Keep both");
  expect((await laptop.turns()).sort()).toEqual([7, 8, 9]);
  const snapshots = await laptop.database.getAll("snapshots");
  await laptop.library.takeFromBin(snapshots.find(({ reason }) => reason === "deleted").card);
  expect((await laptop.turns()).sort()).toEqual([4, 7, 8, 9]);
});

test("a world of format 2 is the same as its migrated form, and earlier than play on it", async () => {
  const frozen = fixture("world-2.json");
  const backup = (world: string) => `{"worlds": [{"id": "w", "name": "Old", "data": ${world}}]}`;
  // A library stores a world on one line. Spread over many, it is stored as the engine writes it.
  const [oneLine, spread] = [backup(frozen.replaceAll(/\n\s*/g, "")), backup(frozen)];
  const [laptop, tablet] = [await Device.open(), await Device.open()];
  for (const device of [laptop, tablet]) {
    await device.import("old.json", oneLine);
    expect(device.status).toContain("restored");
  }
  const [{ text, summary }] = (await laptop.stored()).worlds;
  expect(JSON.parse(text).versao_formato).toBe(2);
  await laptop.import("old.json", spread, "Merge");
  expect(laptop.status).toBe("Worlds added: 0. Already here: 1.");

  await tablet.openWorld();
  await tablet.play(summary.turn + 1);
  await laptop.import("new.json", await tablet.backUp(), "Merge", "Update");
  expect(laptop.status).toContain("Worlds updated: 1.");
  expect(await laptop.turns()).toEqual([summary.turn + 1]);
});

test("an earlier state is merged only when asked for, and only once", async () => {
  const device = await Device.with(JSON.stringify(oldWorldNamed("Kept")));
  const backup = await device.backUp();
  await device.session.renameOpen("Later");
  await device.import("backup.json", backup, "Merge");
  expect(device.status).toBe("Worlds added: 0. Already here: 0. Here in a later state: 1.");
  expect(await device.names()).toEqual(["Later"]);
  await device.import("backup.json", backup, "Tick", "Merge");
  expect(device.status).toBe("Worlds added: 1. Already here: 0.");
  await device.import("backup.json", backup, "Tick", "Merge");
  expect(device.status).toBe("Worlds added: 0. Already here: 1.");
  expect(await device.names()).toEqual(["Kept (merged)", "Later"]);
});

test("a failed restore leaves the library unchanged", async () => {
  const device = await Device.with();
  const before = await device.stored();
  const world = (name: string, data = JSON.parse(OLD_WORLD)) => ({ id: name, name, data });

  await device.import("cut.json", backupOf(world("a"), world("b")).slice(0, -200));
  expect(device.alert).toContain("cut.json. It is cut short");
  await device.import("mixed.json", backupOf(world("a"), world("rotten", { reinos: 1 })), "Cancel");
  expect(device.dialogs).toEqual([
    { text: expect.stringMatching(/mixed\.json.*rotten/s), buttons: ["Merge the others (1)"] },
  ]);

  failCardWrite(3);
  const big = backupOf(world("a"), world("b"), world("c"));
  await device.import("big.json", big, "Replace the library");
  expect(device.alert).toContain("big.json. The browser's storage is full");
  expect(await device.stored()).toEqual(before);
});

test("a backup from format 2 keeps its hidden marks when everything is revealed", async () => {
  const device = await Device.open();
  const data = JSON.parse(fixture("world-2-secrets.json"));
  await device.import("backup.json", backupOf({ id: "a1", name: "Friday", data }));
  expect(device.status).toContain("restored");
  await device.openWorld();
  await device.session.edit({ op: "reveal", what: "all" });
  await device.session.saveNow();
  await device.session.setPlayerView(true);
  const { rows } = await device.ask("search", {
    lists: ["missoes"],
    words: "The broken seal",
    take: 1,
  });
  const { entry, backlinks } = await device.ask("sheet", "missoes", rows[0].id);
  const shown = JSON.stringify([device.session.overview.value, rows, entry, backlinks]);
  expect(shown).toContain("Find the seal from the dreams in the […], and mend it.");
  expect(shown).not.toMatch(/Chagulai|Kubke/);
});
