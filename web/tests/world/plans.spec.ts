// Plans: opening, changing, revealing, exporting and printing them.

import { accessibilityFaults } from "./accessibility.ts";
import { expect, test } from "./app.ts";

test("a lair's plan is kept, changed, shown to players, exported and printed", async ({
  app,
  page,
  workshop,
}) => {
  await app.forge("2026");
  const [lair] = (await app.world()).lugares;
  await app.open("Places", lair.nome);
  await app.press("Rooms");
  const room = (number: number) => page.getByRole("region", { name: new RegExp(`^${number}\\. `) });
  await page.locator('[data-room="2"]').dispatchEvent("click");
  await expect(room(2)).toHaveClass("chosen");
  await expect.poll(async () => (await app.world()).plantas?.length).toBe(1);
  expect(await accessibilityFaults(page)).toEqual([]);

  // The page and the command line draw the same plan.
  workshop.run("world", "--seed", "2026", "--lang", "en", "--out", "plans.json");
  workshop.run("world", "rooms", "plans.json", lair.id, "--keep");
  const native = JSON.parse(workshop.run("world", "rooms", "plans.json", lair.id, "--json"));
  const [kept] = (await app.world()).plantas;
  expect(kept.salas.map(({ leitura }) => leitura)).toEqual(native.rooms.map(({ aloud }) => aloud));

  const third = await room(3).getAttribute("aria-label");
  await app.press("Reroll room 3");
  await expect(room(3)).not.toHaveAttribute("aria-label", third);
  await app.press("Edit room 2");
  await app.fill({ Name: "<b>Pantry</b>", "Add a note": "The jam is poisoned." });
  await expect(room(2)).toContainText("The jam is poisoned.");
  await app.press("Reveal room 2");
  await expect(app.button("Reveal room 2")).toHaveAttribute("aria-pressed", "true");

  await page.emulateMedia({ media: "print" });
  const pages = (await page.pdf({ format: "A4" })).toString("latin1").match(/\/Type\s*\/Page\b/g);
  expect([1, 2]).toContain(pages.length);
  await page.emulateMedia({ media: "screen" });

  await app.showPlayers();
  await expect(page.locator(".plan-key h2")).toHaveText([/1 <b>Pantry<\/b>/]);
  await expect(page.locator(".plan-key li, [data-room]")).toHaveCount(0);
  await app.press("Export");
  const file = JSON.parse((await app.download("Universal VTT")).text);
  const { map_size, pixels_per_grid } = file.resolution;
  expect(Buffer.from(file.image, "base64").readUInt32BE(16)).toBe(map_size.x * pixels_per_grid);
  expect(file.line_of_sight.length).toBeGreaterThan(0);
});
