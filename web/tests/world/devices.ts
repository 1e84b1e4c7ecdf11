// A second device, with a library of its own, for tests that move a world between two.

import { App, test as base, expect } from "./app.ts";

export const test = base.extend({
  other: async ({ browser, baseURL, viewport, locale }, use) => {
    const context = await browser.newContext({ baseURL, viewport, locale });
    await use(new App(await context.newPage()));
    await context.close();
  },
});

/** Advances the open world to each of these turns. */
export async function play(app: App, ...reached: number[]) {
  await app.visit("Events");
  for (const turn of reached) {
    await app.press("Advance a turn");
    await expect(app.status).toHaveText(`Turn ${turn}`);
  }
  await app.saved();
}

/** The turn of each stored world, in order of name. */
export async function turns(app: App) {
  return (await app.stored()).worlds.map(({ text }) => JSON.parse(text).turno_atual);
}
