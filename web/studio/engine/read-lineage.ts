// Reads lineages that are at hand as exported files: the examples, and those that a browser keeps.

import type { LineageState } from "../../generated/types/evolve/LineageState.ts";
import type { Version } from "../../generated/types/evolve/Version.ts";
import type { LineageOverview } from "../../generated/types/studio/LineageOverview.ts";
import * as wasm from "../../generated/wasm/studio.js";
import { refuse } from "../refusal.ts";
import { read } from "./lineages.ts";

/** A stored lineage's id, or the address of an example. */
export type LineageSource = { id: string } | { url: string };

async function file(where: LineageSource): Promise<string> {
  if ("id" in where) return (await read(where.id)).file;
  const response = await fetch(where.url);
  if (!response.ok) throw refuse("failed", `the example did not load (${response.status}).`);
  return response.text();
}

/**
 * The lineages that have been read. A version never changes, so a file is read again only when a
 * later version is asked for.
 */
const states = new Map<string, Promise<LineageState | undefined>>();

export const calls = {
  file,

  overview: async (where: LineageSource): Promise<LineageOverview> =>
    JSON.parse(wasm.overview(await file(where))),

  async version(where: LineageSource, number: number): Promise<Version> {
    const name = "id" in where ? where.id : where.url;
    const known = Promise.resolve(states.get(name)).catch(() => undefined);
    const afresh = async (): Promise<LineageState> =>
      JSON.parse(await file(where)).lineage.notebook;
    const enough = known.then((it) => (it && it.versions.length >= number ? it : afresh()));
    states.set(name, enough);
    const version = (await enough).versions[number - 1];
    if (!version) throw refuse("missing", `${name} has no version ${number}.`);
    return version;
  },
};
