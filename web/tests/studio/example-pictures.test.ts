import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { examplePicture } from "../../studio/backends/example-pictures.ts";

test("each version of a free-form example has a picture of its own", () => {
  const folder = new URL("../../../content/examples/", import.meta.url);
  const versions = readdirSync(folder)
    .filter((it) => it.endsWith(".json"))
    .flatMap(
      (it) => JSON.parse(readFileSync(new URL(it, folder), "utf8")).lineage.notebook.versions,
    )
    .filter((it) => it.authorship?.format === "html");
  expect(versions.length).toBeGreaterThan(0);
  expect(versions.filter((it) => !examplePicture(it)).map((it) => it.id)).toEqual([]);
  expect(new Set(versions.map(examplePicture)).size).toBe(versions.length);
});
