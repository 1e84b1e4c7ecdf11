// Reads, through the engine, lineages that exist as exported files.

import { engine } from "../engine/client.ts";
import type { LineageSource } from "../engine/read-lineage.ts";
import type { Reader } from "./backend.ts";

export function readerOf(find: (id: string) => LineageSource): Reader {
  return {
    file: async (id) => (await engine).file(find(id)),
    overview: async (id) => (await engine).overview(find(id)),
    version: async (id, number) => (await engine).version(find(id), number),
  };
}
