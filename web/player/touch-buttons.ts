// The on-screen buttons under the stage: the tools to build with, and the controls for touch.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Run } from "../generated/wasm/player.js";
import type { PadButton } from "./bindings.ts";
import type { Controls } from "./controls.ts";
import { byId, createElement } from "./dom.ts";
import { keyOf, labelOf } from "./instructions.ts";
import { drawBody } from "./looks/index.ts";
import { stillPose } from "./looks/pen.ts";
import { colourOf } from "./scene.ts";
import type { Language } from "./words.ts";

const ARROWS: Partial<Record<PadButton, string>> = { left: "◀", right: "▶", up: "▲", down: "▼" };

function portrait({ kinds }: Cartridge, kind: number): HTMLCanvasElement {
  const canvas = Object.assign(createElement("canvas"), { width: 80, height: 80 });
  const [pen, picture] = [canvas.getContext("2d"), kinds[kind]];
  if (!pen || !picture) return canvas;
  drawBody(pen, { ...stillPose(colourOf(picture.colour), 28), x: 40, y: 42 }, picture.look, 80);
  return canvas;
}

export class TouchButtons {
  #tools: HTMLButtonElement[] = [];
  #buttons = new Map<PadButton, HTMLButtonElement>();
  #game: Cartridge;
  #controls: Controls;

  constructor(game: Cartridge, controls: Controls) {
    [this.#game, this.#controls] = [game, controls];
  }

  #button(code: PadButton, language: Language) {
    const [label, arrow] = [labelOf(code, this.#game, language), ARROWS[code]];
    const key = createElement("kbd", keyOf(code, this.#controls.bindings, language));
    const button = createElement("button", ...(arrow ? [arrow] : [createElement("b", label), key]));
    Object.assign(button, { className: code, ariaLabel: label, tabIndex: -1 });
    button.onpointerdown = (event) => {
      // The button must not take the focus, so that Space still goes to the game.
      event.preventDefault();
      this.#controls.press(code);
    };
    button.onpointerup = button.onpointerleave = () => this.#controls.release(code);
    button.oncontextmenu = (event) => event.preventDefault();
    return button;
  }

  build(language: Language) {
    const game = this.#game;
    const codes = this.#controls.bindings.buttons;
    this.#buttons = new Map(codes.map((code) => [code, this.#button(code, language)]));
    this.#tools = game.tools.map(([kind, cost], index) => {
      const name = game[language].kinds[kind] ?? "";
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
    byId("pad").replaceChildren(...this.#tools, ...this.#buttons.values());
  }

  /** While a bot plays, the buttons that it presses light up. */
  update(run: Run, isBot: boolean) {
    for (const [index, button] of this.#tools.entries()) {
      button.ariaCurrent = String(index === this.#controls.tool);
      button.classList.toggle("dear", run.ink() < (this.#game.tools[index]?.[1] ?? 0));
    }
    const [meters, pressed] = [run.meters(), run.buttons()];
    for (const [index, code] of (["main", "other"] as const).entries()) {
      const [button, power] = [this.#buttons.get(code), this.#game.powers[index]];
      button?.classList.toggle("pressed", isBot && pressed[index] === 1);
      if (!button || !power) continue;
      const [value, [size = 1] = []] = [
        meters[power.meter] ?? 0,
        this.#game.meters[power.meter] ?? [],
      ];
      const isReady = value >= power.least && value <= power.most;
      if (button.dataset.ready !== String(isReady)) button.dataset.ready = String(isReady);
      button.style.setProperty("--full", `${Math.round((100 * value) / size)}%`);
    }
  }
}
