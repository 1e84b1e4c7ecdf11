// Antagonists, their schemes and the chronicle.

import { expect, test } from "./app.ts";

test.use({ settings: { forgeScreen: false, widgets: ["schemes"] } });

test("a scheme is found out, foiled and retold, and players see only that", async ({
  app,
  page,
}) => {
  await app.forge("2026");
  const [scheme] = (await app.world()).tramas;
  const [first, second] = scheme.passos;
  await page.locator(".widget-schemes").getByRole("link", { name: scheme.titulo }).click();
  await expect(app.record).toContainText(scheme.objetivo);
  await app.press("The players found clue 1.2");
  await expect(app.record.getByRole("img", { name: "Found" })).toBeVisible();
  await app.press("The party foiled it");
  await expect(page.locator(".step.present")).toContainText(second.plano.slice(-20));
  await app.press("Pause");
  await expect(page.locator(".step.present")).toContainText("the clock is stopped");

  await app.showPlayers();
  await expect(app.record).toContainText(first.pistas[1].texto);
  for (const secret of [scheme.objetivo, second.plano.slice(-20), first.pistas[0].texto])
    await expect(app.record).not.toContainText(secret);
  await app.visit("Chronicle");
  await expect(page.getByRole("region", { name: "Previously…" })).toContainText(first.feito);
  await expect(page.locator(".chronicle")).not.toContainText(scheme.objetivo);
});

test("a stored world takes a scheme of one's own", async ({ app, page }) => {
  await app.start();
  await app.visit("Schemes");
  await app.press("Add");
  await app.dialog.getByLabel("Title", { exact: true }).fill("The Quiet Bell");
  await app.press("Add a step");
  await app.dialog.getByLabel("Step 1: The plan").fill("Steal the clapper.");
  await app.dialog.getByText("Clues (0)").click();
  await app.press("Add a clue");
  await app.dialog.getByLabel("Step 1, clue 1: What is found out").fill("A ladder, still warm.");
  await app.press("Save");
  await expect(page.locator(".step.present")).toContainText("A ladder, still warm.");
  await app.press("It happens now");
  await expect(app.record).toContainText("carried out");
  const [written] = (await app.world()).tramas;
  expect([written.estado, written.passos[0].plano]).toEqual(["vitoriosa", "Steal the clapper."]);
});
