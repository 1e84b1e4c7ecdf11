// A stray press or the browser's Back must not cost the player a battle or its result.

import { button, expect, handTo, pass, test, visit } from "./arms.ts";

test("a won battle outlasts Back and a hammered Dash, and its endless play can be kept", async ({
  page,
}) => {
  const heading = page.getByRole("heading", { level: 1 });
  await visit(page);
  await page.evaluate("probe.game.seed = '1'");
  await button(page, "Next: Loadout").click();
  await button(page, "Next: Ready").click();
  await page.goBack();
  await expect(heading).toHaveText("PICK YOUR ODD ARMS.");
  await page.goForward();
  await button(page, "Let's play").click();
  await expect(page.getByRole("timer")).toBeVisible();
  await page.goBack();
  await button(page, "Resume").click();

  await handTo(page, "skilled");
  await pass(page, 180.5, 4);
  for (let tap = 0; tap < 8; tap++) {
    await page.keyboard.press("Space");
    await pass(page, 0.3);
  }
  await expect(heading).toHaveText("Beautifully weird. You made it.");
  expect(await page.evaluate("probe.game.starting.value")).toBe(false);
  await expect(page.getByRole("link", { name: "Toy shelf" })).toHaveAttribute("target", "_blank");
  await pass(page, 1);
  await button(page, "Change loadout").click();
  await page.goBack();
  await button(page, /^Keep going/).click();

  await pass(page, 4, 4);
  await page.keyboard.press("Escape");
  await button(page, "End the run").click();
  await expect(heading).toHaveText("You left them wanting more.");
  const { endless } = await page.evaluate("JSON.parse(localStorage['oddforge.arms']).books");
  expect(endless.seconds).toBeGreaterThan(182);
  await button(page, "Watch replay").click();
  await expect(page.getByText(/^Verified/)).toBeVisible();
});
