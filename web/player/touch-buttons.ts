// The on-screen buttons under the stage: the tools to build with, or the controls for touch.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Controls } from "./controls.ts";
import { byId, createElement } from "./dom.ts";
import { drawBody } from "./looks/index.ts";
import { colourOf } from "./scene.ts";
import { type Language, WORDS } from "./words.ts";

const CODES: Record<string, string[]> = {
  walk: ["left", "right", "other", "main"],
  steer: ["other"],
  draw: ["other", "main"],
};

function portrait({ kinds }: Cartridge, kind: number): HTMLCanvasElement {
  const canvas = Object.assign(createElement("canvas"), { width: 80, height: 80 });
  const [pen, picture] = [canvas.getContext("2d"), kinds[kind]];
  if (!pen || !picture) return canvas;
  const place = { x: 40, y: 42, halfWidth: 28, halfHeight: 28, vx: 0, vy: 0 };
  const state = { id: 0, kind, charge: 0, health: 0, wear: 0, seconds: 1 };
  const mood = { resting: false, hostile: false };
  const colour = colourOf(picture.colour);
  drawBody(pen, { ...place, ...state, ...mood, colour, shape: "circle" }, picture.look, 80);
  return canvas;
}

export class TouchButtons {
  #tools: HTMLButtonElement[] = [];
  #game: Cartridge;
  #controls: Controls;

  constructor(game: Cartridge, controls: Controls) {
    [this.#game, this.#controls] = [game, controls];
  }

  build(language: Language) {
    const [game, words] = [this.#game, WORDS[language]];
    const [main = words.main, other = words.other] = game[language].buttons;
    const names: Record<string, string> = { main, other, left: words.left, right: words.right };
    const buttons = (CODES[game.controls] ?? []).map((code) => {
      const button = createElement("button", { left: "◀", right: "▶" }[code] ?? names[code] ?? "");
      Object.assign(button, { className: code, ariaLabel: names[code], tabIndex: -1 });
      button.onpointerdown = (event) => {
        // The button must not take the focus, so that Space still goes to the game.
        event.preventDefault();
        this.#controls.press(code);
      };
      button.onpointerup = button.onpointerleave = () => this.#controls.release(code);
      button.oncontextmenu = (event) => event.preventDefault();
      return button;
    });
    this.#tools = game.tools.map(([kind, cost], index) => {
      const name = game[language].tools[index] ?? "";
      const button = createElement(
        "button",
        portrait(game, kind),
        createElement("span", `${name} `, createElement("b", `${cost}`)),
      );
      Object.assign(button, { className: "tool", tabIndex: -1 });
      button.onpointerdown = (event) => event.preventDefault();
      button.onclick = () => {
        this.#controls.tool = index;
      };
      return button;
    });
    byId("pad").replaceChildren(...buttons, ...this.#tools);
  }

  update(ink: number) {
    for (const [index, button] of this.#tools.entries()) {
      button.ariaCurrent = String(index === this.#controls.tool);
      button.classList.toggle("dear", ink < (this.#game.tools[index]?.[1] ?? 0));
    }
  }
}
