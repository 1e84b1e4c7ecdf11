// axe on every screen, in each theme, language and width, and nothing wider than the screen.

import { accessibilityFaults } from "./accessibility.ts";
import { expect, test } from "./app.ts";
import { tour } from "./tour.ts";

test.use({ settings: {} });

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
      const found = await accessibilityFaults(page);
      faults.push(...found.map((fault) => `${screen}: ${fault}`));
    });
    expect(faults).toEqual([]);
  });
}
