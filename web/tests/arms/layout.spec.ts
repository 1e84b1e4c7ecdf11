// No part of any screen overlaps another, leaves the screen, or spills out of its box.

import { expect, test } from "../workshop.ts";
import { finish, visit, walkUntil } from "./arms.ts";

const SIZES = [
  { width: 1440, height: 900, touch: false },
  { width: 1024, height: 640, touch: false },
  { width: 320, height: 568, touch: true },
  { width: 844, height: 390, touch: true },
];

const BLOCKS =
  ".logo b, .top > :not(.logo), .panel, .opening, .hud:not([inert]) :is(.card, .heading, .messages p, .stick, .thumb)";

function faults(page) {
  return page.evaluate(async (selector) => {
    await document.fonts.ready;
    const found = [];
    const name = (element) => `${element.className} "${element.textContent.slice(0, 16)}"`;
    const blocks = [...document.querySelectorAll(selector)]
      .map((element) => [element, element.getBoundingClientRect()])
      .filter(([, box]) => box.width > 0);
    blocks.forEach(([element, a], index) => {
      if (a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight) {
        found.push(`${name(element)} leaves the screen`);
      }
      for (const [other, b] of blocks.slice(index + 1)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 0.5 && down > 0.5) found.push(`${name(element)} overlaps ${name(other)}`);
      }
    });
    for (const box of document.querySelectorAll(
      ".sheet, .modal, .button, .card:not(.chip), dd, dt",
    )) {
      if (box.scrollWidth > box.clientWidth + 1) found.push(`${name(box)} spills`);
    }
    return found;
  }, BLOCKS);
}

for (const { touch, ...viewport } of SIZES) {
  test.describe(`${viewport.width}×${viewport.height}`, () => {
    test.use({ viewport, hasTouch: touch, isMobile: touch, reducedMotion: "reduce" });

    for (const language of ["en", "ja"]) {
      test(`every screen fits in ${language}`, async ({ page }) => {
        const check = async (screen) => expect.soft(await faults(page), screen).toEqual([]);
        await visit(page, "", { language });
        await page.evaluate("probe.game.seed = '1'");
        for (const step of ["character", "loadout", "ready"]) {
          await check(step);
          await page.locator("button[type=submit]").click();
        }
        await expect(page.getByRole("timer")).toBeVisible();
        for (const offer of ["orbit cards", "upgrade cards"]) {
          await walkUntil(page, "status.cards.length > 0");
          await check(offer);
          await page.evaluate("probe.game.controls.pick(1)");
        }
        await page.evaluate("probe.game.run.value.fight.handTo('skilled'); probe.pass(100, 4)");
        await walkUntil(page, "status.frenzy > 0");
        await check("frenzy");
        await page.evaluate("probe.game.pause()");
        await check("pause");
        await page.locator(".top .round").last().click();
        await check("settings");
        await page.locator("dialog .primary").click();
        await page.evaluate("probe.game.resume()");
        await finish(page, "skilled");
        await check("result");
      });
    }
  });
}
