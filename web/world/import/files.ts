// Hands the files that the user picked to the engine, and its pictures once a preview wants them.

import { PORTRAIT_PX, shrinkImage } from "../components/images.ts";
import type { Bytes } from "../engine/calls.ts";
import { ask } from "../engine/client.ts";
import type { Choices, Preview } from "../engine/types.ts";
import { readFileBytes } from "../transfer.tsx";
import { say } from "../words.ts";

/** The limit on all of an import's sheets, notes and zips. */
const TOTAL_MB = 512;
/** The browser reads this many small files at once much faster than one by one. */
const READ_AT_ONCE = 100;

export interface ImportFiles {
  preview(choices: Choices): Promise<Preview>;
  close(): void;
}

/** A picture at the size of a portrait. The preview names one that cannot be read. */
async function shrunk(original: Bytes): Promise<Bytes> {
  const small = await shrinkImage(new Blob([original]), PORTRAIT_PX).catch(() => undefined);
  return Uint8Array.from(atob(small?.picture.split(",")[1] ?? ""), (it) => it.charCodeAt(0));
}

export async function openImport(files: File[]): Promise<ImportFiles> {
  const byPath = new Map(files.map((file) => [file.webkitRelativePath || file.name, file]));
  const areRead = await ask("areReadAtOnce", [...byPath.keys()]);
  const all = [...byPath].map(([path, file], index) => ({
    path,
    file: areRead[index] || files.length === 1 ? file : new File([], path),
  }));
  if (all.reduce((size, { file }) => size + file.size, 0) > TOTAL_MB * 2 ** 20)
    throw new Error(say("fileTooLarge", { limit: TOTAL_MB }));
  const read: [string, Bytes][] = [];
  while (all.length > 0) {
    const some = all.splice(0, READ_AT_ONCE);
    const contents = async ({ path, file }: (typeof some)[0]): Promise<[string, Bytes]> => [
      path,
      await readFileBytes(file, TOTAL_MB),
    ];
    read.push(...(await Promise.all(some.map(contents))));
  }
  await ask("openImport", read);

  async function preview(choices: Choices): Promise<Preview> {
    const found = await ask("preview", choices);
    for (const path of found.wanted_pictures) {
      const file = byPath.get(path);
      const original = file
        ? new Uint8Array(await file.arrayBuffer())
        : await ask("zippedPicture", path);
      await ask("setPicture", path, await shrunk(original), original);
    }
    return found.wanted_pictures.length > 0 ? preview(choices) : found;
  }
  return { preview, close: () => void ask("closeImport") };
}
