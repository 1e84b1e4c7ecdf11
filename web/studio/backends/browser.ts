// The back end of a site with no server. Each run gets a worker of its own, and a pool of others
// for its playtests. What may run, and when, is decided by the engine.

import { proxy } from "comlink";
import type { Progress } from "../../generated/types/studio/Progress.ts";
import { engine, startEngine, startPlayer } from "../engine/client.ts";
import { Pool } from "../engine/pool.ts";
import { refusalOf, refuse } from "../refusal.ts";
import type { Backend } from "./backend.ts";
import { readerOf } from "./file-reader.ts";
import { type Run, refresh, reportRuns, runs } from "./updates.ts";

/** How long a tab that has just closed is given to release its lock on a run. */
const HANDOVER_MS = 1500;

/** For each lineage that this tab is running, the function that stops its run. */
const stops = new Map<string, () => void>();

/** Shows a lineage's run, or with `null` that it has none. */
function show(id: string, progress: Run | null): void {
  const others = runs.peek().filter((it) => it.lineage !== id);
  reportRuns(progress ? [...others, progress] : others, !progress);
}

const lockOn = (id: string) => `oddforge-studio/${id}`;

/** Over plain HTTP there are no locks, and the store itself refuses the slower of two tabs. */
async function inOneTabOnly(id: string, work: () => Promise<void>): Promise<void> {
  if (!navigator.locks) return work();
  for (const wait of [0, HANDOVER_MS]) {
    await new Promise((done) => setTimeout(done, wait));
    const take = async (lock: Lock | null) => lock !== null && work().then(() => true);
    if (await navigator.locks.request(lockOn(id), { ifAvailable: true }, take)) return;
  }
  throw refuse("busy", "another tab is evolving it.");
}

async function runInWorker(first: Progress): Promise<void> {
  const [id, worker] = [first.lineage, startEngine()];
  const stopped = new Promise<void>((stop) => stops.set(id, stop));
  const pool = new Pool(startPlayer, navigator.hardwareConcurrency);
  let [isOver, latest] = [false, first];
  // Progress comes on a channel of its own, so it may arrive after the run's end.
  const onProgress = proxy((progress: Progress) => {
    latest = progress;
    if (!isOver) show(id, progress);
  });
  const play = proxy((jobs: string[]) =>
    pool.play(jobs, (done) => show(id, { ...latest, playtests: [done, jobs.length] })),
  );
  show(id, first);

  async function work(): Promise<void> {
    try {
      await Promise.race([
        stopped,
        worker.engine.then((it) => it.run(id, onProgress, play)),
        worker.failure,
      ]);
    } finally {
      worker.terminate();
      pool.close();
      await (await engine).markStopped(id);
    }
  }
  const fault = await inOneTabOnly(id, work).then(() => null, refusalOf);
  worker.terminate();
  isOver = true;
  stops.delete(id);
  show(id, fault && { ...latest, fault });
  if (fault?.cause !== "busy") return;
  // The notice holds only until the other tab's run has ended.
  await navigator.locks?.request(lockOn(id), { mode: "shared" }, () => {});
  if (runs.peek().some((it) => it.fault === fault) && navigator.locks) show(id, null);
}

export async function openBrowser(): Promise<Backend> {
  // Where a browser allows no storage, the examples can still be played.
  const interrupted = await engine.then((it) => it.interruptedRuns()).catch(() => []);
  for (const run of interrupted) void runInWorker(run);
  return {
    ...readerOf((id) => ({ id })),
    model: null,
    list: async () => (await engine).list(),
    async start(request) {
      const { id, run } = await (await engine).start(request);
      if (run) void runInWorker(run);
      return id;
    },
    importLineage: async (file) => (await engine).importLineage(file).finally(refresh),
    async order(id, order) {
      const run = await (await engine).order(id, order, stops.has(id));
      if (run) void runInWorker(run);
      else show(id, null);
    },
    cancel: async (id) => stops.get(id)?.(),
    remove: async (id) => (await engine).remove(id, stops.has(id)).finally(refresh),
    search: async (query) => (await engine).search(query),
    archiveFile: async () => (await engine).archiveFile(),
    merge: async (name, text) => (await engine).merge(name, text).finally(refresh),
  };
}
