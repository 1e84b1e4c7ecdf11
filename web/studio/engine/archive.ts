// The archive in the browser's store.

import type { Found } from "../../generated/types/studio/Found.ts";
import type { Merger } from "../../generated/types/studio/Merger.ts";
import type { Newcomer } from "../../generated/types/studio/Newcomer.ts";
import type { Query } from "../../generated/types/studio/Query.ts";
import * as wasm from "../../generated/wasm/studio.js";
import { type Change, changing, database } from "./database.ts";

/** The archive as it stood at `mark`, or all of it. */
export async function batches(mark?: number): Promise<string> {
  return `[${mark === 0 ? "" : await (await database()).getAll("batches", null, mark)}]`;
}

/** Says how many of them were new in structure. */
export async function hold(change: Change, newcomers: Newcomer[]): Promise<number> {
  const structures = change.objectStore("structures");
  const known = await Promise.all(newcomers.map((it) => structures.count(it.structure)));
  const fresh = newcomers.filter((_, index) => !known[index]);
  await Promise.all(fresh.map((it) => structures.add(true, it.structure)));
  if (fresh.length > 0)
    await change.objectStore("batches").add(`[${fresh.map((it) => it.holding)}]`);
  return fresh.length;
}

let loaded: { edition: number | undefined; catalogue: Promise<wasm.Catalogue> } | undefined;

async function load(): Promise<wasm.Catalogue> {
  return new wasm.Catalogue(await batches(), `[${await (await database()).getAll("lessons")}]`);
}

export const calls = {
  async search(query: Query): Promise<Found> {
    const edition = await (await database()).get("counters", "edition");
    // The engine frees a catalogue once nothing refers to it.
    if (!loaded || loaded.edition !== edition) loaded = { edition, catalogue: load() };
    const entry = query.lineage
      ? await (await database()).get("entries", query.lineage)
      : undefined;
    return JSON.parse((await loaded.catalogue).search(JSON.stringify(query), entry?.mark));
  },

  archiveFile: async () => wasm.write_archive(await batches()),

  async merge(name: string, text: string): Promise<Merger> {
    const [listed, newcomers]: [number, Newcomer[]] = JSON.parse(wasm.read_archive(text, name));
    const added = await changing((change) => hold(change, newcomers));
    return { added, known: listed - added };
  },
};
