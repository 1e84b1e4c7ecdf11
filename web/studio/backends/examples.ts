// The example lineages, which are fetched when they are first looked at and never change.

import { refuse } from "../refusal.ts";
import type { Backend, Reader } from "./backend.ts";
import { readerOf } from "./file-reader.ts";

const FILES = import.meta.glob<string>("../../../content/examples/*.json", {
  query: "?url&no-inline",
  import: "default",
  eager: true,
});

/** No stored lineage's id has a colon. */
const PREFIX = "example:";

const ADDRESSES = new Map(
  Object.entries(FILES).map(([path, url]) => [path.replace(/.*\/(.*)\.json/, `${PREFIX}$1`), url]),
);

export const EXAMPLES = [...ADDRESSES.keys()];

const examples = readerOf((id) => {
  const url = ADDRESSES.get(id);
  if (!url) throw refuse("missing", `there is no ${id}.`);
  return { url };
});

export function isExample(id: string): boolean {
  return id.startsWith(PREFIX);
}

export function readerFor(id: string, backend: Backend): Reader {
  return isExample(id) ? examples : backend;
}
