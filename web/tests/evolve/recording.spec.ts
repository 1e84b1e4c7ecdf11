// Recording a run of a free-form version. The game is model-written.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, freeForm, test } from "./studio.ts";

/** Its points depend on the very frame of each input, and on luck. Only a password reaches line 9. */
const GAME = `<!doctype html><body style="margin:0;height:100vh"><p>Score: 0</p><p>Ready</p><script>
let [score, typed, frame] = [0, "", 0];
const [readout, last] = document.querySelectorAll("p");
function gain(name) {
  score += frame + Math.floor(Math.random() * 9);
  [readout.textContent, last.textContent] = ["Score: " + score, name];
}
onkeydown = (event) => { gain(event.code); typed += event.key; };
onkeyup = () => { if (btoa(typed) === "bW90aA==") openVault(); };
onpointerdown = (event) => { score += event.clientX; gain("Clicked"); };
(function loop() { frame++; requestAnimationFrame(loop); })();
</script>`;

test.use({ throttlesGames: false, expectedErrors: [/openVault/] });

test("a recorded run replays to the same score, finds what only it reaches, and is a --player", async ({
  page,
  studio,
  workshop,
}) => {
  await page.goto(`${await workshop.serve("--store", "recorded")}studio/`);
  await studio.upload("page.json", freeForm(GAME));
  await studio.press("Record a run");
  await expect(studio.button("Stop and keep")).toBeEnabled();
  await studio.game.getByText("Ready").click();
  await expect(studio.game.getByText("Clicked")).toBeVisible();
  await page.keyboard.type("moth");
  await page.keyboard.press("Space");
  await expect(studio.game.getByText("Space")).toBeVisible();
  const shown = await studio.game.getByText("Score").textContent();
  const timer = page.getByRole("timer");
  for (const _ of [1, 2]) await expect(timer).not.toHaveText(await timer.textContent());
  await studio.press("Stop and keep");

  const card = page.getByRole("region", { name: "Your run" });
  const score = Number(shown.replace(/\D/g, "")).toLocaleString("en");
  await expect(card).toContainText(`reached a score of ${score}.`);
  await expect(card).toContainText("Line 9: ReferenceError: openVault is not defined");

  await page.reload();
  const file = await studio.download("Download the run", workshop.folder);
  expect(readFileSync(file)).toEqual(
    readFileSync(join(workshop.folder, "recorded/page-1/v1.run.json")),
  );
  writeFileSync(join(workshop.folder, "vault.html"), GAME);
  const check = () => workshop.run("evolve", "check", "vault.html", "--quick", "--player", file);
  expect(check).toThrow("has 1 fault");
});
