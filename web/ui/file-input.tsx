// The input behind every button that opens a file.

import type { InputHTMLAttributes } from "preact";

export interface FileInputProps
  extends Pick<InputHTMLAttributes, "accept" | "multiple" | "class" | "aria-label"> {
  /** Asks for a folder, and gives all the files in it. */
  folder?: boolean;
  onFile(first: File, all: File[]): unknown;
}

export function FileInput({ onFile, folder, ...attributes }: FileInputProps) {
  return (
    <input
      type="file"
      {...attributes}
      {...(folder && { webkitdirectory: true })}
      onChange={({ currentTarget: input }) => {
        const files = [...(input.files ?? [])];
        // The same file, once mended, must count as a change.
        input.value = "";
        if (files[0]) onFile(files[0], files);
      }}
    />
  );
}
