// Reads lineages that are at hand as exported files: the examples, and those that a browser keeps.

import type { Notebook } from "../../generated/types/evolve/Notebook.ts";
import type { Version } from "../../generated/types/evolve/Version.ts";
import type { Outline } from "../../generated/types/studio/Outline.ts";
import * as wasm from "../../generated/wasm/studio.js";
import { refuse } from "../refused.ts";
import { read } from "./lineages.ts";

/** A stored lineage's id, or the address of an example. */
export type Whereabouts = { id: string } | { url: string };

async function file(where: Whereabouts): Promise<string> {
  if ("id" in where) return (await read(where.id)).file;
  const response = await fetch(where.url);
  if (!response.ok) throw refuse("failed", `the example did not load (${response.status}).`);
  return response.text();
}

/** A version never changes, so a file is read again only for one that is newer than the last read. */
const notebooks = new Map<string, Promise<Notebook | undefined>>();

export const calls = {
  file,

  outline: async (where: Whereabouts): Promise<Outline> =>
    JSON.parse(wasm.outline(await file(where))),

  async version(where: Whereabouts, number: number): Promise<Version> {
    const name = "id" in where ? where.id : where.url;
    const known = Promise.resolve(notebooks.get(name)).catch(() => undefined);
    const afresh = async (): Promise<Notebook> => JSON.parse(await file(where)).lineage.notebook;
    const enough = known.then((it) => (it && it.versions.length >= number ? it : afresh()));
    notebooks.set(name, enough);
    const version = (await enough).versions[number - 1];
    if (!version) throw refuse("missing", `${name} has no version ${number}.`);
    return version;
  },
};
