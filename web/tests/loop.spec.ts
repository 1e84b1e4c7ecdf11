// Forge a world, fight its quests, evolve the rules.

import { inflateSync } from "node:zlib";
import { goRound } from "./loop.ts";
import { expect, test } from "./workshop.ts";
import { App } from "./world/app.ts";

test.use({
  viewport: { width: 1280, height: 860 },
  baseURL: async ({ workshop }, use) =>
    use(await workshop.serve("--static-only", "--store", "loop")),
});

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
  for (const _ of battles) await page.getByRole("button", { name: /^Undo/ }).click();
  expect(await new App(page).world()).toEqual(trip.before);
  expect(modded.setup.mod).toContain(
    `mechanic ${trip.mechanic.toLowerCase().replaceAll(" ", "_")}`,
  );
});
