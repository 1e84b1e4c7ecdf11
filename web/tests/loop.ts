// Once round the loop, for its test and for its pictures.

import { button, finish, handTo, store } from "./arms/arms.ts";
import { Studio } from "./evolve/studio.ts";
import { expect } from "./workshop.ts";
import { App } from "./world/app.ts";

/** `see` is called at each moment that is worth a picture, with the page that shows it. */
export async function goRound(page, settings, see = async (_moment, _page) => {}) {
  await store(page.context(), { version: 1, ...settings });
  const app = new App(page);
  await app.forge("2026");
  await app.press("Understood");
  const before = await app.world();
  const [first, next] = before.missoes;

  const fight = async (quest, moment, bot) => {
    const [arena] = await Promise.all([page.waitForEvent("popup"), app.press("Fight it")]);
    await arena.waitForURL(/#quest=/, { waitUntil: "commit" });
    await arena.goto(arena.url().replace("#", "?probe&seed=7#"));
    await expect(arena.getByRole("region", { name: "Quest" })).toContainText(quest.titulo);
    await button(arena, "Let's play").click();
    await expect(arena.getByRole("timer")).toHaveText("3:00");
    await expect(arena.getByRole("region", { name: "Quest" })).toContainText(quest.objetivo);
    await handTo(arena, bot);
    await see(moment, arena);
    const summary = await finish(arena, bot);
    await Promise.all([arena.waitForEvent("close"), button(arena, "Back to the world").click()]);
    await expect(page.getByRole("heading", { name: "Won in the arena" })).toBeVisible();
    return summary;
  };
  const accept = async () => {
    await app
      .button(/^This happened/)
      .first()
      .click();
    await expect(page.getByRole("region", { name: "What changed" })).toContainText("In the arena");
  };

  await app.open("Quests", first.titulo);
  await see("quest", page);
  const plain = await fight(first, "fight", "skilled");
  await accept();
  await expect(page.getByRole("region", { name: "What changed" })).toContainText(
    "prosperity 53 → 65",
  );
  await see("change", page);
  const between = await app.world();

  const studio = new Studio(await page.context().newPage());
  await studio.page.goto("studio/");
  await studio.start("odd arms stamp", 2);
  await studio.version(2).click({ timeout: 400_000 });
  await expect(studio.button("Stop")).toBeHidden();
  await see("evolve", studio.page);
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    studio.follow("Play in ODD ARMS"),
  ]);
  const mechanic = await tab.getByRole("region", { name: "Mod" }).getByRole("term").textContent();
  await Promise.all([tab.close(), studio.page.close()]);

  await app.open("Quests", next.titulo);
  // Only the planning bot can learn a twist.
  const modded = await fight(next, "mod", "planner");
  await expect(page.getByText(`${mechanic}.`, { exact: true })).toBeVisible();
  await accept();
  return { before, between, after: await app.world(), mechanic, plain, modded };
}
