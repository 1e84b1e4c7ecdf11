// The archive in the browser's store.

import type { MechanicRecord } from "../../generated/types/studio/MechanicRecord.ts";
import type { MergeResult } from "../../generated/types/studio/MergeResult.ts";
import type { SearchQuery } from "../../generated/types/studio/SearchQuery.ts";
import type { SearchResult } from "../../generated/types/studio/SearchResult.ts";
import * as wasm from "../../generated/wasm/studio.js";
import { type Change, changing, database } from "./database.ts";

/** The archive's first `mark` batches, or all of them, as JSON. */
export async function batches(mark?: number): Promise<string> {
  return `[${mark === 0 ? "" : await (await database()).getAll("batches", null, mark)}]`;
}

/** Adds the mechanics whose structure is new, and says how many those were. */
export async function addMechanics(change: Change, mechanics: MechanicRecord[]): Promise<number> {
  const structures = change.objectStore("structures");
  const known = await Promise.all(mechanics.map((it) => structures.count(it.structure)));
  const fresh = mechanics.filter((_, index) => !known[index]);
  await Promise.all(fresh.map((it) => structures.add(true, it.structure)));
  if (fresh.length > 0) await change.objectStore("batches").add(`[${fresh.map((it) => it.json)}]`);
  return fresh.length;
}

let loaded: { edition: number | undefined; catalogue: Promise<wasm.Catalogue> } | undefined;

async function load(): Promise<wasm.Catalogue> {
  return new wasm.Catalogue(await batches(), `[${await (await database()).getAll("lessons")}]`);
}

export const calls = {
  async search(query: SearchQuery): Promise<SearchResult> {
    const edition = await (await database()).get("counters", "edition");
    // The engine frees a catalogue once nothing refers to it.
    if (!loaded || loaded.edition !== edition) loaded = { edition, catalogue: load() };
    const entry = query.lineage
      ? await (await database()).get("entries", query.lineage)
      : undefined;
    return JSON.parse((await loaded.catalogue).search(JSON.stringify(query), entry?.mark));
  },

  archiveFile: async () => wasm.write_archive(await batches()),

  async merge(name: string, text: string): Promise<MergeResult> {
    const [listed, mechanics]: [number, MechanicRecord[]] = JSON.parse(
      wasm.read_archive(text, name),
    );
    const added = await changing((change) => addMechanics(change, mechanics));
    return { added, known: listed - added };
  },
};
