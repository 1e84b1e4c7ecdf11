// The input behind every button that opens a file.

import type { InputHTMLAttributes } from "preact";

export interface FileInputProps
  extends Pick<InputHTMLAttributes, "multiple" | "class" | "aria-label"> {
  /** Extensions and media types, between commas. It is a hint: `onFile` may get any file. */
  accept?: string;
  /** Asks for a folder, and gives all the files in it. */
  folder?: boolean;
  onFile(first: File, all: File[]): unknown;
}

/**
 * iOS greys out the files of an extension that it does not know, even one that `accept` lists. An
 * input that takes any extension but these therefore gets no filter.
 */
const KNOWN_TO_IOS = [".csv", ".htm", ".html", ".json", ".txt"];

function isSafeFilter(accept: string): boolean {
  return accept
    .split(",")
    .every((type) => type.includes("/") || KNOWN_TO_IOS.includes(type.trim()));
}

export function FileInput({ onFile, folder, accept, ...attributes }: FileInputProps) {
  return (
    <input
      type="file"
      accept={accept && isSafeFilter(accept) ? accept : undefined}
      {...attributes}
      {...(folder && { webkitdirectory: true })}
      onChange={({ currentTarget: input }) => {
        const files = [...(input.files ?? [])];
        // Without this, choosing the same file again would fire no change.
        input.value = "";
        if (files[0]) onFile(files[0], files);
      }}
    />
  );
}
