// Remakes the pictures of the README and the home page, for `cargo xtask pictures`.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { battle, handTo, store, visit } from "./arms/arms.ts";
import { goRound } from "./loop.ts";
import { expect, test } from "./workshop.ts";
import { App } from "./world/app.ts";

const SCREEN = { width: 1440, height: 900 };
const TAUGHT = { move: true, dash: true, crystals: true, nova: true, warning: true };

test.use({ viewport: SCREEN, reducedMotion: "reduce" });

/** Saves the whole screen for the README, and `part` of it for the home page's card. */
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
    for (const animation of document.getAnimations()) animation.cancel();
  });
  await shoot(`../docs/pictures/${name}.jpg`, { x: 0, y: 0, ...page.viewportSize(), scale: 1 });
  if (part)
    await shoot(`home/${name}.jpg`, { ...part, height: part.width / 1.5, scale: 600 / part.width });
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

test("line-up", async ({ page }) => {
  await visit(page, "", { quality: "high" });
  await page.evaluate("probe.settle()");
  await page.evaluate(async () => {
    const { theatre } = probe.game;
    await theatre.wardrobe.load(["enemy:red-chomper", "enemy:spring-rabbit", "enemy:crown-bear"]);
    const slots = Object.keys(theatre.portraits.urls.value);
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
    const Crowd = theatre.turntable.children[1].constructor;
    const centre = theatre.turntable.position;
    for (const [row, z, gap, scale] of rows) {
      row.forEach((slot, index) => {
        const x = (index - (row.length - 1) / 2) * gap;
        const yaw = slot.startsWith("weapon") ? -0.7 : -x * 0.05;
        const crowd = new Crowd(() => theatre.wardrobe.model(slot));
        crowd.begin(1);
        crowd.place({ x: centre.x + x, y: 0, z: centre.z + z + 4, yaw, scale });
        crowd.end();
        theatre.stage.scene.add(crowd);
      });
    }
    const { camera } = theatre;
    probe.pass(0.1);
    theatre.turntable.visible = false;
    camera.clearViewOffset();
    camera.subject.set(centre.x, 0.9, centre.z + 3.6);
    camera.position.set(centre.x, 11.8, centre.z + 21.5);
    camera.lookAt(camera.subject);
    camera.updateMatrixWorld();
    theatre.draw(1e6, false);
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
  // An emulated GPU is slow to draw the map's names.
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ["--disable-gpu"] });
  const page = await browser.newPage({ baseURL, viewport: SCREEN, locale: "en-US" });
  const app = new App(page);
  await app.forge("2026");
  await app.press("Understood");
  await page.goto(`${page.url()}/map/cidades/cidade-001`);
  await app.press("Show all of it");
  await expect(app.status).toHaveText("");
  const { x, y, width, height } = await page.getByRole("application").boundingBox();
  await save(page, "world", { x: x + width / 2 - 330, y: y + height / 2 - 220, width: 660 });
  await browser.close();
});

test("studio", async ({ playwright, launchOptions, baseURL }) => {
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ["--disable-gpu"] });
  const page = await browser.newPage({ baseURL, viewport: SCREEN, locale: "en-US" });
  await page.goto("studio/#example:flyer");
  await page.getByRole("button", { name: "Watch the bot" }).click();
  await expect(page.locator(".tree .thumb:not(:has(img))")).toHaveCount(0);
  await expect(page.frameLocator("iframe").locator("#tip")).toContainText(":");
  // A few seconds into the replay, the mechanic has begun to act.
  await page.waitForTimeout(4000);
  await save(page, "studio", { x: 0, y: 110, width: 1060 });
  await browser.close();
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
        const { battlefield } = probe.game.theatre;
        const isTelling = () => (isModded ? battlefield.sorcery.calls[0]?.spent > 0.15 : true);
        probe.pass(88, 4);
        while (!probe.pass(1 / 30, 30).summary && !(battlefield.crowding > 80 && isTelling()));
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
