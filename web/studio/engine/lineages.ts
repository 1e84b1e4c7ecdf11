// Lineages in the browser's store. The engine decides every change, and this file saves it.

import type { LineageRecord } from "../../generated/types/studio/LineageRecord.ts";
import type { Order } from "../../generated/types/studio/Order.ts";
import type { Progress } from "../../generated/types/studio/Progress.ts";
import type { RunTurn } from "../../generated/types/studio/RunTurn.ts";
import type { StartRequest } from "../../generated/types/studio/StartRequest.ts";
import * as wasm from "../../generated/wasm/studio.js";
import { refuse } from "../refusal.ts";
import { addMechanics, batches } from "./archive.ts";
import { type Change, changing, database, type Entry, increment } from "./database.ts";

export async function read(id: string): Promise<{ entry: Entry; file: string }> {
  const snapshot = (await database()).transaction(["entries", "files"]);
  const entry = await snapshot.objectStore("entries").get(id);
  const file = await snapshot.objectStore("files").get(id);
  if (!entry || !file) throw refuse("missing", `this browser holds no lineage ${id}.`);
  return { entry, file };
}

async function write(
  change: Change,
  record: LineageRecord,
  place: Omit<Entry, "heading" | "running">,
): Promise<void> {
  const { summary, file, lessons, inventions, run } = record;
  const entry = { ...place, heading: summary, running: run !== null };
  await change.objectStore("entries").put(entry, summary.id);
  await change.objectStore("files").put(file, summary.id);
  await change.objectStore("lessons").put(lessons, summary.id);
  await addMechanics(change, inventions);
}

/** Stores a new lineage. `make` is given the serial number that goes into its id. */
function add(make: (serial: number) => string): Promise<LineageRecord> {
  return changing(async (change) => {
    const serial = await increment(change, "serial");
    const record: LineageRecord = JSON.parse(make(serial));
    const mark = await change.objectStore("batches").count();
    await write(change, record, { serial, mark, revision: 0 });
    return record;
  });
}

/** Saves a change to the lineage that was read at `revision`, unless another tab has saved since. */
function save(record: LineageRecord, revision: number): Promise<void> {
  const { id } = record.summary;
  return changing(async (change) => {
    const stored = await change.objectStore("entries").get(id);
    if (stored?.revision !== revision) throw refuse("busy", `another tab has just changed ${id}.`);
    await write(change, record, { ...stored, revision: revision + 1 });
  });
}

async function newestFirst(): Promise<Entry[]> {
  return (await (await database()).getAll("entries")).sort((a, b) => b.serial - a.serial);
}

export const calls = {
  list: async () => (await newestFirst()).map((it) => it.heading),

  /** The runs that were under way when the studio was last closed. */
  async interruptedRuns(): Promise<Progress[]> {
    const running = (await newestFirst()).filter((it) => it.running);
    return running.map(({ heading }) =>
      JSON.parse(wasm.first_progress(heading.id, heading.versions + 1)),
    );
  },

  /** Gives the new lineage's id, and the run to start on it. */
  async start(request: StartRequest): Promise<{ id: string; run: Progress | null }> {
    const { summary, run } = await add((serial) => wasm.start(JSON.stringify(request), serial));
    return { id: summary.id, run };
  },

  importLineage: async (file: string) =>
    (await add((serial) => wasm.import_lineage(file, serial))).summary.id,

  /** Gives the run to start, if the order calls for one. */
  async order(id: string, order: Order, isRunning: boolean): Promise<Progress | null> {
    wasm.require_idle(isRunning);
    const { entry, file } = await read(id);
    const record: LineageRecord = JSON.parse(
      wasm.order(file, JSON.stringify(order), await batches(entry.mark)),
    );
    await save(record, entry.revision);
    return record.run;
  },

  /**
   * Does all of a lineage's pending work, and saves after every step. Whenever a step needs
   * playtests, `play` is given their jobs, and the step is tried again with the results.
   */
  async run(
    id: string,
    onProgress: (progress: Progress) => void,
    play: (jobs: string[]) => Promise<string[]>,
  ): Promise<void> {
    const { entry, file } = await read(id);
    const run = new wasm.Run(file, await batches(entry.mark));
    for (let revision = entry.revision; ; ) {
      const turn: RunTurn = JSON.parse(run.advance());
      if (turn.is === "over") return;
      if (turn.is === "waiting") {
        onProgress(turn.progress);
        run.take_results(await play(turn.jobs));
      } else {
        await save(turn.record, revision++);
        if (turn.record.run) onProgress(turn.record.run);
      }
    }
  },

  /** Keeps a run that has ended from being resumed when the studio next opens. */
  markStopped: (id: string) =>
    changing(async (change) => {
      const entry = await change.objectStore("entries").get(id);
      if (entry) await change.objectStore("entries").put({ ...entry, running: false }, id);
    }),

  async remove(id: string, isRunning: boolean): Promise<void> {
    wasm.require_idle(isRunning);
    await changing(async (change) => {
      for (const name of ["entries", "files", "lessons"] as const) {
        await change.objectStore(name).delete(id);
      }
    });
  },
};
