// The toy bench, from an idea to a battle and on to a friend.

import { readFileSync } from "node:fs";
import { validateBytes } from "gltf-validator";
import { button, expect, finish, skipDrawing, test, visit } from "./arms.ts";
import { describeToy, heroDrawn, openBench, radio } from "./bench.ts";

const SHELF = "oddforge.arms.shelf";

function shelfOf(page) {
  return page.evaluate((key) => JSON.parse(localStorage.getItem(key))?.toys ?? [], SHELF);
}

async function download(page, name) {
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name }).click();
  const file = await saving;
  return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()) };
}

/** Checks the boxed toy's GLB with the Khronos validator, and gives its triangles. */
async function validatedTriangles(page) {
  const { issues, info } = await validateBytes((await download(page, /^GLB/)).buffer);
  expect(issues.numErrors).toBe(0);
  return info.totalTriangleCount;
}

test("a toy is made and played with, and a challenge shows it in another browser profile", async ({
  page,
  browser,
  baseURL,
  workshop,
}) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const benchFiles = () => fetched.filter((url) => /\/(bench|toy-engine|mesher)[-.]/.test(url));
  await visit(page);
  await page.evaluate("probe.game.seed = '1'; probe.preloaded");
  expect(benchFiles()).toEqual([]);

  await openBench(page);
  await describeToy(page, "a grumpy walrus chef from Xanadu");
  await expect(page.locator(".used mark")).toHaveText(["grumpy", "walrus", "chef"]);
  await expect(page.locator(".unknown mark")).toHaveText(["Xanadu"]);
  expect(benchFiles()).not.toEqual([]);
  await page.getByLabel("Name").fill("<b>Wally & co");
  await radio(page, "Plays like").check();
  await radio(page, "Frog Fighter").check();
  await button(page, "Box it").click();
  expect(await validatedTriangles(page)).toBeGreaterThan(15_000);
  await button(page, "Play with it").click();
  await button(page, "Let's play").click();
  await expect(page.locator(".health")).toContainText("<b>Wally & co130/130");
  const made = await heroDrawn(page);
  expect(made.joints).toEqual(expect.arrayContaining(["arm-left", "foot-right"]));
  const isFrog = await page.evaluate(() => {
    const { battlefield, models } = probe.game.view;
    return battlefield.hero.children[0].model === models.model("hero:frog");
  });
  expect(isFrog).toBe(false);

  // It changes the look and nothing else.
  const sim = ["arms", "sim", "--hero", "frog", "--seed", "1", "--bot", "idle", "--json"];
  expect((await finish(page, "idle")).digest).toBe(JSON.parse(workshop.run(...sim)).digest);
  await button(page, "Challenge a friend").click();
  const link = await page.getByLabel("Challenge link").inputValue();
  expect(link.length - baseURL.length).toBeLessThan(200);

  const profile = await browser.newContext({ baseURL, serviceWorkers: "block" });
  await profile.addInitScript(skipDrawing);
  const friend = await profile.newPage();
  await friend.goto(link.replace("?", "?probe&"));
  await expect(friend.getByRole("region", { name: "Challenge" })).toContainText("<b>Wally & co");
  await button(friend, "Let's play").click();
  await expect(friend.getByRole("timer")).toHaveText("3:00");
  expect(await heroDrawn(friend)).toEqual(made);
  expect(await shelfOf(friend)).toEqual([]);

  await button(friend, "Pause").click();
  await button(friend, "Sculpt3D ⇄ Simple3D").click();
  await expect(friend.getByRole("status")).toHaveText("Every model is now Simple3D.");
  const simple = await heroDrawn(friend);
  expect(simple.vertices).not.toBe(made.vertices);
  expect(simple.joints).toEqual(made.joints);
  await profile.close();
});

test("edits are undone, and leave as files and a link that replaces nothing", async ({ page }) => {
  await visit(page, "", { set: "simple" });
  await openBench(page);
  await describeToy(page, "owl detective");
  await radio(page, "Gear").check();
  await radio(page, "Hat").check();
  await radio(page, "Crown").check();
  await radio(page, "Shape").check();
  const head = page.getByRole("slider", { name: "Head size" });
  const usual = await head.inputValue();
  const { x, y, width, height } = await head.boundingBox();
  await page.mouse.move(x + width * 0.3, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 4 });
  await page.mouse.up();
  await expect(head).toHaveValue("20");
  // The whole drag is one step.
  await page.keyboard.press("Control+z");
  await expect(head).toHaveValue(usual);
  await button(page, "Redo").click();
  await radio(page, "Paint").check();
  await page.getByLabel("Mix a colour").fill("#123456");
  await button(page, "Surprise me").click();
  await button(page, "Undo").click();
  await page.getByLabel("Name").fill("Hoot");
  await button(page, "Box it").click();
  const recipe = await download(page, /^Recipe/);
  expect([recipe.name, JSON.parse(recipe.buffer)]).toMatchObject([
    "Hoot.toy.json",
    { parts: { hat: "crown", snout: "hook" }, sizes: { head: 20 }, colours: { skin: "#123456" } },
  ]);
  expect(await validatedTriangles(page)).toBeLessThan(8000);
  const { buffer: png } = await download(page, /^Picture/);
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1200, 1500]);
  const link = await page.getByLabel("Toy link").inputValue();

  await button(page, "Take it out and change it").click();
  await describeToy(page, "pink pirate octopus");
  await page.evaluate((hash) => location.assign(hash), new URL(link.replace("Hoot", "Twin")).hash);
  await expect(page.getByRole("heading", { name: "Twin" })).toBeVisible();
  await expect(page.getByRole("status")).toContainText("so it is now on your shelf");
  expect((await shelfOf(page)).map(({ name }) => name)).toEqual([
    expect.stringMatching(/Octopus/),
    "Hoot",
  ]);
});

test("a weapon from the bench is drawn in its slot until that is reset", async ({ page }) => {
  const drawn = () =>
    page.evaluate(async () => {
      const { guestsMade, models, turntable } = probe.game.view;
      await guestsMade;
      probe.pass(0.1);
      const { parts, size } = turntable.plate.children.at(-1).model;
      return parts.length > 0 && size === models.model("weapon:toaster").size
        ? "toaster"
        : parts.length;
    });
  await visit(page, "seed=1", { set: "simple" });
  await page.evaluate("probe.preloaded");
  await page.getByLabel("Model to replace").selectOption("Angry Toaster");
  await button(page, "Toy bench").click();
  await describeToy(page, "sleepy doughnut");
  await button(page, "Play with it").click();
  await expect(page.getByRole("heading", { name: "Sleepy Doughnut" })).toBeVisible();
  expect(await drawn()).toBeGreaterThan(0);
  await button(page, "Reset").click();
  expect(await drawn()).toBe("toaster");
  expect(await shelfOf(page)).toMatchObject([{ slot: "weapon:toaster", isWorn: false }]);
});
