// The back end of a site with no server. Each run gets a worker of its own. What may run, and
// when, is decided by the engine.

import { proxy } from "comlink";
import type { Progress } from "../../generated/types/studio/Progress.ts";
import { engine, startEngine } from "../engine/client.ts";
import { refusalOf, refuse } from "../refusal.ts";
import type { Backend } from "./backend.ts";
import { readerOf } from "./file-reader.ts";
import { refresh, reportRuns, runs } from "./updates.ts";

/** How long a tab that has just closed is given to release its lock on a run. */
const HANDOVER_MS = 1500;

/** For each lineage that this tab is running, the function that stops its run. */
const stops = new Map<string, () => void>();

/** Shows a lineage's run, or with `null` that it has none. */
function show(id: string, progress: Progress | null): void {
  const others = runs.peek().filter((it) => it.lineage !== id);
  reportRuns(progress ? [...others, progress] : others, !progress);
}

/** Over plain HTTP there are no locks, and the store itself refuses the slower of two tabs. */
async function inOneTabOnly(id: string, work: () => Promise<void>): Promise<void> {
  if (!navigator.locks) return work();
  for (const wait of [0, HANDOVER_MS]) {
    await new Promise((done) => setTimeout(done, wait));
    const take = async (lock: Lock | null) => lock !== null && work().then(() => true);
    if (await navigator.locks.request(`oddforge-studio/${id}`, { ifAvailable: true }, take)) return;
  }
  throw refuse("busy", "another tab is evolving it.");
}

async function runInWorker(first: Progress): Promise<void> {
  const [id, worker] = [first.lineage, startEngine()];
  const stopped = new Promise<void>((stop) => stops.set(id, stop));
  let isOver = false;
  // Progress comes on a channel of its own, so it may arrive after the run's end.
  const onProgress = proxy((progress: Progress) => isOver || show(id, progress));
  show(id, first);

  async function work(): Promise<void> {
    try {
      await Promise.race([stopped, worker.engine.then((it) => it.run(id, onProgress))]);
    } finally {
      worker.terminate();
      await (await engine).markStopped(id);
    }
  }
  const fault = await inOneTabOnly(id, work).then(() => null, refusalOf);
  worker.terminate();
  isOver = true;
  stops.delete(id);
  show(id, fault && { ...first, fault });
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
