// A reader of lineages that the engine has as files.

import { engine } from "../engine/client.ts";
import type { Whereabouts } from "../engine/reading.ts";
import type { Reader } from "./shelf.ts";

export function readerOf(find: (id: string) => Whereabouts): Reader {
  return {
    file: async (id) => engine.ask("file", find(id)),
    outline: async (id) => engine.ask("outline", find(id)),
    version: async (id, number) => engine.ask("version", find(id), number),
  };
}
