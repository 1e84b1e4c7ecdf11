// Every glyph of every language comes from a bundled font.

import { button, expect, test, visit } from "./arms.ts";
import { languages } from "./languages.ts";

test("Japanese is chosen in the header, and no glyph falls back to a system font, in the gallery either", async ({
  page,
}) => {
  await visit(page);
  await button(page, "日本語").click();
  await expect(page.locator("html")).toHaveAttribute("lang", "ja");
  await expect(page.getByRole("radio", { name: "アストロキャット" })).toBeChecked();

  await expectBundledFonts(page);
  await page.goto("arms/gallery/");
  await expect(page.getByRole("heading", { name: "トイ棚。" })).toBeVisible();
  await expectBundledFonts(page);
});

async function expectBundledFonts(page) {
  const text = `${Object.values(languages).flatMap((lines) => [...lines.values()])}×0123456789`;
  const fonts = ["500 9px var(--body)", "700 9px var(--body)", "9px var(--display)"];
  await page.evaluate(
    async ([text, fonts]) => {
      for (const font of fonts) {
        const sample = Object.assign(document.createElement("p"), { textContent: text });
        sample.className = "sample";
        sample.style.font = font;
        document.body.append(sample);
        sample.getBoundingClientRect();
      }
      await Promise.all([...document.fonts].map((face) => face.load()));
      await new Promise(requestAnimationFrame);
    },
    [text, fonts],
  );
  const session = await page.context().newCDPSession(page);
  await session.send("DOM.enable");
  await session.send("CSS.enable");
  const { root } = await session.send("DOM.getDocument");
  const query = { nodeId: root.nodeId, selector: ".sample" };
  const { nodeIds } = await session.send("DOM.querySelectorAll", query);
  expect(nodeIds).toHaveLength(3);
  for (const nodeId of nodeIds) {
    const used = (await session.send("CSS.getPlatformFontsForNode", { nodeId })).fonts;
    expect(
      used.map(({ isCustomFont }) => isCustomFont),
      JSON.stringify(used),
    ).toEqual([true, true]);
  }
}
