// A run's playtests are shared among workers, and one worker's failure ends them all.

import { expect, test } from "vitest";
import { Pool } from "../../studio/engine/pool.ts";

/** A pool whose workers finish a job only when the test says so. */
function poolOf(cores: number) {
  const [busy, workers] = [new Map(), []];
  const start = () => {
    const worker = { isAlive: true };
    workers.push(worker);
    return {
      play: (job) => new Promise((resolve, reject) => busy.set(job, { resolve, reject })),
      terminate: () => Object.assign(worker, { isAlive: false }),
    };
  };
  const finish = async (job: string) => {
    await expect.poll(() => busy.has(job)).toBe(true);
    busy.get(job).resolve(job.toUpperCase());
  };
  return { pool: new Pool(start, cores), busy, workers, finish };
}

test("results come in the jobs' order, whichever worker finishes first", async () => {
  const { pool, busy, finish } = poolOf(2);
  const counts = [];
  const results = pool.play(["a", "b", "c"], (count) => counts.push(count));
  expect([...busy.keys()]).toEqual(["a", "b"]);
  for (const job of ["b", "c", "a"]) await finish(job);
  expect([await results, counts]).toEqual([
    ["A", "B", "C"],
    [1, 2, 3],
  ]);
});

test("there is a worker for each core, but no more than the jobs, or than eight", () => {
  for (const [cores, jobs, wanted] of [
    [4, 2, 2],
    [64, 20, 8],
    [undefined, 20, 1],
  ]) {
    const { pool, workers } = poolOf(cores);
    void pool.play(Array.from({ length: jobs }, String), () => {});
    expect(workers.length).toBe(wanted);
  }
});

test("one worker's failure is thrown, and stops the others", async () => {
  const { pool, busy, workers } = poolOf(2);
  const results = pool.play(["a", "b", "c"], () => {});
  busy.get("b").reject(new Error("out of memory"));
  await expect(results).rejects.toThrow("out of memory");
  expect(workers).toEqual([{ isAlive: false }, { isAlive: false }]);
});
