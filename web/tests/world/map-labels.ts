// Checks the labels on the map of a world of the default size.

import { expect } from "./app.ts";

export async function expectLabelsApart(page): Promise<void> {
  await expect(page.locator("a.cidades text")).toHaveCount(12);
  const overlaps = await page.locator(".lettering text:not([transform])").evaluateAll((texts) => {
    // A line's box is taller than its letters.
    const boxes = texts.map((text) => {
      const { left, right, top, bottom, height } = text.getBoundingClientRect();
      return { text, left, right, top: top + height * 0.15, bottom: bottom - height * 0.15 };
    });
    return boxes.flatMap((a, index) =>
      boxes
        .slice(index + 1)
        .filter((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        .map((b) => `${a.text.textContent} / ${b.text.textContent}`),
    );
  });
  expect(overlaps).toEqual([]);
}
