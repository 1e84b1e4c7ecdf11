// The keyboard. Keys are bound by place, so that WASD is ZQSD on AZERTY, and shown by their label.

import { signal } from "@preact/signals";
import { type Controls, device } from "./controls.ts";

const WAYS = {
  up: ["KeyW", "ArrowUp"],
  left: ["KeyA", "ArrowLeft"],
  down: ["KeyS", "ArrowDown"],
  right: ["KeyD", "ArrowRight"],
};
const DASH = "Space";
const NOVA = "KeyQ";
const BOUND = [...Object.values(WAYS).flat(), DASH, NOVA];

const QWERTY = { KeyW: "W", KeyA: "A", KeyS: "S", KeyD: "D", KeyQ: "Q" };
const AZERTY = { KeyW: "Z", KeyA: "Q", KeyS: "S", KeyD: "D", KeyQ: "A" };

/** What is printed on the player's keys. */
export const keycaps = signal(QWERTY);

interface Keyboard {
  getLayoutMap(): Promise<Map<string, string>>;
}

export interface Listener {
  inPlay(): boolean;
  togglePause(): void;
}

export function listenToKeyboard(controls: Controls, game: Listener): void {
  const held = new Set<string>();
  const send = (): void => {
    const going = (way: keyof typeof WAYS): number =>
      Number(WAYS[way].some((key) => held.has(key)));
    controls.steer("keys", going("right") - going("left"), going("down") - going("up"));
    controls.hold("keys", "dash", held.has(DASH));
    controls.hold("keys", "nova", held.has(NOVA));
  };
  const releaseAll = (): void => {
    held.clear();
    send();
  };

  addEventListener("keydown", (event) => {
    // macOS sends no keyup for a key that is let go while Cmd is down.
    if (event.metaKey) return releaseAll();
    if (event.ctrlKey || event.altKey) return;
    device.value = "keys";
    learn(event.code, event.key);
    if (event.code === "Escape" && !event.repeat && !document.querySelector("dialog[open]")) {
      game.togglePause();
    }
    if (BOUND.includes(event.code)) {
      held.add(event.code);
      send();
      // A Space still held from the battle must not press the button of the screen that follows.
      if (game.inPlay() || (event.code === DASH && event.repeat)) event.preventDefault();
    }
    const card = /^(?:Digit|Numpad)([123])$/.exec(event.code)?.[1];
    if (card && !event.repeat) controls.pick(Number(card));
  });
  addEventListener("keyup", (event) => {
    if (event.key === "Meta") held.clear();
    held.delete(event.code);
    send();
  });
  for (const name of ["blur", "contextmenu", "visibilitychange"])
    addEventListener(name, releaseAll);

  // Only Chromium tells the layout, and not in a frame. Elsewhere it is learnt from the first key.
  const { keyboard } = navigator as { keyboard?: Keyboard };
  keyboard?.getLayoutMap().then(
    (layout) => {
      for (const [code, key] of layout) learn(code, key);
    },
    () => {},
  );
}

function learn(code: string, key: string): void {
  const [known, label] = [new Map(Object.entries(keycaps.value)).get(code), key.toUpperCase()];
  // Keyboards for other scripts carry the Latin letters too.
  if (!known || known === label || !/^[!-~]$/.test(label)) return;
  const isAzerty = new Map(Object.entries(AZERTY)).get(code) === label;
  keycaps.value = isAzerty ? AZERTY : { ...keycaps.value, [code]: label };
}
