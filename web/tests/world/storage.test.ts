// The library in IndexedDB: conflicts between tabs, snapshots, the bin, drafts, and WorldForge 1.2.

import { expect, test, vi } from "vitest";
import { Device, failCardWrite } from "./device.ts";
import { OLD_WORLD, oldWorldNamed } from "./worlds.ts";

function writeNotes(device: Device, id: string, anotacoes: string) {
  return device.session.edit({ op: "update", list: "npcs", id, fields: { mestre: { anotacoes } } });
}

test("two tabs that save from the same state both keep their version", async () => {
  const mine = await Device.with();
  const theirs = await Device.open(mine.storage);
  await theirs.openWorld();
  failCardWrite(1);
  await writeNotes(mine, "npc-0001", "Mine.");
  expect(await mine.session.saveNow()).toBe(false);
  await writeNotes(theirs, "npc-0002", "Theirs.");
  expect(await theirs.session.saveNow()).toBe(true);
  // The other tab's save must not replace the change that is still unsaved here.
  expect(await mine.session.syncWithLibrary()).toBe(false);

  expect(await mine.session.saveNow()).toBe(true);
  expect(mine.alert).toContain("Both versions are in the library");
  const { worlds } = await mine.stored();
  const notes = worlds.map(({ text }) =>
    JSON.parse(text).npcs.flatMap(({ mestre }) => mestre?.anotacoes ?? []),
  );
  expect(notes).toEqual([["Theirs."], ["Mine."]]);
  expect(location.hash).toContain(worlds[1].id);
  expect((await mine.ask("sheet", "npcs", "npc-0001")).marks.anotacoes).toBe("Mine.");
});

test("snapshots thin out with age, the bin empties, and a backup is asked for", async () => {
  const start = Date.parse("2027-03-01T12:00:00Z");
  const at = (minutes: number) => vi.setSystemTime(start + minutes * 60_000);
  at(0);
  const device = await Device.with();
  const { isBackupDue } = await import("../../world/store/backup-reminder.ts");
  const { emptyOldBin } = await import("../../world/store/snapshots.ts");
  let turn = 3;
  const play = (minutes: number) => {
    at(minutes);
    return device.play(++turn);
  };
  for (const minutes of [1, 2, 3]) await play(minutes);
  expect(await device.stored()).toMatchObject({ snapshots: 1, bodies: 2 });
  expect(isBackupDue()).toBe(false);
  for (let step = 1; step <= 7; step++) await play(step * 15);
  expect(await device.stored()).toMatchObject({ snapshots: 6, bodies: 7 });
  for (let day = 1; day <= 14; day++) await play(day * 1440);
  expect(await device.stored()).toMatchObject({ snapshots: 12, bodies: 13 });
  expect(isBackupDue()).toBe(true);
  await device.backUp();
  expect(isBackupDue()).toBe(false);

  await device.library.remove(device.session.worldId.value, false);
  at(43 * 1440);
  await emptyOldBin();
  expect(await device.stored()).toEqual({ worlds: [], snapshots: 13, bodies: 13 });
  at(45 * 1440);
  await emptyOldBin();
  expect(await device.stored()).toEqual({ worlds: [], snapshots: 0, bodies: 0 });
});

test("a draft of notes does not pass to a new record that has the id of an undone one", async () => {
  const device = await Device.with();
  const invent = { op: "invent", list: "npcs", within: null };
  const { id } = await device.session.edit(invent);
  const key = device.session.draftKey(`npcs/${id}`);
  localStorage.setItem(key, JSON.stringify({ base: "", text: "Half a thought" }));
  await device.session.undoOrRedo("undo");
  expect(await device.ask("sheet", "npcs", id)).toBeNull();
  await device.session.saveNow();

  const reloaded = await Device.open(device.storage);
  await reloaded.openWorld();
  expect((await reloaded.session.edit(invent)).id).toBe(id);
  await reloaded.session.saveNow();
  expect(localStorage.getItem(key)).toBeNull();
});

test("the earlier app's worlds migrate once, a broken one too, and its copies stay", async () => {
  const broken = { ...oldWorldNamed("Broken"), cidades: [] };
  const worlds = [
    ["a", oldWorldNamed("First")],
    ["b", oldWorldNamed("Second")],
    ["c", broken],
  ].map(([id, data]) => ({
    id,
    name: data.metadata.nome,
    updatedAt: "2026-09-15T02:33:11+05:30",
    createdAt: 1789419791000,
    data,
  }));
  const left = {
    "worldforge.library.v1": JSON.stringify({ activeWorldId: "b", worlds }),
    "worldforge.world.v1": OLD_WORLD,
  };
  for (const [key, text] of Object.entries(left)) localStorage.setItem(key, text);
  const migrate = async () => (await import("../../world/store/legacy.ts")).migrate();

  const first = await Device.open();
  expect(await migrate()).toBe(4);
  const reloaded = await Device.open(first.storage);
  expect(await migrate()).toBe(0);
  expect(JSON.parse(localStorage.getItem("worldforge.settings")).lastWorld).toBe("b");
  expect(await reloaded.names()).toEqual(["Broken", "First", "Second", "Vale das Garças"]);
  const stored = (await reloaded.stored()).worlds;
  expect(JSON.parse(stored[0].text)).toEqual(broken);
  expect([stored[1].createdAt, stored[1].updatedAt]).toEqual(
    Array(2).fill("2026-09-14T21:03:11.000Z"),
  );
  for (const [key, text] of Object.entries(left)) expect(localStorage.getItem(key)).toBe(text);
});
