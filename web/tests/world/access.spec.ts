// axe on every screen, in each theme, language and width, and nothing wider than the screen.

import axe from "axe-core";
import { expect, test } from "./app.ts";
import { tour } from "./tour.ts";

for (const [theme, language, width, height] of [
  ["dark", "en", 1440, 900],
  ["light", "pt-BR", 360, 740],
]) {
  test(`every screen is accessible: ${theme}, ${language}, ${width} px`, async ({
    app,
    page,
    host,
  }) => {
    test.slow();
    // Nothing is sent to it: the sign-in form is only looked at.
    host.configure({
      supabaseUrl: host.url,
      supabaseKey: "sb_publishable_test",
      contact: "mailto:host@example.invalid",
      pix: "key",
    });
    await page.setViewportSize({ width, height });
    await page.addInitScript(
      (settings) => localStorage.setItem("worldforge.settings", JSON.stringify(settings)),
      { theme, language },
    );
    const faults = [];
    await tour(app, language, async (screen) => {
      if (!(await page.evaluate("window.axe !== undefined"))) await page.evaluate(axe.source);
      const found = await page.evaluate(async () => {
        const { violations } = await axe.run({ resultTypes: ["violations"] });
        const serious = violations.filter(
          ({ impact }) => impact === "serious" || impact === "critical",
        );
        const frames = [...document.querySelectorAll("html, main, dialog, .pane, .topbar")];
        const wide = frames.filter((frame) => frame.scrollWidth > frame.clientWidth + 1);
        return [
          ...serious.map(({ id, nodes }) => `${id}: ${nodes[0].target}`),
          ...wide.map((frame) => `too wide: ${frame.tagName} ${frame.className}`),
        ];
      });
      faults.push(...found.map((fault) => `${screen}: ${fault}`));
    });
    expect(faults).toEqual([]);
  });
}
