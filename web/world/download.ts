// Names the files that the app exports, and downloads them.

import { saveAs, stemOf } from "../ui/download.ts";
import { announce } from "./notices.ts";
import { say } from "./words.ts";

export function fileName(name: string, ending: string): string {
  return `worldforge-${stemOf(name) || "mundo"}${ending}`;
}

export function download(name: string, contents: BlobPart): void {
  saveAs(name, contents);
  announce(say("downloaded", { name }));
}
