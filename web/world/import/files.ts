// The files of an import, read from what the user picked.

import { PORTRAIT_PX, shrinkImage } from "../components/images.ts";
import type { ImportFiles } from "../engine/calls.ts";
import { ask } from "../engine/client.ts";
import { readFileBytes } from "../transfer.tsx";

const LARGEST_TEXT_MB = 64;
const TEXT = /\.(csv|tsv|md|markdown)$/i;
const PICTURE = /\.(png|jpe?g|webp)$/i;

/** Reads the text files, and the pictures that they name, shrunk to the size of a portrait. */
export async function readImportFiles(files: File[]): Promise<ImportFiles> {
  const pathOf = (file: File) => file.webkitRelativePath || file.name;
  const shown = files.filter((file) => !/(^|\/)\./.test(pathOf(file)));
  const { texts, pictures }: ImportFiles = { texts: [], pictures: [] };
  for (const file of shown.filter(({ name }) => TEXT.test(name) || files.length === 1))
    texts.push([pathOf(file), await ask("decode", await readFileBytes(file, LARGEST_TEXT_MB))]);
  const plain = (text: string) => text.normalize().toLowerCase().replaceAll("%20", " ");
  const allText = plain(texts.map(([, text]) => text).join());
  for (const file of shown.filter(
    ({ name }) => PICTURE.test(name) && allText.includes(plain(name)),
  )) {
    // The preview says which pictures are missing, and so which could not be read.
    const small = await shrinkImage(file, PORTRAIT_PX).catch(() => undefined);
    const data = small && atob(small.picture.split(",")[1] ?? "");
    if (!data) continue;
    const bytes = Uint8Array.from(data, (letter) => letter.charCodeAt(0));
    const fingerprint = await ask("pictureFingerprint", new Uint8Array(await file.arrayBuffer()));
    pictures.push([pathOf(file), bytes, fingerprint]);
  }
  return { texts, pictures };
}
