// Plural forms in each language.

import { expect, test } from "vitest";
import { fillPlural } from "../../ui/plural.ts";

test.each([
  ["en", 0, "0 times"],
  ["en", 1, "once"],
  ["en", 1.2, "once"],
  ["en", 1.5, "2 times"],
  ["en", 2400, "2,400 times"],
  ["pt-BR", 0, "0 times"],
  ["pt-BR", 0.3, "0 times"],
  ["pt-BR", 1, "once"],
  ["pt-BR", 1.5, "2 times"],
  ["pt-BR", 1_000_000, "1.000.000 times"],
])("in %s, %d reads as %s", (language, count, expected) => {
  expect(fillPlural(language, "once|{count} times", count)).toBe(expected);
});

test("a language may have one form or many, and other blanks are filled too", () => {
  expect(fillPlural("ja", "{who}: {count}回", 1, { who: "a|b" })).toBe("a|b: 1回");
  const polish = [1, 3, 5].map((count) => fillPlural("pl", "one|few|many", count));
  expect(polish).toEqual(["one", "few", "many"]);
});
