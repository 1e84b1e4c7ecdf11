// The map's labels, for several seeds. map.spec.ts checks one more.

import { test } from "./app.ts";
import { expectLabelsApart } from "./map-labels.ts";

for (const seed of ["1", "2", "3"]) {
  test(`no two names overlap, and every city has one: seed ${seed}`, async ({ app, page }) => {
    await app.forge(seed);
    await app.visit("Map");
    await expectLabelsApart(page);
  });
}
