// All that is text: the score, lives, meters, tips, and the card shown between runs.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Run } from "../generated/wasm/player.js";
import { HOW } from "./controls.ts";
import { tintOf } from "./scene.ts";

export function part(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

export function write(id: string, text: string) {
  if (part(id).textContent !== text) part(id).textContent = text;
}

function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, ...children: (Node | string)[]) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

export interface Card {
  headline: string;
  detail: string;
  go: string;
  canRestart?: boolean;
}

export class Hud {
  #bars: (HTMLProgressElement | undefined)[];

  constructor({ title, version, size, meters, mechanics, controls }: Cartridge) {
    document.title = `${title}, version ${version}`;
    part("stage").style.setProperty("--ratio", String(size[0] / size[1]));
    write("eyebrow", `Version ${version}`);
    write("keys", `${HOW[controls]} P pauses, R restarts.`);
    this.#bars = meters.map((meter) => {
      if (!meter) return undefined;
      const bar = Object.assign(make("progress"), { max: meter.max, value: 0 });
      part("gauges").append(make("label", meter.title, bar));
      return bar;
    });
    const basics = mechanics.filter((it) => it.since === 1).map((it) => it.hint);
    part("lessons").append(make("li", basics.join(" ")));
    for (const { title, hint, since } of mechanics.filter((it) => it.since > 1)) {
      const lesson = make("li", make("b", since === version ? `New: ${title}` : title), hint);
      lesson.style.setProperty("--tint", tintOf(since));
      part("lessons").append(lesson);
    }
  }

  update(run: Run) {
    write("score", String(Math.floor(run.score())));
    write("lives", "♥".repeat(run.lives()));
    part("lives").ariaLabel = `Lives: ${run.lives()}`;
    for (const [index, value] of run.meters().entries()) {
      const bar = this.#bars[index];
      if (bar && bar.value !== value) bar.value = value;
    }
  }

  /** Shows a card, or with none, clears the way for play. */
  show(card?: Card) {
    part("card").hidden = !card;
    part("standing").style.visibility = card ? "hidden" : "";
    part("score").style.visibility = card ? "hidden" : "";
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (!card) return;
    write("headline", card.headline);
    write("detail", card.detail);
    write("go", card.go);
    write("tip", "");
    part("restart").hidden = !card.canRestart;
  }
}
