// A world that travels between two devices in backups.

import { readFileSync } from "node:fs";
import { compare, type State } from "../../world/store/ancestry.ts";
import { expect } from "./app.ts";
import { play, test, turns } from "./devices.ts";

/** `state("w a b c")` is the world `w` at digest `c`, after `a` and `b`. */
function state(text: string): State {
  const [id, ...history] = text.split(" ");
  return { id, digest: history.pop(), history };
}

test("states are related by their histories alone", () => {
  for (const [incoming, held, expected] of [
    [["w a"], ["w a"], ["same w"]],
    [["w a b c"], ["w a"], ["later w"]],
    [["w a"], ["w a b c"], ["earlier w"]],
    [["w a b"], ["w a c"], ["new"]],
    [["w b"], ["w a"], ["new"]],
    // Another world that began as the same bytes, such as a duplicate.
    [["x a b"], ["w a"], ["new"]],
    // One side learnt of `b` without its history.
    [["w b c"], ["w a b"], ["later w"]],
    // An edit that was undone is no play, but a return to `a` after `b` was shared is.
    [["w a b"], ["w a a"], ["later w"]],
    [["w a b a"], ["w a b"], ["later w"]],
    [["w a b c"], ["w a b a"], ["new"]],
    [["w a b"], ["w b a"], ["new"]],
    // The versions of one world are matched by history, whichever id each has.
    [["w a c d"], ["w a b", "w~1 a c"], ["later w~1"]],
    [["w a b c"], ["w a", "w~1 a b"], ["later w~1"]],
    [["w a b", "w~1 a c"], ["w a"], ["later w", "new"]],
    [["w~1 a b", "w a"], ["w a"], ["new", "same w"]],
  ]) {
    const found = compare(incoming.map(state), held.map(state)).map((standing) =>
      standing.is === "new" ? "new" : `${standing.is} ${standing.held.id}`,
    );
    expect(found, `${incoming} against ${held}`).toEqual(expected);
  }
});

async function backUp(app) {
  await app.visit("Library");
  return app.download("Full backup");
}

async function merge(app, { name, bytes }) {
  await app.visit("Library");
  await app.import(name, bytes);
  await app.button("Merge").click();
}

test("a backup that was played on updates an untouched world, and never one that was played", async ({
  app,
  other,
}) => {
  await app.start();
  await play(app, 4);
  const first = await backUp(app);
  await other.page.goto("world/#/library");
  await other.import(first.name, first.bytes);
  await expect(other.status).toContainText("restored");
  await play(other, 5);
  await play(other, 6);
  const second = await backUp(other);
  // Turn 5 never left that device, so only the imported state and turn 4 need remembering.
  expect(JSON.parse(second.text).worlds[0].history).toHaveLength(2);

  await merge(app, second);
  await expect(app.dialog).toContainText(/Here: turn 4.*Arriving: turn 6/);
  await app.press("Cancel");
  expect(await turns(app)).toEqual([4]);
  await merge(app, second);
  await app.button("Update").click();
  await expect(app.status).toHaveText("Worlds updated: 1. Worlds added: 0. Already here: 0.");
  await merge(app, first);
  await expect(app.status).toContainText("Here in a later state: 1.");
  expect(await turns(app)).toEqual([6]);

  await play(app, 7);
  await play(other, 7, 8);
  await merge(app, await backUp(other));
  await expect(app.status).toHaveText("Worlds added: 1. Already here: 0.");
  expect(await turns(app)).toEqual([7, 8]);
  await play(other, 9);
  await merge(app, await backUp(other));
  await app.button("Keep both").click();
  await expect.poll(async () => (await turns(app)).sort()).toEqual([7, 8, 9]);
  await app.press("Put back");
  await expect(app.status).toContainText("is back");
  expect((await turns(app)).sort()).toEqual([4, 7, 8, 9]);
});

test("a world of format 2 is the same as its migrated form, and earlier than play on it", async ({
  app,
  other,
}) => {
  const frozen = readFileSync(
    new URL("../../../crates/world/world/tests/fixtures/world-2.json", import.meta.url),
    "utf8",
  );
  const backup = (world: string) => ({
    name: "old.json",
    bytes: `{"worlds": [{"id": "w", "name": "Old", "data": ${world}}]}`,
  });
  // A library stores a world on one line. Spread over many, it is stored as the engine writes it.
  const [stored, spread] = [backup(frozen.replaceAll(/\n\s*/g, "")), backup(frozen)];
  for (const device of [app, other]) {
    await device.page.goto("world/#/library");
    await device.import(stored.name, stored.bytes);
    await expect(device.status).toContainText("restored");
  }
  const [{ text, summary }] = (await app.stored()).worlds;
  expect(JSON.parse(text).versao_formato).toBe(2);
  await merge(app, spread);
  await expect(app.status).toHaveText("Worlds added: 0. Already here: 1.");

  await play(other, summary.turn + 1);
  await merge(app, await backUp(other));
  await app.button("Update").click();
  await expect(app.status).toContainText("Worlds updated: 1.");
  expect(await turns(app)).toEqual([summary.turn + 1]);
});
