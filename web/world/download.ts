// Hands a file to the user.

import { announce } from "./notices.ts";
import { say } from "./words.ts";

/** Letters and digits only, so that a world's name can be nothing but a file's name. */
export function fileName(name: string, ending: string): string {
  const stem = name
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");
  return `worldforge-${stem || "mundo"}${ending}`;
}

export function download(name: string, contents: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  announce(say("downloaded", { name }));
}
