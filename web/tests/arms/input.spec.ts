// Keyboard, touch and gamepad, through the browser's own input.

import { battle, button, expect, hero, pass, test, visit, walkUntil } from "./arms.ts";

/** How far the hero goes in the next quarter of a second. */
async function drift(page) {
  const from = await hero(page);
  await pass(page, 0.25);
  const to = await hero(page);
  return [to.x - from.x, to.y - from.y].map((step) => Math.round(step * 10) / 10 + 0);
}

test("the keys walk and dash, and on AZERTY the HUD shows their own letters", async ({ page }) => {
  await battle(page);
  await page.keyboard.down("KeyA");
  expect(await drift(page)).toEqual([-1.7, 0]);
  await page.keyboard.press("Meta");
  expect(await drift(page)).toEqual([0, 0]);
  await page.keyboard.press("Space");
  await pass(page, 0.05);
  expect((await hero(page)).dashing).toBe(true);

  await page.evaluate(() =>
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW", key: "z" })),
  );
  await expect(page.getByText("ZQSD Move")).toBeVisible();
  await expect(page.getByText(/^A NOVA/)).toBeVisible();
});

test("a gamepad works the menus and the battle", async ({ page }) => {
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pad = { buttons, axes: [0, 0] };
    navigator.getGamepads = () => [null, window.pad];
  });
  const tap = async (index) => {
    for (const pressed of [true, false]) {
      await page.evaluate(`pad.buttons[${index}].pressed = ${pressed}; probe.pass(1 / 60)`);
    }
  };
  const [A, B, X, START, DOWN, RIGHT] = [0, 1, 2, 9, 13, 15];
  const goTo = async (name) => {
    const isThere = () => button(page, name).evaluate((it) => it === document.activeElement);
    for (let moves = 0; moves < 12 && !(await isThere()); moves++)
      await tap(moves < 8 ? DOWN : RIGHT);
    await expect(button(page, name)).toBeFocused();
    await tap(A);
  };
  await visit(page);
  await page.evaluate("probe.game.seed = '1'");
  await tap(RIGHT);
  await tap(A);
  await expect(page.getByRole("radio", { name: "Frog Fighter" })).toBeChecked();
  await goTo("Next: Loadout");
  await tap(B);
  await goTo("Next: Loadout");
  await goTo("Next: Ready");
  await goTo("Let's play");
  await expect(page.getByText("A Dash")).toBeVisible();

  await page.evaluate("pad.axes = [0.1, -0.1]");
  expect(await drift(page)).toEqual([0, 0]);
  await page.evaluate("pad.axes = [-1, 0]");
  expect(await drift(page)).toEqual([-1.7, 0]);
  await page.evaluate("pad.axes = [0, 0]");
  await tap(A);
  expect((await hero(page)).dashing).toBe(true);
  await walkUntil(page, "status.cards.length > 0");
  await tap(X);
  expect((await pass(page, 0.05)).arms[0]).toEqual(["sardine", 1]);
  await tap(START);
  await expect(button(page, "Resume")).toBeFocused();
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 320, height: 568 } });

  /** Real fingers, through the browser's own input path. */
  async function fingers(page) {
    const session = await page.context().newCDPSession(page);
    const down = new Map();
    const send = async (type, touchPoints) => {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await page.evaluate(() => new Promise(requestAnimationFrame));
    };
    return {
      async put(id, x, y) {
        const type = down.has(id) ? "touchMove" : "touchStart";
        down.set(id, { id, x, y });
        await send(type, [...down.values()]);
      },
      async putOn(id, locator) {
        const { x, y, width, height } = await locator.boundingBox();
        await this.put(id, x + width / 2, y + height / 2);
      },
      async lift(id) {
        await send("touchEnd", [down.get(id)]);
        down.delete(id);
      },
      async cancel() {
        down.clear();
        await send("touchCancel", []);
      },
    };
  }

  test("a card is picked though the other thumb lands meanwhile, and a full nova says so", async ({
    page,
  }) => {
    await battle(page);
    await walkUntil(page, "status.nova === 1 && status.cards.length > 0");
    await expect(page.getByText("NOVA READY!")).toBeVisible();
    const hand = await fingers(page);
    await hand.putOn(0, page.getByRole("button", { name: /Plunger Patrol/ }));
    await hand.put(1, 70, 470);
    await hand.lift(0);
    expect((await pass(page, 0.05)).arms[0]).toEqual(["plunger", 1]);
    await hand.lift(1);

    // A lone finger presses once, though the browser would follow it with a click.
    await hand.putOn(0, button(page, "Sound"));
    await hand.lift(0);
    await expect(button(page, "Sound")).toHaveAttribute("aria-pressed", "false");
  });

  test("the stick is analogue, and works together with Dash, Nova and the cards", async ({
    page,
  }) => {
    await battle(page);
    await expect(page.locator("kbd")).toHaveCount(0);
    const hand = await fingers(page);
    await hand.put(0, 70, 470);
    await hand.put(0, 70 + 21, 470);
    expect(await drift(page)).toEqual([0.9, 0]);
    await hand.put(0, 70 + 120, 470);
    expect(await drift(page)).toEqual([1.7, 0]);

    await hand.putOn(1, button(page, "Dash"));
    await pass(page, 0.05);
    expect((await hero(page)).dashing).toBe(true);
    await hand.lift(1);
    await pass(page, 0.3);
    expect(await drift(page)).toEqual([1.7, 0]);

    await hand.put(0, 70, 470);
    await walkUntil(page, "status.nova === 1 && status.cards.length > 0");
    await hand.put(0, 70, 400);
    await hand.putOn(1, button(page, "Nova"));
    await hand.putOn(2, page.getByRole("button", { name: /Plunger Patrol/ }));
    await hand.lift(2);
    const status = await pass(page, 0.05);
    expect(status.nova).toBeLessThan(0.2);
    expect(status.arms[0]).toEqual(["plunger", 1]);
    expect(await drift(page)).toEqual([0, -1.7]);
  });

  test("neither a second finger nor a cancelled touch jams the stick", async ({ page }) => {
    await battle(page);
    const hand = await fingers(page);
    await hand.put(0, 70, 470);
    await hand.put(0, 10, 470);
    await hand.put(1, 100, 300);
    await hand.put(1, 100, 380);
    expect(await drift(page)).toEqual([-1.7, 0]);
    await hand.lift(1);
    expect(await drift(page)).toEqual([-1.7, 0]);

    await hand.cancel();
    expect(await drift(page)).toEqual([0, 0]);
    await hand.put(0, 70, 400);
    await hand.put(0, 70, 500);
    expect(await drift(page)).toEqual([0, 1.7]);

    await hand.putOn(1, button(page, "Pause"));
    await hand.lift(1);
    await hand.lift(0);
    await button(page, "Resume").tap();
    expect(await drift(page)).toEqual([0, 0]);
    expect(await page.evaluate(() => [scrollY, visualViewport.scale])).toEqual([0, 1]);
  });

  test("a battle keeps the screen awake, and opens no long-press menu", async ({ page }) => {
    await page.addInitScript(() => {
      window.locks = 0;
      navigator.wakeLock.request = async () => {
        window.locks++;
        return { release: () => window.locks-- };
      };
    });
    await battle(page);
    expect(await page.evaluate("locks")).toBe(1);
    const menuOpens = await page.evaluate(() => {
      const press = new Event("contextmenu", { bubbles: true, cancelable: true });
      return document.elementFromPoint(160, 280).dispatchEvent(press);
    });
    expect(menuOpens).toBe(false);
    await button(page, "Pause").tap();
    await expect.poll(() => page.evaluate("locks")).toBe(0);
  });
});
