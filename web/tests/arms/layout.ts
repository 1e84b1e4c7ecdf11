// Walks through every screen, and checks that no part overlaps another, leaves the screen, or
// spills.

import { expect, finish, visit, walkUntil } from "./arms.ts";

const BLOCKS =
  ".logo b, .top > :not(.logo), .panel, .opening, .hud:not([inert]) :is(.card, .heading, .messages p, .stick, .thumb, .nova-ready)";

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
    for (const element of document.querySelectorAll(".screen :not(.unseen)")) {
      const hasText = [...element.childNodes].some((node) => node.data?.trim());
      const size = Number.parseFloat(getComputedStyle(element).fontSize);
      if (hasText && element.checkVisibility() && size > 0 && size < 11) {
        found.push(`${name(element)} is ${size} px`);
      }
    }
    const pause = document.querySelector(".top .pause")?.getBoundingClientRect();
    if (innerWidth < 520 && pause && pause.width < 44) found.push("Pause is under 44 px");
    return found;
  }, BLOCKS);
}

export async function expectEveryScreenToFit(page, language) {
  const check = async (screen) => expect.soft(await faults(page), screen).toEqual([]);
  await visit(page, "", { language });
  await page.evaluate("probe.game.seed = '1'");
  await page.locator(".invitation").click();
  await page.locator(".idea .text-button").first().click();
  for (const drawer of await page.locator(".drawers input").all()) {
    await drawer.check();
    await check("bench");
  }
  await page.locator(".bench .actions .on").click();
  await page.locator(".downloads").waitFor();
  await check("box");
  for (const _view of ["box", "bench"]) await page.locator(".actions .button").first().click();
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
}
