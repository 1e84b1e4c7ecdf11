// The three pages and an evolved game in Firefox and WebKit, from a static host, on the real clock.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "../workshop.ts";
import { Host } from "../world/host.ts";
import { BROWSERS, Driver } from "./driver.ts";

/** WebDriver gives no console, so each page keeps its own errors. */
const WATCH = `<script>
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  console.error = (...words) => errors.push(words.join(" "));
</script>`;

const DESKTOP = [1200, 860];
/** As narrow as both browsers' windows go. */
const NARROW = [500, 860];

for (const [name, browser] of Object.entries(BROWSERS)) {
  const test = base.extend({
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from here
    visit: async ({}, use, about) => {
      const [host, driver] = [new Host(), new Driver()];
      await host.start();
      const photograph = async (moment: string) =>
        writeFileSync(about.outputPath(`${moment}.png`), await driver.screenshot());
      try {
        await driver.start(browser);
        await use(async (address: string, size: number[], html?: string) => {
          const file = address.replace(/[?#].*/, "");
          const page = html ?? String(host.file(file));
          host.replaced.set(file, page.replace(/<meta charset.*?>/, `$&${WATCH}`));
          await driver.open(host.url + address, ...size);
          return { driver, photograph };
        });
        await photograph("last");
        expect(await driver.value("errors")).toEqual([]);
        const alerts = `[...document.querySelectorAll("[role=alert]")].map((it) => it.innerText)`;
        expect((await driver.value(alerts)).join("").trim()).toBe("");
      } finally {
        await driver.close();
        host.close();
      }
    },
  });

  test(`${name}: a battle begins, and the hero walks`, async ({ visit }) => {
    const { driver, photograph } = await visit("arms/index.html?seed=7", NARROW);
    await driver.reads("button[type=submit]", /\w/);
    await photograph("ready");
    await driver.click("button[type=submit]");
    await driver.reads("[role=timer]", /2:59/);
    await driver.hold("d", 1500);
    await driver.reads("[role=timer]", /2:5[0-7]/);
  });

  test(`${name}: a world is forged, and is still there after a reload`, async ({ visit }) => {
    const { driver, photograph } = await visit("world/index.html#/new", DESKTOP);
    await driver.click("button", /Understood/);
    await driver.click("button", /^\s*Forge\s*$/);
    await driver.click("button", /Skip/);
    await driver.reads(".saving", /Saved/);
    await photograph("forged");
    await visit("world/index.html?again#/map", DESKTOP);
    await expect(async () => {
      expect(await driver.value(`document.querySelectorAll("svg text").length`)).toBeGreaterThan(9);
    }).toPass();
  });

  test(`${name}: the studio opens an example`, async ({ visit }) => {
    const { driver, photograph } = await visit("studio/index.html", DESKTOP);
    await driver.reads("main", /Mothlight/i);
    await photograph("home");
    await driver.click("[aria-labelledby=examples] a", /Mothlight/i);
    await driver.reads("main", /Version 2|v2/i);
    await expect.poll(() => driver.value(`!!document.querySelector("iframe")`)).toBe(true);
  });

  test(`${name}: an evolved game plays`, async ({ visit, workshop }) => {
    const lineage = join(import.meta.dirname, "../../../content/examples/flyer.json");
    workshop.run("evolve", "import", lineage);
    workshop.run("evolve", "export", "mothlight-1-v3", "--out", "game.html");
    const game = readFileSync(join(workshop.folder, "game.html"), "utf8");
    const { driver, photograph } = await visit("game.html", NARROW, game);
    await driver.reads("body", /Mothlight/i);
    await photograph("title");
    const picture = () => driver.value(`document.querySelector("canvas").toDataURL()`);
    const before = await picture();
    for (let flap = 0; flap < 4; flap++) await driver.hold(" ", 250);
    expect((await picture()) === before).toBe(false);
    await photograph("playing");
    // A driver refuses to click what the canvas covers.
    await driver.click("#sound");
    await driver.reads("#sound[aria-pressed=false]", /♪/);
  });
}
