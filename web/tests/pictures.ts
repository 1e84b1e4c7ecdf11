// Remakes the pictures of the README, the guides and the home page, for `cargo xtask pictures`.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { battle, button, finish, handTo, store, visit } from "./arms/arms.ts";
import { describeToy, finished, openBench, radio, settleThumbnails } from "./arms/bench.ts";
import { Studio } from "./evolve/studio.ts";
import { goRound } from "./loop.ts";
import { expect, test } from "./workshop.ts";
import { App } from "./world/app.ts";

const SCREEN = { width: 1440, height: 900 };
const GUIDE_SCREEN = { width: 1120, height: 700 };
const TAUGHT = { move: true, dash: true, crystals: true, nova: true, warning: true };

test.use({ viewport: SCREEN, reducedMotion: "reduce" });

/** Saves the whole screen for the docs, and `part` of it for the home page's card. */
async function save(page, name, part) {
  const session = await page.context().newCDPSession(page);
  const shoot = async (path, clip) => {
    const { data } = await session.send("Page.captureScreenshot", {
      format: "jpeg",
      quality: 82,
      clip,
    });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Buffer.from(data, "base64"));
  };
  await page.evaluate(async () => {
    await document.fonts.ready;
    scrollTo(0, 0);
    for (const animation of document.getAnimations()) animation.cancel();
  });
  await shoot(`../docs/pictures/${name}.jpg`, { x: 0, y: 0, ...page.viewportSize(), scale: 1 });
  if (part)
    await shoot(`home/${name}.jpg`, { ...part, height: part.width / 1.5, scale: 600 / part.width });
}

/** A page for what needs no WebGL: an emulated GPU is slow to draw a 2D canvas or the map's names. */
async function pageWithoutGpu({ playwright, launchOptions, baseURL }, viewport) {
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ["--disable-gpu"] });
  return browser.newPage({ baseURL, viewport, locale: "en-US" });
}

test("opening", async ({ page }) => {
  await visit(page, "", { quality: "high" });
  await page.evaluate("probe.settle()");
  await save(page, "opening");
});

test("battle", async ({ page }) => {
  await store(page, { version: 1, settings: { quality: "high" }, taught: TAUGHT });
  await battle(page, "seed=7");
  await page.evaluate("probe.settle()");
  await handTo(page, "skilled");
  // Find the moment with most enemies around a hero who faces us, near the props. Then play to it.
  const tick = await page.evaluate(() => {
    let best = { merit: 0 };
    for (let status = probe.pass(90, 4); status.secondsLeft > 10; status = probe.pass(0.25, 4)) {
      const { fight } = probe.game.run.value;
      const [[x, y, , facing], rows] = [fight.hero(1), fight.enemies(1)];
      let merit = fight.warnings().length * 4 + facing * 25 + Math.min(25, -y * 1.5);
      for (let at = 0; at < rows.length; at += 7) {
        merit += Math.abs(rows[at + 2] - x) < 13 && Math.abs(rows[at + 3] - y) < 9;
      }
      if (merit > best.merit) best = { merit, tick: status.tick };
    }
    return best.tick;
  });
  await page.evaluate("probe.game.start()");
  await handTo(page, "skilled");
  await page.evaluate((tick) => {
    probe.pass(tick / 60 - 2, 4);
    probe.pass(2);
    probe.draw();
  }, tick);
  await save(page, "battle", { x: 270, y: 130, width: 900 });
});

test("the ODD ARMS guide", async ({ page }) => {
  await page.setViewportSize(GUIDE_SCREEN);
  await store(page, { version: 1, settings: { quality: "medium" }, taught: TAUGHT });
  await visit(page, "");
  await page.getByRole("radio", { name: "Frog Fighter" }).check();
  await button(page, "Next: Loadout").click();
  await page.evaluate("probe.settle()");
  await save(page, "arms-loadout");

  await battle(page, "hero=frog&seed=7");
  await finish(page, "skilled");
  await expect(button(page, "Save replay")).toBeVisible();
  await page.evaluate("probe.settle()");
  await save(page, "arms-result");
});

test("the toy bench", async ({ page }) => {
  await visit(page, "", { quality: "high" });
  await openBench(page);
  await describeToy(page, "a grumpy walrus chef");
  await radio(page, "Gear").check();
  await radio(page, "Hat").check();
  await finished(page);
  await settleThumbnails(page);
  await save(page, "bench");

  await page.setViewportSize(GUIDE_SCREEN);
  await button(page, "Box it").click();
  await expect(page.getByRole("button", { name: /^Picture/ })).toBeEnabled();
  await page.evaluate("probe.pass(2); probe.draw()");
  await save(page, "bench-box");
});

test("line-up", async ({ page }) => {
  await visit(page, "", { quality: "high" });
  await page.evaluate("probe.settle()");
  await page.evaluate(async () => {
    const { view } = probe.game;
    await view.models.load(["enemy:red-chomper", "enemy:spring-rabbit", "enemy:crown-bear"]);
    const slots = Object.keys(view.portraits.urls.value);
    const [heroes, weapons] = ["hero", "weapon"].map((kind) =>
      slots.filter((s) => s.startsWith(kind)),
    );
    const [chomper, rabbit] = ["enemy:red-chomper", "enemy:spring-rabbit"];
    const rows = [
      [[rabbit, chomper, "enemy:crown-bear", chomper, rabbit], -8.6, 3, 1.25],
      [heroes.slice(5), -3.6, 3, 1.1],
      [heroes.slice(0, 5), 0.6, 2.9, 1.05],
      [weapons.slice(0, 6), 3.4, 2, 1],
      [weapons.slice(6), 5.4, 1.9, 1],
    ];
    const Crowd = view.turntable.plate.children[1].constructor;
    const centre = view.turntable.position;
    for (const [row, z, gap, scale] of rows) {
      row.forEach((slot, index) => {
        const x = (index - (row.length - 1) / 2) * gap;
        const yaw = slot.startsWith("weapon") ? -0.7 : -x * 0.05;
        const crowd = new Crowd(() => view.models.model(slot));
        crowd.begin(1);
        crowd.place({ x: centre.x + x, y: 0, z: centre.z + z + 4, yaw, scale });
        crowd.end();
        view.stage.scene.add(crowd);
      });
    }
    const { camera } = view;
    probe.pass(0.1);
    view.turntable.visible = false;
    camera.clearViewOffset();
    camera.subject.set(centre.x, 0.9, centre.z + 3.6);
    camera.position.set(centre.x, 11.8, centre.z + 21.5);
    camera.lookAt(camera.subject);
    camera.updateMatrixWorld();
    view.draw(1e6, false);
    document.querySelector("#screens").hidden = true;
  });
  await save(page, "line-up");
});

test("the home-screen icon, for iOS", async ({ page }) => {
  await page.setViewportSize({ width: 180, height: 180 });
  await page.setContent(
    `<body style="margin: 0; background: #16233f">${readFileSync("ui/icon.svg")}`,
  );
  await page.screenshot({ path: "ui/icon.png" });
});

test("WorldForge's icon, for installing", async ({ page }) => {
  await page.setViewportSize({ width: 512, height: 512 });
  await page.setContent(`<body style="margin: 0">${readFileSync("world/public/icon.svg")}`);
  await page.screenshot({ path: "world/public/icon.png" });
});

test("world", async ({ playwright, launchOptions, baseURL }) => {
  const page = await pageWithoutGpu({ playwright, launchOptions, baseURL }, SCREEN);
  const app = new App(page);
  await app.forge("2026");
  await app.press("Understood");
  await page.goto(`${page.url()}/map/cidades/cidade-001`);
  await app.press("Show all of it");
  await expect(app.status).toHaveText("");
  const { x, y, width, height } = await page.getByRole("application").boundingBox();
  await save(page, "world", { x: x + width / 2 - 330, y: y + height / 2 - 220, width: 660 });
  await page.context().browser().close();
});

test("the WorldForge guide", async ({ playwright, launchOptions, baseURL }) => {
  const page = await pageWithoutGpu({ playwright, launchOptions, baseURL }, GUIDE_SCREEN);
  const app = new App(page);
  await page.goto("world/#/new");
  await app.press("Understood");
  await page.getByLabel("Seed", { exact: true }).fill("2026");
  await expect(page.getByRole("region", { name: "Preview" })).toHaveAttribute("aria-busy", "false");
  await page.getByRole("radio", { name: "Archipelago" }).scrollIntoViewIfNeeded();
  await save(page, "world-forge");
  await app.forge("2026");

  await app.open("Quests", "A straight line on the map");
  await app.press("The party takes it");
  await expect(app.status).toContainText("under way");
  await app
    .button(/^This happened/)
    .first()
    .click();
  await expect(page.getByRole("region", { name: "What changed" })).toContainText("Quest done");
  await app.press("Advance this many turns");
  await expect(app.status).toHaveText(/ Turn 4$/);
  await expect(app.status).toHaveText("");
  await save(page, "world-turn");

  await app.open("Cities", "Tanene");
  await app.press("Reveal the whole town");
  await expect(app.status).toHaveText("Revealed to the players.");
  await app.saved();
  await app.showPlayers();
  await app.open("Characters", "Chryson Kythatos");
  await page.getByRole("searchbox").fill("");
  await expect(app.rows.nth(1)).toBeVisible();
  await save(page, "world-players");
  await page.context().browser().close();
});

test("an evening", async ({ playwright, launchOptions, baseURL }) => {
  const page = await pageWithoutGpu({ playwright, launchOptions, baseURL }, SCREEN);
  const app = new App(page);
  await app.forge("2026");
  await app.press("Understood");
  await app.visit("At the table");
  await page.getByLabel("Their level").fill("3");
  await app.press("Prepare");
  // The town's map has rooms too, and stays until the site's is drawn.
  await expect(async () => {
    await page.locator('.plan-map [data-room="2"]').first().click();
    await expect(page.locator("#room-2")).toBeInViewport({ timeout: 2000 });
  }).toPass({ timeout: 30_000 });
  await expect(app.status).toHaveText("");
  await save(page, "world-table");

  await app.press("Print");
  await page.setContent((await app.download("Download")).text);
  // The first page of each sheet, side by side. What would go on to the next page is cut off.
  await page.emulateMedia({ media: "print" });
  await page.addStyleTag({
    content: `body { display: flex; gap: 4mm; padding: 4mm; background: #d9cfb8; }
      .sheet { display: flex; flex: none; flex-direction: column; width: 190mm; height: 277mm;
        padding: 10mm; background: white; }
      .columns { flex: 1; min-height: 0; column-fill: auto; overflow: hidden; }`,
  });
  await page.setViewportSize({ width: 1633, height: 1153 });
  await save(page, "world-pack");
  await page.context().browser().close();
});

test("the CreativeGame guide", async ({ playwright, launchOptions, baseURL }) => {
  const page = await pageWithoutGpu({ playwright, launchOptions, baseURL }, GUIDE_SCREEN);
  const studio = new Studio(page);
  await page.goto("studio/");
  await page.getByLabel("Name or describe a game").fill("flappy bird");
  await page.getByLabel("Versions").fill("2");
  await page.getByLabel("Seed").fill("3");
  await page.getByLabel("Let me choose").check();
  await expect(page.getByText("Starts from")).toBeVisible();
  await expect(page.locator("form .thumb:not(:has(img))")).toHaveCount(0);
  await save(page, "studio-start");

  await page.setViewportSize({ ...GUIDE_SCREEN, height: 920 });
  await studio.press("Evolve");
  const finalist = page.getByRole("listitem", { name: /^Finalist/ }).first();
  await finalist.getByRole("button", { name: "Play" }).click({ timeout: 120_000 });
  await expect(studio.game.getByText("New:")).toBeVisible();
  await save(page, "studio-finalists");

  await finalist.getByRole("button", { name: /^Keep / }).click();
  await expect(studio.button("Evolve version 2")).toBeVisible();
  await studio.follow("Edit rules");
  await page.getByRole("textbox", { name: "Rules" }).press("Control+End");
  await expect(page.locator(".cm-line").getByText("end", { exact: true })).toBeInViewport();
  for (const key of ["ArrowUp", "Enter", "ArrowUp"]) await page.keyboard.press(key);
  for (const line of ["mechanic skimming", "  on edge avatar top do add 1 to score"]) {
    await page.keyboard.type(line);
    // Escape closes the suggestions, which would otherwise take the Enter.
    for (const key of ["Escape", "Enter"]) await page.keyboard.press(key);
  }
  await expect(studio.game.getByText("New: Skimming")).toBeVisible();
  await expect(page.getByText("The rules have no fault.")).toBeVisible();
  await expect(page.getByText("Version 2 is ready")).toBeHidden();
  await save(page, "studio-editor");
  await page.context().browser().close();
});

test("studio", async ({ playwright, launchOptions, baseURL }) => {
  const page = await pageWithoutGpu({ playwright, launchOptions, baseURL }, SCREEN);
  await page.goto("studio/#example:flyer");
  await page.getByRole("button", { name: "Watch the bot" }).click();
  await expect(page.locator(".tree .thumb:not(:has(img))")).toHaveCount(0);
  await expect(page.frameLocator("iframe").locator("#tip")).toContainText(":");
  // A few seconds into the replay, the mechanic has begun to act.
  await page.waitForTimeout(4000);
  await save(page, "studio", { x: 0, y: 110, width: 1060 });
  await page.context().browser().close();
});

test("the loop", async ({ browser, workshop }) => {
  test.setTimeout(900_000);
  const baseURL = await workshop.serve("--static-only", "--store", "loop");
  const viewport = { width: 1200, height: 800 };
  const context = await browser.newContext({ baseURL, viewport, reducedMotion: "reduce" });
  const settings = { settings: { quality: "high" }, taught: TAUGHT };
  await goRound(await context.newPage(), settings, async (moment, page) => {
    if (moment === "fight" || moment === "mod") {
      await page.evaluate(async (isModded) => {
        await probe.settle();
        const { battlefield } = probe.game.view;
        const isTelling = () =>
          isModded ? battlefield.modEffects.callouts[0]?.progress > 0.15 : true;
        probe.pass(88, 4);
        while (!probe.pass(1 / 30, 30).summary && !(battlefield.enemyCount > 80 && isTelling()));
        probe.draw();
        probe.draw();
      }, moment === "mod");
    }
    if (moment === "quest") {
      await page.getByRole("searchbox").fill("");
      await page.getByRole("button", { name: "Fight it" }).scrollIntoViewIfNeeded();
    }
    // Notices go away, and the film gets under way.
    if (moment !== "fight" && moment !== "mod") await page.waitForTimeout(10_000);
    // At the home page's size, only the record can be read.
    const y = { quest: 255, change: 125 }[moment];
    const part = y ? { x: 636, y, width: 564 } : { x: 0, y: 0, width: viewport.width };
    await save(page, `loop-${moment}`, part);
  });
});
