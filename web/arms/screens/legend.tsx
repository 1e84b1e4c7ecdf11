// The controls, as they are on the device that the player is using.

import type { VNode } from "preact";
import { device } from "../input/controls.ts";
import { CARD_BUTTONS } from "../input/gamepad.ts";
import { keycaps } from "../input/keyboard.ts";
import { words } from "../words.ts";

export interface Bindings {
  move: string;
  dash: string;
  nova: string;
  /** One for each card, or none where a card is tapped. */
  cards: string[];
  pause?: string;
}

export function bindings(): Bindings {
  const { controls } = words.value;
  const { KeyW, KeyA, KeyS, KeyD, KeyQ } = keycaps.value;
  switch (device.value) {
    case "keys": {
      const move = KeyW + KeyA + KeyS + KeyD;
      return { move, dash: controls.space, nova: KeyQ, cards: ["1", "2", "3"], pause: "Esc" };
    }
    case "pad":
      return { move: controls.stick, dash: "A", nova: "RB", cards: CARD_BUTTONS, pause: "Start" };
    case "touch": {
      const { leftThumb, rightThumb } = controls;
      return { move: leftThumb, dash: rightThumb, nova: rightThumb, cards: [] };
    }
  }
}

export function Legend(): VNode {
  const { controls } = words.value;
  const { cards, ...bound } = bindings();
  const keys = { ...bound, pick: cards.join(" ") || controls.tapCard };
  const actions = (["move", "dash", "nova", "pick", "pause"] as const).filter((name) => keys[name]);
  return (
    <ul class="legend">
      {actions.map((name) => (
        <li key={name}>
          <kbd>{keys[name]}</kbd> {controls[name]}
        </li>
      ))}
    </ul>
  );
}
