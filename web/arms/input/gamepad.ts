// A gamepad in the standard layout: it plays the battle and moves the focus through the menus.

import { type Controls, device } from "./controls.ts";
import { activate, moveFocus } from "./focus.ts";
import type { Listener } from "./keyboard.ts";
import type { Mashing } from "./mashing.ts";

const BUTTON = { a: 0, b: 1, x: 2, y: 3, start: 9, up: 12, down: 13, left: 14, right: 15 };
const SHOULDERS = [4, 5, 6, 7];
const CARDS = [BUTTON.x, BUTTON.y, BUTTON.b];
const DEAD_ZONE = 0.18;
/** Seconds before a held direction moves the focus again. */
const REPEAT = 0.24;

export const CARD_BUTTONS = ["X", "Y", "B"];

export class Pad {
  #down = new Set<number>();
  #wait = 0;

  constructor(
    private readonly controls: Controls,
    private readonly game: Listener & { back(): void; mashing: Mashing },
  ) {}

  poll(seconds: number): void {
    const pads = connected();
    const down = new Set(
      pads.flatMap(({ buttons }) =>
        buttons.flatMap(({ pressed }, index) => (pressed ? index : [])),
      ),
    );
    const before = this.#down;
    this.#down = down;
    const pressed = (button: number): boolean => down.has(button) && !before.has(button);

    let [x, y] = [0, 0];
    for (const { axes } of pads) {
      const [across = 0, along = 0] = axes;
      const tilt = Math.hypot(across, along);
      if (tilt <= DEAD_ZONE) continue;
      const gain = (tilt - DEAD_ZONE) / (1 - DEAD_ZONE) / tilt;
      [x, y] = [across * gain, along * gain];
    }
    x += Number(down.has(BUTTON.right)) - Number(down.has(BUTTON.left));
    y += Number(down.has(BUTTON.down)) - Number(down.has(BUTTON.up));
    if (down.size > 0 || x !== 0 || y !== 0) device.value = "pad";

    if (pressed(BUTTON.a)) this.game.mashing.press();
    const inPlay = this.game.inPlay();
    this.controls.steer("pad", x, y);
    // The A that closed a menu is not a dash.
    if (pressed(BUTTON.a) || !down.has(BUTTON.a)) {
      this.controls.hold("pad", "dash", inPlay && down.has(BUTTON.a));
    }
    this.controls.hold(
      "pad",
      "nova",
      SHOULDERS.some((button) => down.has(button)),
    );

    if (inPlay) {
      const card = CARDS.findIndex(pressed);
      if (card >= 0) this.controls.pick(card + 1);
    } else {
      this.#wait = Math.hypot(x, y) < 0.5 ? 0 : this.#wait - seconds;
      if (this.#wait < 0) {
        this.#wait = REPEAT;
        if (Math.abs(x) > Math.abs(y)) moveFocus(Math.sign(x), 0);
        else moveFocus(0, Math.sign(y));
      }
      if (pressed(BUTTON.a)) activate();
      if (pressed(BUTTON.b)) this.#back();
    }
    if (pressed(BUTTON.start) && !document.querySelector("dialog[open]")) this.game.togglePause();
  }

  #back(): void {
    const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
    if (dialog) dialog.close();
    else this.game.back();
  }
}

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // A page on plain HTTP, or in a frame, may have no gamepads.
    return [];
  }
}
