// What the page can ask of the engine about an import, whose files the engine holds meanwhile.

import * as engine from "../../generated/wasm/world.js";
import type { Bytes } from "../engine/calls.ts";
import type * as T from "../engine/types.ts";

let opened: engine.ImportFiles | undefined;

function files(): engine.ImportFiles {
  if (!opened) throw JSON.stringify({ code: "gone", values: [] } satisfies T.Problem);
  return opened;
}

function closeImport() {
  opened?.free();
  opened = undefined;
}

export function importCalls(current: () => engine.Campaign) {
  return {
    areReadAtOnce: (paths: string[]) => paths.map((path) => engine.is_read_at_once(path)),
    openImport(all: [path: string, bytes: Bytes][]) {
      closeImport();
      const picked = new engine.PickedFiles();
      try {
        for (const file of all) picked.add(...file);
        opened = picked.open();
      } finally {
        picked.free();
      }
    },
    closeImport,
    zippedPicture: (path: string) => files().zipped_picture(path) as Bytes,
    setPicture: (path: string, shrunk: Bytes, original: Bytes) =>
      files().set_picture(path, shrunk, engine.picture_fingerprint(original)),
    preview: (choices: T.Choices): T.Preview =>
      JSON.parse(current().preview(files(), JSON.stringify(choices))),
  };
}
