// Lineages in the browser's store, and the loop that evolves one there.

import type { Doing } from "../../generated/types/studio/Doing.ts";
import type { Kept } from "../../generated/types/studio/Kept.ts";
import type { Order } from "../../generated/types/studio/Order.ts";
import type { Outset } from "../../generated/types/studio/Outset.ts";
import * as wasm from "../../generated/wasm/studio.js";
import { refuse } from "../refused.ts";
import { batches, hold } from "./archive.ts";
import { type Change, changing, count, database, type Entry } from "./database.ts";

export async function read(id: string): Promise<{ entry: Entry; file: string }> {
  const moment = (await database()).transaction(["entries", "files"]);
  const entry = await moment.objectStore("entries").get(id);
  const file = await moment.objectStore("files").get(id);
  if (!entry || !file) throw refuse("missing", `this browser holds no lineage ${id}.`);
  return { entry, file };
}

async function write(change: Change, kept: Kept, entry: Omit<Entry, "heading">): Promise<void> {
  const { heading, file, lessons, inventions } = kept;
  const running = entry.running && heading.state === "unfinished";
  await change.objectStore("entries").put({ ...entry, heading, running }, heading.id);
  await change.objectStore("files").put(file, heading.id);
  await change.objectStore("lessons").put(lessons, heading.id);
  await hold(change, inventions);
}

function admit(make: (serial: number) => string): Promise<string> {
  return changing(async (change) => {
    const serial = await count(change, "serial");
    const kept: Kept = JSON.parse(make(serial));
    const mark = await change.objectStore("batches").count();
    await write(change, kept, { serial, mark, revision: 0, running: false });
    return kept.heading.id;
  });
}

function revise({ heading: { id }, revision }: Entry, kept: string): Promise<void> {
  return changing(async (change) => {
    const now = await change.objectStore("entries").get(id);
    if (now?.revision !== revision) throw refuse("busy", `another tab has just changed ${id}.`);
    await write(change, JSON.parse(kept), { ...now, revision: revision + 1 });
  });
}

export async function run(id: string, tell: (number: number, doing: Doing) => void): Promise<void> {
  let { entry, file } = await read(id);
  const archive = await batches(entry.mark);
  while (entry.heading.state === "unfinished") {
    const number = entry.heading.versions + 1;
    const watcher = { tell: (doing: string) => tell(number, JSON.parse(doing)) };
    await revise(entry, wasm.advance(file, archive, watcher));
    ({ entry, file } = await read(id));
  }
}

export const calls = {
  /** Newest first. */
  entries: async () =>
    (await (await database()).getAll("entries")).sort((a, b) => b.serial - a.serial),
  begin: (outset: Outset) => admit((serial) => wasm.begin(JSON.stringify(outset), serial)),
  admit: (file: string) => admit((serial) => wasm.admit(file, serial)),

  async order(id: string, order: Order): Promise<void> {
    const { entry, file } = await read(id);
    await revise(entry, wasm.order(file, JSON.stringify(order), await batches(entry.mark)));
  },

  setRunning: (id: string, running: boolean) =>
    changing(async (change) => {
      const entry = await change.objectStore("entries").get(id);
      if (entry) await change.objectStore("entries").put({ ...entry, running }, id);
    }),

  remove: (id: string) =>
    changing(async (change) => {
      for (const name of ["entries", "files", "lessons"] as const) {
        await change.objectStore(name).delete(id);
      }
    }),
};
