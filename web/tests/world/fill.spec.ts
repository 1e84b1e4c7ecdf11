// "Fill in the rest".

import { expect, test } from "./app.ts";

test.use({ settings: { forgeScreen: false, widgets: ["counts"] } });

test("filling says what it adds, adds it once, and is one undo", async ({ app, page }) => {
  await app.start();
  await app.visit("Dashboard");
  const before = await app.world();
  await app.press("See what it would add");
  await expect(app.dialog.getByRole("region", { name: "To add" })).toContainText("Schemes: 2");
  await expect(app.dialog.getByRole("region", { name: "Tied to your own" })).toContainText(
    before.cidades[0].nome,
  );
  await app.press(/^Add \d+ records$/);
  await expect(app.status).toContainText("records were added");
  expect((await app.world()).tramas).toHaveLength(2);

  await app.press("Fill in the rest");
  await expect(app.status).toContainText("nothing to add");
  await page.keyboard.press("Control+z");
  await expect(page.getByRole("button", { name: "See what it would add" })).toBeVisible();
  expect((await app.world()).npcs).toEqual(before.npcs);
});
