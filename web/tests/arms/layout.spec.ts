// The layout on the smallest screen. layout.long.ts has every size and language.

import { test } from "./arms.ts";
import { expectEveryScreenToFit } from "./layout.ts";

test.use({
  viewport: { width: 320, height: 568 },
  hasTouch: true,
  isMobile: true,
  reducedMotion: "reduce",
});

// Japanese has the widest words and the smallest type.
test("every screen fits on a small phone", ({ page }) => expectEveryScreenToFit(page, "ja"));
