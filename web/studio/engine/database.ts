// The browser's store, in IndexedDB. It holds text that the engine wrote, and never parses it.

import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import type { LineageSummary } from "../../generated/types/studio/LineageSummary.ts";

export interface Entry {
  heading: LineageSummary;
  serial: number;
  /** How many batches the archive had when the lineage began. */
  mark: number;
  /** How often the lineage has been saved, so that no tab undoes another's work. */
  revision: number;
  /** Whether a run is under way. Such a run is resumed when the studio next opens. */
  running: boolean;
}

interface Schema extends DBSchema {
  entries: { key: string; value: Entry };
  /** By lineage: its exported file, and its lessons alone. */
  files: { key: string; value: string };
  lessons: { key: string; value: string };
  /** Lists of mechanics, in the order in which they joined the archive. */
  batches: { key: number; value: string };
  structures: { key: string; value: true };
  /** `serial` is the newest lineage's serial number, and `edition` rises with every change. */
  counters: { key: "serial" | "edition"; value: number };
}

const STORES = ["entries", "files", "lessons", "batches", "structures", "counters"] as const;

export type Change = IDBPTransaction<Schema, typeof STORES, "readwrite">;

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function database(): Promise<IDBPDatabase<Schema>> {
  opening ??= openDB<Schema>("oddforge-studio", 1, {
    upgrade(database) {
      for (const name of STORES) {
        database.createObjectStore(name, { autoIncrement: name === "batches" });
      }
    },
  });
  return opening;
}

export async function increment(change: Change, counter: "serial" | "edition"): Promise<number> {
  const counters = change.objectStore("counters");
  const next = ((await counters.get(counter)) ?? 0) + 1;
  await counters.put(next, counter);
  return next;
}

/** Does all of `work` or none of it. */
export async function changing<T>(work: (change: Change) => Promise<T>): Promise<T> {
  const change = (await database()).transaction(STORES, "readwrite");
  const done = change.done.catch((error: unknown) => error ?? new Error("nothing was saved"));
  try {
    const result = await work(change);
    await increment(change, "edition");
    const fault = await done;
    if (fault) throw fault;
    return result;
  } catch (error) {
    try {
      change.abort();
    } catch {}
    throw error;
  }
}
