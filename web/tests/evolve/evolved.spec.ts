// The page and the card of a version with a twist, exported from a lineage and opened from disk.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { openGame } from "./player.ts";
import { expect, read, test, twisted } from "./studio.ts";

test.use({ viewport: { width: 320, height: 480 }, hasTouch: true });

const HINT = /^Phase: Veils bar the way\./;
let exported = 0;

/** Imports a lineage, has `command` write its version 2 to a page, and gives the page's path. */
function pageOf(workshop, lineage = twisted(), command = "export") {
  const name = `twisted-${exported++}`;
  writeFileSync(join(workshop.folder, `${name}.json`), lineage);
  workshop.run("evolve", "import", `${name}.json`, "--store", name);
  workshop.run("evolve", command, "mothlight-1-v2", "--out", `${name}.html`, "--store", name);
  return join(workshop.folder, `${name}.html`);
}

test("an evolved game teaches its twist, is played from disk to its end, and keeps its best", async ({
  page,
  workshop,
}) => {
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  const { frames, tap, score } = await openGame(page, pageOf(workshop));
  await expect(page.getByRole("listitem").first()).toContainText("Veils bar the way.");
  await expect(page.getByText("Phase: X.")).toBeVisible();
  await page.keyboard.press("Space");

  // The press that wakes the game spends nothing.
  const power = page.getByRole("button", { name: "Phase" });
  await tap("Phase");
  await frames(1, 20);
  await expect(power).toHaveAttribute("data-ready", "true");
  await tap("Phase");
  await frames(1, 20);
  await expect(power).toHaveAttribute("data-ready", "false");

  for (const size of [{ width: 720, height: 320 }, page.viewportSize()]) {
    await page.setViewportSize(size);
    await expect(page.locator("#tip")).toHaveText(HINT);
    const [hint, game] = [
      await page.locator("#tip span").boundingBox(),
      await page.locator("#view").boundingBox(),
    ];
    expect(hint.y >= 0 && hint.x + hint.width <= size.width).toBe(true);
    expect(hint.y + hint.height <= game.y || hint.x >= game.x + game.width).toBe(true);
  }

  await page.keyboard.press("p");
  await frames(14, 93);
  await page.getByRole("button", { name: "Resume" }).dispatchEvent("click");
  await expect(page.getByLabel("Lives: 3")).toBeVisible();
  for (let life = 0; life < 3; life++) {
    await page.mouse.click(160, 300);
    await frames(45, 100);
  }
  await expect(score).toHaveText("1");
  await expect(page.getByRole("heading", { name: "New best!" })).toBeVisible();
  await page.reload();
  await expect(page.getByText("Best: 1")).toBeVisible();
  expect(asked.filter((url) => !url.startsWith("file:"))).toEqual([]);
});

test("a bot shows the new mechanic with the hints off, and the run is left as it was", async ({
  page,
  workshop,
}) => {
  const { wait, score } = await openGame(page, pageOf(workshop), "watch=phase&hints=off");
  const play = page.getByRole("button", { name: "Play" });
  await wait(2.5);
  await expect(score).toHaveText("2");
  await expect(page.getByText("Veils bar the way").filter({ visible: true })).toHaveCount(0);
  await page.keyboard.press("Space");
  await wait(0.1);
  await expect(play).toBeVisible();
  await expect(score).toHaveText("1");
  await expect(page.getByText("Veils bar the way").filter({ visible: true })).toHaveCount(0);
});

test("a puzzle offers its twist's level first, where a thing is tapped, and shows no losing solution", async ({
  page,
  workshop,
}) => {
  const twist = `kind cork is ally
    level "Corked"
    place cork at 200 300
    solution "20"
    mechanic phase
    on poke cork do remove cork, add 7 to score
    end`;
  const source = read("content/games/glass.rules").replace(/end\s*$/, twist);
  const { wait, at, tap, score } = await openGame(page, pageOf(workshop, twisted(source)));
  await tap("Play level");
  await page.touchscreen.tap(...at(200, 300));
  await wait(0.1);
  await expect(score).toHaveText("7");
  await page.keyboard.press("p");
  await expect(page.getByRole("button", { name: "Resume" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Show me how" })).toBeHidden();
  await tap("Level 1:");
  await page.keyboard.press("p");
  await expect(page.getByRole("button", { name: "Show me how" })).toBeVisible();
});

test("a card has the rule, the numbers, the proof and stills, on one page in each language", async ({
  page,
  workshop,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(String(pathToFileURL(pageOf(workshop, twisted(), "card"))));
  const pagesOn = async (format: string) =>
    /\/Count (\d+)/.exec((await page.pdf({ format })).toString("latin1"))[1];
  for (const text of [
    "when the second button goes down:",
    "How long ghostly lasts",
    "✓ Choosing matters",
  ]) {
    await expect(page.getByText(text)).toBeVisible();
  }
  const stills = await page.locator("img").evaluateAll((all) => all.map((it) => it.src));
  expect(new Set(stills).size).toBe(5);
  expect(await pagesOn("A4")).toBe("1");
  await page.getByRole("button", { name: "Português" }).click();
  await expect(page.getByText("✓ Escolher importa")).toBeVisible();
  expect(await pagesOn("Letter")).toBe("1");
});
