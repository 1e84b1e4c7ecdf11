// The layout of every screen, at each size and in each language.

import { test } from "./arms.ts";
import { expectEveryScreenToFit } from "./layout.ts";

const SIZES = [
  { width: 1440, height: 900, touch: false },
  { width: 1024, height: 640, touch: false },
  { width: 320, height: 568, touch: true },
  { width: 844, height: 390, touch: true },
];

for (const { touch, ...viewport } of SIZES) {
  test.describe(`${viewport.width}×${viewport.height}`, () => {
    test.use({ viewport, hasTouch: touch, isMobile: touch, reducedMotion: "reduce" });

    for (const language of ["en", "ja"]) {
      test(`every screen fits in ${language}`, ({ page }) =>
        expectEveryScreenToFit(page, language));
    }
  });
}
