// Takes files from the designer, and hands files to them.

import type { Upload } from "../../generated/types/studio/Upload.ts";
import { saveAs } from "../../ui/download.ts";
import { engine } from "../engine/client.ts";
import { refuse } from "../refusal.ts";
import { say } from "../words.ts";
import { announce } from "./notices.tsx";

const LIMIT_MB = 128;

export async function recognise(file: File): Promise<Upload> {
  if (file.size > LIMIT_MB * 2 ** 20) {
    throw refuse("unknown_file", `it is over ${LIMIT_MB} MB. Check that it is the right file.`);
  }
  return (await engine).recognise(await file.arrayBuffer());
}

export function download(name: string, contents: BlobPart): void {
  saveAs(name, contents);
  announce(say("downloaded", { name }));
}
