// Drives the toy bench.

import { button, expect } from "./arms.ts";

export async function openBench(page) {
  await page.getByRole("button", { name: /^Make your own hero/ }).click();
  await expect(page.getByLabel("Describe your toy")).toBeVisible();
}

export async function describeToy(page, idea) {
  await page.getByLabel("Describe your toy").fill(idea);
  await button(page, "Make it").click();
}

export function radio(page, name) {
  return page.getByRole("radio", { name, exact: true });
}

export function finished(page) {
  return expect(page.locator(".bench")).toHaveAttribute("data-progress", "finished");
}

/** The vertices and the sum of the coordinates of the model that is drawn as the hero in battle. */
export function heroDrawn(page) {
  return page.evaluate(() => {
    probe.pass(0.1);
    const { parts } = probe.game.view.battlefield.hero.children[0].model;
    const numbers = parts.flatMap(({ geometry }) => [...geometry.attributes.position.array]);
    const joints = [...new Set(parts.flatMap(({ joint }) => joint?.name ?? []))].sort();
    return { vertices: numbers.length / 3, sum: numbers.reduce((a, b) => a + b), joints };
  });
}

/** Draws a frame in which every thumbnail in view has its picture. */
export async function settleThumbnails(page) {
  await page.evaluate("probe.settle()");
  await page.waitForFunction(() => {
    probe.game.view.portraits.takeOne([]);
    return !document.querySelector(".thumbnail[aria-busy=true]");
  });
  await page.evaluate("probe.pass(2); probe.draw()");
}
