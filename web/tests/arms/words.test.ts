// Every language is complete.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { languages } from "./languages.ts";

test("each language has every line, with the same blanks, and describes all 22 toys", () => {
  const blanks = (text) => (text?.match(/\{\w+\}/g) ?? []).sort();
  const numbers = readFileSync("../content/arena/numbers.toml", "utf8");
  const toys = [...numbers.matchAll(/\[\[(?:heroes|weapons)\]\]\nid = "(.+)"/g)].map(
    ([, id]) => id,
  );
  expect(toys).toHaveLength(22);
  for (const [code, lines] of Object.entries(languages)) {
    for (const [path, english] of languages.en) {
      expect(lines.get(path), code + path).toBeTruthy();
      expect(blanks(lines.get(path)), code + path).toEqual(blanks(english));
    }
    const fields = ["about", "style", "weakness", ...(code === "en" ? [] : ["name"])];
    const paths = toys.flatMap((id) => fields.map((field) => `/toys/${id}/${field}`));
    expect(
      paths.filter((path) => !lines.get(path)),
      code,
    ).toEqual([]);
  }
});
