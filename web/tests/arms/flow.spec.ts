// From the first screen to each ending, and round again.

import { battle, button, expect, finish, pass, store, test, visit, walkUntil } from "./arms.ts";

const TRIPO = "https://studio.tripo3d.ai/";

async function expectImportOffer(page) {
  const link = page.getByRole("link", { name: "Create my hero / weapon in Tripo" });
  await expect(link).toHaveAttribute("href", TRIPO);
  await expect(link).toHaveAttribute("target", "_blank");
  await expect(page.getByLabel("Import GLB")).toBeAttached();
}

test("each step shows its own category, and the loadout is remembered", async ({ page }) => {
  await page.goto("./");
  await expect(page.getByRole("link", { name: /ODD ARMS/ })).toHaveAttribute("href", "arms/");
  await visit(page);
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("LET'S MAKE SOME TROUBLE.");
  const credit = page.getByRole("link", { name: /Deniffer/ });
  await expect(credit).toHaveAttribute("href", "https://x.com/lumina__team");
  await expect(page.getByRole("radio")).toHaveCount(10);
  await expect(page.getByRole("radio", { name: "Astro Cat" })).toBeChecked();
  await page.getByRole("radio", { name: "Frog Fighter" }).check();
  await expect(page.getByRole("definition").nth(2)).toHaveText("130");

  await button(page, "Next: Loadout").click();
  await expect(page.getByRole("group", { name: "Returning" }).getByRole("radio")).toHaveCount(5);
  await expect(page.getByRole("group", { name: "Shooter" }).getByRole("radio")).toHaveCount(4);
  await expect(page.getByRole("radio")).toHaveCount(9);
  await expect(page.getByRole("radio", { name: "Banana Blades" })).toBeChecked();
  await expect(page.getByRole("radio", { name: "Angry Toaster" })).toBeChecked();
  await page.getByRole("radio", { name: "Raging Teapot" }).check();
  await expectImportOffer(page);

  await button(page, "Next: Ready").click();
  await expectImportOffer(page);
  await page.getByText("Meet the three orbit weapons").click();
  await expect(page.getByRole("term").filter({ hasText: "Weakness" })).toHaveCount(3);
  await page.getByLabel("Turntable").hover();
  await page.mouse.down();
  await page.mouse.move(900, 300);
  await page.mouse.up();
  expect(await page.evaluate("probe.game.view.turntable.angle")).toBeGreaterThan(1);

  await visit(page);
  await expect(page.getByRole("radio", { name: "Frog Fighter" })).toBeChecked();
  await button(page, "Next: Loadout").click();
  await expect(page.getByRole("radio", { name: "Raging Teapot" })).toBeChecked();
});

test("a link opens Ready with its loadout", async ({ page }) => {
  await visit(page, "hero=Frog&returning=pizza&shooter=duck&seed=7");
  await expect(button(page, "Let's play")).toBeVisible();
  for (const name of ["Frog Fighter", "Pizza Cutter", "Duck Rocket"]) {
    await expect(page.getByRole("heading", { name })).toBeVisible();
  }
});

test("a win and a loss end with their lines, and match the native build", async ({
  page,
  workshop,
}) => {
  const seed = "18446744073709551615";
  const native = (bot) =>
    JSON.parse(workshop.run("arms", "sim", "--seed", seed, "--bot", bot, "--json"));
  const figure = (name) => page.getByRole("term").filter({ hasText: name }).locator("+ dd");
  await battle(page, `seed=${seed}`);

  const won = await finish(page, "skilled");
  expect(won).toMatchObject({ outcome: "won", digest: native("skilled").digest });
  await page.evaluate("probe.draw()");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(
    "Beautifully weird. You made it.",
  );
  await expect(figure("Enemies defeated")).toHaveText(won.defeated.toLocaleString("en"));
  await expect(figure("Best streak")).toHaveText(won.best_streak.toLocaleString("en"));
  await expect(figure("Time survived")).toHaveText("3:00");
  await expect(figure("Angry Toaster")).toHaveText(
    Math.round(won.damage.shooter).toLocaleString("en"),
  );
  await expect(page.getByText("New best!")).toHaveCount(3);
  await expectImportOffer(page);

  await button(page, "Run it back").click();
  await expect(page.getByRole("timer")).toHaveText("3:00");
  await expect(page.getByRole("progressbar", { name: "Health" })).toHaveAttribute(
    "aria-valuenow",
    "100",
  );
  expect(await finish(page, "idle")).toMatchObject({
    outcome: "lost",
    digest: native("idle").digest,
  });
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("That was a glorious mess.");
  await expect(page.getByText("Best: 3:00")).toBeVisible();

  await button(page, "Change loadout").click();
  await expect(page.getByRole("radio", { name: "Astro Cat" })).toBeChecked();
});

test("the game runs on its own clock, by keyboard alone", async ({ page }) => {
  await page.setViewportSize({ width: 480, height: 320 });
  await store(page, { version: 1, settings: { quality: "low", set: "simple" } });
  await page.goto("arms/");
  await expect(page.getByRole("radio", { name: "Astro Cat" })).toBeFocused();
  await page.keyboard.press("ArrowRight");
  for (const next of ["Next: Ready", "Let's play"]) {
    await page.keyboard.press("Enter");
    await expect(button(page, next)).toBeVisible();
  }
  await page.keyboard.press("Enter");
  const health = page.getByRole("progressbar", { name: "Health" });
  await expect(health).toHaveAttribute("aria-valuemax", "130");
  await expect(page.getByRole("timer")).toHaveText(/2:5\d/);
  await page.keyboard.press("Escape");
  await expect(button(page, "Resume")).toBeFocused();
});

test("Esc, a lost focus and the settings pause the battle, and it resumes where it was", async ({
  page,
}) => {
  await battle(page);
  const { tick } = await pass(page, 1);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog", { name: "Paused" })).toBeVisible();
  await expectImportOffer(page);
  expect((await pass(page, 5)).tick).toBe(tick);
  await page.keyboard.press("Escape");
  expect((await pass(page, 1)).tick).toBe(tick + 60);

  await page.evaluate(() => dispatchEvent(new Event("blur")));
  expect((await pass(page, 5)).tick).toBe(tick + 60);
  await button(page, "Resume").click();
  expect((await pass(page, 1)).tick).toBe(tick + 120);

  await button(page, "Settings").click();
  await page.getByLabel("Camera shake").uncheck();
  await page.keyboard.press("Escape");
  expect(await page.evaluate("JSON.parse(localStorage['oddforge.arms']).settings.shake")).toBe(
    false,
  );
  await button(page, "Resume").click();
  expect((await pass(page, 1)).tick).toBe(tick + 180);
});

test("cards are taken by key or by click while the battle goes on", async ({ page }) => {
  await battle(page);
  const { tick } = await walkUntil(page, "status.cards.length > 0");
  const cards = page.getByRole("region", { name: /Level up/ }).getByRole("button");
  await expect(cards).toHaveText([/Sardine Chainsaw/, /Cactus Club/, /Plunger Patrol/]);
  expect((await pass(page, 0.5)).tick).toBe(tick + 30);
  await page.keyboard.press("Digit2");
  expect((await pass(page, 0.05)).arms[0]).toEqual(["cactus", 1]);
  await expect(page.getByRole("list", { name: "Weapons" })).toContainText("Cactus Club");

  await walkUntil(page, "status.cards.length > 0");
  await cards.first().click();
  const levels = (await pass(page, 0.05)).arms.map(([, level]) => level);
  expect(levels.sort()).toEqual([1, 1, 2]);
});

test("the first run teaches each move when it matters, once", async ({ page }) => {
  await battle(page);
  await pass(page, 0.1);
  await expect(page.getByText("Move with WASD.")).toBeVisible();
  await walkUntil(page, "status.defeated > 0 && probe.game.tutorial.lesson.value === 'crystals'");
  await expect(page.getByText("Grab the blue crystals")).toBeVisible();
  await walkUntil(page, "status.level > 1 && probe.game.tutorial.lesson.value === 'dash'");
  await expect(page.getByText("Press Space to dash")).toBeVisible();
  await page.keyboard.press("Space");
  await walkUntil(page, "status.nova === 1");
  await expect(page.getByText("Q NOVA READY!")).toBeVisible();
  await expect(page.getByText("Nova is charged!")).toBeVisible();
  await page.keyboard.press("KeyQ");
  expect((await pass(page, 0.05)).nova).toBeLessThan(0.2);

  await battle(page);
  await walkUntil(page, "status.nova === 1");
  expect(await page.evaluate("probe.game.tutorial.lesson.value")).toBeUndefined();
});

test("the HUD's text changes only when a value does", async ({ page }) => {
  await battle(page);
  await pass(page, 0.05);
  const changes = await page.evaluate(async () => {
    const seen = [];
    const watcher = new MutationObserver((records) => seen.push(...records));
    const all = { subtree: true, childList: true, characterData: true, attributes: true };
    watcher.observe(document.querySelector("#screens"), all);
    // Nothing is in reach this early, so only the countdown has anything new to say.
    for (let frame = 0; frame < 60; frame++) {
      const { defeated } = probe.pass(1 / 60);
      if (defeated > 0) break;
      await new Promise((done) => setTimeout(done));
    }
    return seen.map(({ target }) => target.textContent);
  });
  expect(changes.filter((text) => text !== "2:59")).toEqual([]);
  expect(changes.length).toBeLessThanOrEqual(1);
});
