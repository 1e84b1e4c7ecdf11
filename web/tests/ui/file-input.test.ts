// Which filters a file input passes on to the browser.

import { expect, test } from "vitest";
import { FileInput } from "../../ui/file-input.tsx";

const filterOf = (accept: string) => FileInput({ accept, onFile() {} }).props.accept;

test.each([".toml", ".rules,.html,.htm,.json,.txt", ".json,.map", ".csv,.md,image/*"])(
  "%s has an extension that iOS would grey out, so nothing is filtered",
  (accept) => expect(filterOf(accept)).toBeUndefined(),
);

test.each(["image/*", ".json,application/json"])("%s is kept", (accept) =>
  expect(filterOf(accept)).toBe(accept),
);
