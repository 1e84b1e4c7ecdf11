// The engine that is shipped inside every game's page plays as the native build does.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { initSync, Run } from "../../generated/wasm/player.js";

const read = (path: string) => readFileSync(new URL(path, import.meta.url), "utf8");

test("a run has the same digest in WebAssembly as natively", () => {
  // The arcade crate's own test holds the native build to the digest in this file.
  const source = read("../../../crates/creative/arcade/tests/games/portable.rules");
  const template = read("../../generated/site/studio/player.template");
  initSync({ module: Buffer.from(/id="engine">([^<]+)/.exec(template)[1], "base64") });
  const run = new Run(source, 2026);
  for (let tick = 0; tick < 1200; tick++) {
    const pointer = tick % 100 < 20 ? [(tick % 100) * 15, 200 + tick / 4] : [];
    run.step(tick % 33 === 0, false, 0, 0, Int16Array.from(pointer));
  }
  expect(source).toContain(`# digest ${run.digest()}\n`);
});
