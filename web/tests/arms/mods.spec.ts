// A mod in the 3D game: from the shelf, a file or a link.

import { expect, test } from "../workshop.ts";
import { battle, button, handTo, modLink, pack, pass, visit } from "./arms.ts";

const MARKUP = "<img src=x onerror=alert(1)><b>";

test("a mod is told on Ready, shown as it acts, and kept until it is removed", async ({ page }) => {
  const card = page.getByRole("region", { name: "Mod", exact: true });
  const give = async (text, encoding = "utf8", name = "my_fuse.rules") => {
    await button(page, /^Mod/).click();
    const file = { name, mimeType: "", buffer: Buffer.from(text, encoding) };
    await page.getByLabel("Open a .rules file").setInputFiles(file);
  };
  await visit(page);
  await button(page, "Mods").click();
  await expect(page.getByRole("dialog").getByRole("button", { name: /^Use / })).toHaveCount(4);
  await button(page, "Use Demolition").click();
  await expect(card.getByRole("term")).toHaveText(["Powder trail", "Shockwave", "Live wire"]);

  await give("rules 1 for arena\nmechanic fuse\non dahs do shield for 1\nend");
  await expect(page.getByRole("alert")).toContainText(/my_fuse.rules.*line 3.*dahs/);
  await expect(card).toContainText("Demolition");
  const rule = "on dash do blast 9 within 6 of hero, boost speed by 1.5 for 2";
  await give(`rules 1 for arena\nmechanic fuse\n${rule}\nend`, "utf8", "v2.rules");
  await expect(card.getByRole("heading")).toHaveText("Fuse");
  await give(`\ufeffRULES 1 for arena\r\nmechanic fuse\r\n${rule}\r\nend\r\n`, "utf16le");
  await expect(card.getByRole("heading")).toHaveText("My fuse");

  await battle(page);
  // The camera has come down by then.
  await pass(page, 2);
  await page.keyboard.press("Space");
  await pass(page, 0.2);
  const gauges = page.getByRole("list", { name: "Mod" });
  await expect(gauges).toContainText(/Fuse ×1.*Speed ×1.5/);
  await expect(page.locator(".names")).toHaveText("Fuse");

  await visit(page, "seed=1");
  await button(page, "Remove mod").click();
  await expect(card).toBeHidden();
});

test("a link's mod and quest put no markup on the page, and a broken link changes nothing", async ({
  page,
}) => {
  const quest = { world: MARKUP, id: "q", name: MARKUP, stakes: MARKUP, level: 1 };
  const rules = `game "${MARKUP}"\nmechanic m\nhint "${MARKUP}"\non tick do shield for 1`;
  const link = `${modLink(rules)}&quest=${pack(JSON.stringify(quest))}`;
  await visit(page, link);
  await expect(page.getByText(MARKUP)).toHaveCount(5);
  await button(page, "Let's play").click();
  await expect(page.getByRole("timer")).toBeVisible();
  await pass(page, 0.5);
  await expect(page.getByText(MARKUP)).toHaveCount(3);
  await expect(page.locator("img[src=x]")).toHaveCount(0);

  for (const [bad, reason] of [
    [modLink(rules).slice(0, -9), "cut short"],
    [modLink("mechanic m\non tick do <script>"), "line 3"],
    [`#mod=${pack(" ".repeat(3e6))}`, "more than 2 MB"],
  ]) {
    await page.evaluate((hash) => location.assign(hash), bad);
    await expect(page.getByRole("alert")).toContainText(reason);
  }
  expect(await page.evaluate("JSON.parse(localStorage['oddforge.arms']).mod.source")).toBe("");
});

test("a mod that asks for endless work has its rules cut short, and the battle goes on", async ({
  page,
}) => {
  const flood = "on tick do spawn bear at hero, shield for 1, each hazard: push hazard by 0.01";
  const chain = "on kill hazard do spawn chomper at hazard, blast 999 within 16 of hero";
  await battle(page, `seed=1${modLink(`mechanic m\n${`${flood}\n${chain}\n`.repeat(60)}`)}`);
  await handTo(page, "skilled");
  const { tick, modded, enemies } = await pass(page, 5, 4);
  expect(tick).toBe(300);
  expect(modded.overruns).toBeGreaterThan(0);
  expect(enemies).toBeLessThanOrEqual(180);
  // With no time to spare, a frame lets its ticks go and does not pile them up.
  await page.evaluate("probe.game.patience = -1; probe.pass(1, 4); probe.game.patience = Infinity");
  expect((await pass(page, 1 / 60)).tick).toBe(301);
});
