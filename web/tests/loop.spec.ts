// Forge a world, fight its quests, evolve the rules.

import { inflateSync } from "node:zlib";
import { button, expect, store, test } from "./arms/arms.ts";
import { goRound } from "./loop.ts";
import { App } from "./world/app.ts";

test.use({
  viewport: { width: 1280, height: 860 },
  contextOptions: { reducedMotion: "reduce" },
  baseURL: async ({ workshop }, use) =>
    use(await workshop.serve("--static-only", "--store", "loop")),
});

// WorldForge's forge screen is slow to paint, and its own tests cover it.
test.beforeEach(({ context }) =>
  context.addInitScript(() => {
    if (location.protocol === "http:")
      localStorage["worldforge.settings"] ??= '{"forgeScreen":false}';
  }),
);

test("a quest is fought, the world changes, the arena evolves, and the next is fought with the mod", async ({
  page,
}) => {
  test.setTimeout(600_000);
  const trip = await goRound(page, { settings: { quality: "low" } });

  const states = (world) => world.missoes.slice(0, 2).map(({ estado }) => estado === "concluída");
  expect([trip.before, trip.between, trip.after].map(states)).toEqual([
    [false, false],
    [true, false],
    [true, true],
  ]);
  expect([trip.between.reinos, trip.between.cidades]).not.toEqual([
    trip.before.reinos,
    trip.before.cidades,
  ]);
  const battles = trip.after.eventos.flatMap(({ batalha_arena }) => batalha_arena ?? []);
  const [plain, modded] = battles.map(({ replay }) =>
    JSON.parse(inflateSync(Buffer.from(replay, "base64url"))),
  );
  expect([plain.result.digest, modded.result.digest]).toEqual([
    trip.plain.digest,
    trip.modded.digest,
  ]);
  expect(plain.setup.mod).toBeUndefined();
  // Sending a quest may reveal something, which is a change of its own.
  const undo = page.getByRole("button", { name: /^Undo/ });
  await expect(async () => {
    if (await undo.isEnabled()) await undo.click({ timeout: 2000 });
    expect(await undo.isDisabled()).toBe(true);
  }).toPass({ timeout: 30_000 });
  expect(await new App(page).world()).toEqual(trip.before);
  expect(modded.setup.mod).toContain(
    `mechanic ${trip.mechanic.toLowerCase().replaceAll(" ", "_")}`,
  );
});

test("a quest can be left, from its own tab or from this one where tabs are blocked", async ({
  page,
}) => {
  await store(page.context(), { version: 1, settings: { quality: "low" } });
  const app = new App(page);
  await app.forge("2026");
  const before = await app.world();
  const { titulo } = before.missoes[0];

  await app.open("Quests", titulo);
  const [arena] = await Promise.all([page.waitForEvent("popup"), app.press("Fight it")]);
  await Promise.all([arena.waitForEvent("close"), button(arena, "Leave the quest").click()]);

  await page.evaluate("window.open = () => null");
  await app.press("Fight it");
  await expect(page).toHaveURL(/arms\/#quest=/);
  await expect(page.getByRole("region", { name: "Quest" })).toContainText(titulo);
  await button(page, "Leave the quest").click();
  await expect(page).toHaveTitle(`${before.metadata.nome} · WorldForge`);
  expect(await app.world()).toEqual(before);
});
