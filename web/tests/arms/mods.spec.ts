// A mod in the 3D game: from the shipped list, a file or a link.

import { battle, button, expect, pass, test, visit } from "./arms.ts";
import { modLink, pack } from "./links.ts";

const MARKUP = "<img src=x onerror=alert(1)><b>";

test("a mod is told on Ready, shown as it acts, and kept until it is removed", async ({ page }) => {
  const card = page.getByRole("region", { name: "Mod", exact: true });
  const give = async (text) => {
    await button(page, /^Mod/).click();
    const file = { name: "my_fuse.rules", mimeType: "", buffer: Buffer.from(text) };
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
  await give(`rules 1 for arena\nmechanic fuse\n${rule}\nend`);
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

  await page.evaluate(() => history.replaceState(null, "", "?shooter=<b>pizza"));
  await page.evaluate((hash) => location.assign(hash), modLink(rules));
  await expect(page.getByRole("alert")).toContainText("shooter=<b>pizza");
  expect(await page.evaluate("JSON.parse(localStorage['oddforge.arms']).mod.source")).toBe("");
});
