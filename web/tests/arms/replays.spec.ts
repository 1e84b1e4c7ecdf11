// Reasons to play again: replays, the daily seed, challenges and endless play.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { battle, button, expect, finish, pass, test, visit, walkUntil } from "./arms.ts";
import { modLink } from "./links.ts";

const MOD = "mechanic fuse\non dash do blast 90 within 6 of hero";

function open(page, text, encoding = "utf8") {
  const file = { name: "run.json", mimeType: "", buffer: Buffer.from(text, encoding) };
  return page.getByLabel("Open a replay").setInputFiles(file);
}

for (const [name, link] of Object.entries({ "no mod": "", "a mod": modLink(MOD) })) {
  test(`a battle played here with ${name} verifies on the command line`, async ({
    page,
    workshop,
  }) => {
    await battle(page, `seed=5${link}`);
    await walkUntil(page, "status.cards.length > 0");
    for (const key of ["Digit1", "Space"]) await page.keyboard.press(key);
    await walkUntil(page, "status.tick > 900");
    const { summary } = await pass(page, 183, 4);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Save replay").click(),
    ]);
    await download.saveAs(join(workshop.folder, "played.json"));
    const native = JSON.parse(workshop.run("arms", "replay", "played.json", "--json"));
    expect(native).toMatchObject({ ...summary, seed: 5, damage: {} });
    expect(native.mechanics?.map((it) => it.fired) ?? []).toEqual(link ? [1] : []);
    await expect(page.getByText("Fired once")).toHaveCount(link ? 1 : 0);
  });
}

test("a replay from the command line is verified and watched, and a bad one is refused", async ({
  page,
  workshop,
}) => {
  const flags = [
    "--seed",
    "3",
    "--hero",
    "frog",
    "--bot",
    "idle",
    "--record",
    "idle.json",
    "--json",
  ];
  const native = JSON.parse(workshop.run("arms", "sim", ...flags));
  const text = readFileSync(join(workshop.folder, "idle.json"), "utf8");
  await visit(page);
  await open(page, text.replace('"lost"', '"won"'));
  await expect(page.getByRole("alert")).toContainText(/run.json.*changed after it was recorded/);
  await expect(page.getByRole("radio", { name: "Astro Cat" })).toBeChecked();
  await open(page, `\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  await expect(page.getByText("Verified · rules 1")).toBeVisible();
  await page.getByLabel("Position").fill("5");
  await button(page, "Speed: 1×").click();
  expect((await pass(page, 1)).tick).toBe(5 * 60 + 120);
  expect((await pass(page, 100, 4)).summary.digest).toBe(native.digest);
  await button(page, "Close the replay").click();
  await expect(page.getByRole("radio", { name: "Astro Cat" })).toBeChecked();
  expect(await page.evaluate("JSON.parse(localStorage['oddforge.arms']).bests.defeated")).toBe(0);
});

test("the daily battle is the command line's for that UTC date, and has no mod", async ({
  page,
  workshop,
}) => {
  await page.clock.setFixedTime("2027-03-04T23:59:00Z");
  await visit(page, modLink(MOD));
  await button(page, "Daily battle").click();
  await expect(page.getByRole("region", { name: "Daily battle" })).toContainText("2027-03-04");
  await button(page, "Let's play").click();
  await expect(page.getByRole("timer")).toBeVisible();
  const native = workshop.run("arms", "sim", "--daily", "2027-03-04", "--bot", "idle", "--json");
  expect((await finish(page, "idle")).digest).toBe(JSON.parse(native).digest);
  await expect(page.getByText("Best today!")).toHaveCount(3);
});

test("a challenge starts with the public address, and gives a friend the same battle", async ({
  page,
  workshop,
}) => {
  const own = await workshop.serve("--public-url", "https://example.org/games");
  await page.goto(`${own}arms/?probe&hero=snail${modLink(MOD)}`);
  await button(page, "Let's play").click();
  await expect(page.getByRole("timer")).toBeVisible();
  const { digest, defeated } = await finish(page, "idle");
  await button(page, "Challenge a friend").click();
  const link = new URL(await page.getByLabel("Challenge link").inputValue());
  expect(link.origin + link.pathname).toBe("https://example.org/games/arms/");

  // Another port is another origin, with nothing stored.
  await battle(page, link.search.slice(1) + link.hash);
  await expect(page.getByText(`Beat ${defeated}`)).toBeVisible();
  expect((await finish(page, "idle")).digest).toBe(digest);
  await expect(page.getByText("A dead heat.")).toBeVisible();
});

test("a win can go on to 1,000 enemies, and keeps the plain bests", async ({ page, workshop }) => {
  await battle(page, "seed=2");
  const won = await finish(page, "skilled");
  await button(page, /^Keep going/).click();
  await expect(page.getByRole("timer", { name: "ENDLESS" })).toHaveText("3:00");
  const most = await page.evaluate(() => {
    for (let most = 0; ; ) {
      const { enemies, summary } = probe.pass(0.25, 4);
      most = Math.max(most, enemies);
      if (summary) return most;
    }
  });
  expect(most).toBe(1000);
  const { summary } = await pass(page, 3, 4);
  const native = JSON.parse(workshop.run("arms", "sim", "--seed", "2", "--endless", "--json"));
  expect(summary).toMatchObject({ endless: true, digest: native.digest });
  await expect(page.getByText(/You won, then lasted/)).toBeVisible();
  const { bests, books } = await page.evaluate("JSON.parse(localStorage['oddforge.arms'])");
  expect([bests.defeated, books.endless.defeated]).toEqual([won.defeated, summary.defeated]);
});
