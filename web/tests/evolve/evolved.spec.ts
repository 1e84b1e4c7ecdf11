// The page of an evolved version, exported from an example lineage and played from disk.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openGame } from "./player.ts";
import { expect, read, test } from "./studio.ts";

test.use({ viewport: { width: 240, height: 400 } });

/** Exports version 2 of an example, and gives its page's path and the mechanic that it added. */
function exportExample(workshop, name: string) {
  const file = read(`content/examples/${name}.json`);
  const { id, mechanics } = JSON.parse(file).lineage.notebook.versions[1];
  const store = ["--store", `example-${name}`];
  writeFileSync(join(workshop.folder, `${name}.json`), file);
  workshop.run("evolve", "import", `${name}.json`, ...store);
  workshop.run("evolve", "export", id, "--out", `${name}.html`, ...store);
  return { path: join(workshop.folder, `${name}.html`), added: mechanics.at(-1) };
}

test("an evolved game is played from disk to its end, and keeps its best", async ({
  page,
  workshop,
}) => {
  const { path, added } = exportExample(workshop, "flyer");
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  const { frames, score } = await openGame(page, path);
  await expect(page.getByRole("listitem").first()).toContainText(added.hint);
  await page.keyboard.press("Space");
  // A flap every 0.56 s holds the moth level with the first gate.
  for (let flap = 0; flap < 4; flap++) {
    await page.keyboard.press("Space");
    await frames(6, 93);
  }
  await expect(score).not.toHaveText("0");

  await page.keyboard.press("p");
  await frames(14, 93);
  await page.getByRole("button", { name: "Resume" }).dispatchEvent("click");
  await expect(page.getByLabel("Lives: 3")).toBeVisible();
  for (let life = 0; life < 3; life++) {
    await page.mouse.click(120, 300);
    await frames(20, 93);
  }
  await expect(page.getByRole("heading", { name: "New best!" })).toBeVisible();
  await page.reload();
  await expect(page.getByText(/Best: [1-9]/)).toBeVisible();
  expect(asked.filter((url) => !url.startsWith("file:"))).toEqual([]);
});

test("a bot shows the new mechanic, and the run is left as it was", async ({ page, workshop }) => {
  const { path, added } = exportExample(workshop, "defence");
  const { wait, score } = await openGame(page, path, `watch=${added.name}`);
  const play = page.getByRole("button", { name: "Play" });
  await expect(page.getByRole("status").filter({ hasText: added.title })).toHaveText(
    `${added.title}: ${added.hint}`,
  );
  await page.keyboard.press("Space");
  await expect(play).toBeVisible();

  await page.getByRole("button", { name: "Watch a bot do it" }).dispatchEvent("click");
  const scores = new Set();
  for (let step = 0; step < 18; step++) {
    await wait(0.5);
    // While the card is shown, the score is that of the player's own run.
    if (await play.isHidden()) scores.add(await score.textContent());
  }
  expect(scores.size).toBeGreaterThan(1);
  await expect(play).toBeVisible();
  await expect(score).toHaveText("0");
});
