// The studio's store in a browser, and the run that saves into it, with the real engine.

import "fake-indexeddb/auto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Progress } from "../../generated/types/studio/Progress.ts";
import { initSync, play } from "../../generated/wasm/studio.js";
import { calls, read } from "../../studio/engine/lineages.ts";
import { refusalOf } from "../../studio/refusal.ts";

initSync({ module: readFileSync(new URL("../../generated/wasm/studio_bg.wasm", import.meta.url)) });

const FLYER = {
  prompt: "flappy",
  source: null,
  seed: "3",
  generations: 1,
  pace: "quick",
  choosing: false,
  written_in: null,
} as const;

const playHere = async (jobs: string[]) => jobs.map(play);

const causeOf = (call: Promise<unknown>) =>
  call.then(
    () => "none",
    (error) => refusalOf(error).cause,
  );

test("a run saves every step, and is resumed on opening only while it is under way", async () => {
  const { id, run } = await calls.start(FLYER);
  expect(run).toMatchObject({ lineage: id, number: 1, fault: null });
  expect(await calls.interruptedRuns()).toEqual([run]);
  await calls.markStopped(id);
  expect(await calls.interruptedRuns()).toEqual([]);
  expect(await calls.order(id, { do: "resume" }, false)).toEqual(run);
  expect(await calls.interruptedRuns()).toEqual([run]);

  const seen: Progress[] = [];
  await calls.run(id, (progress) => seen.push(progress), playHere);
  expect([...new Set(seen.map((it) => `${it.number} ${it.doing.at}`))]).toEqual(["1 playing"]);
  expect((await read(id)).entry).toMatchObject({
    heading: { versions: 1, state: "settled" },
    revision: 2,
    running: false,
  });
  expect(await calls.order(id, { do: "resume" }, false)).toBeNull();
});

test("a step is refused if another tab has changed the lineage since the run read it", async () => {
  const { id } = await calls.start(FLYER);
  const otherTab = calls.order(id, { do: "pin", name: "flap" }, false);
  expect(await causeOf(calls.run(id, () => {}, playHere))).toBe("busy");
  await otherTab;
  const { entry, file } = await read(id);
  expect(entry.heading.versions).toBe(0);
  expect(JSON.parse(file).lineage.notebook.taste.pinned).toEqual(["flap"]);
});

test("a worker's failure ends a run with its reason, and leaves the lineage as it was", async () => {
  const { id } = await calls.start(FLYER);
  const before = await read(id);
  const failing = () => Promise.reject(new Error("out of memory"));
  await expect(calls.run(id, () => {}, failing)).rejects.toThrow("out of memory");
  expect(await read(id)).toEqual(before);
});

test("the engine refuses a model's work, and any change to a lineage that is running", async () => {
  const before = await calls.list();
  expect(await causeOf(calls.start({ ...FLYER, written_in: "html" }))).toBe("needs_model");
  expect(await calls.list()).toEqual(before);

  const { id } = await calls.start(FLYER);
  expect(await causeOf(calls.order(id, { do: "pin", name: "flap" }, true))).toBe("busy");
  expect(await causeOf(calls.remove(id, true))).toBe("busy");
  await calls.remove(id, false);
  expect(await causeOf(read(id))).toBe("missing");
});
