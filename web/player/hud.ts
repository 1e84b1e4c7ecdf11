// The page's text: the score, lives, meters, tips, and the card shown between runs.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Run } from "../generated/wasm/player.js";
import { byId, createElement, setText } from "./dom.ts";
import { tintOf } from "./scene.ts";
import { type Language, WORDS } from "./words.ts";

export interface Card {
  headline: string;
  detail: string;
  go: string;
  canRestart?: boolean;
  canShow?: boolean;
}

export class Hud {
  #bars: (HTMLProgressElement | undefined)[] = [];
  #ink: HTMLElement | undefined;
  #language: Language = "en";
  #game: Cartridge;
  #onWatch: (mechanic: number) => void;

  constructor(game: Cartridge, onWatch: (mechanic: number) => void) {
    [this.#game, this.#onWatch] = [game, onWatch];
    document.body.style.setProperty("--ratio", String(game.size[0] / game.size[1]));
    Object.assign(document.body.dataset, { sky: game.sky, controls: game.controls });
  }

  build(language: Language) {
    const { title, version, meters, since, controls, tools, ink } = this.#game;
    const [words, texts] = [WORDS[language], this.#game[language]];
    this.#language = document.documentElement.lang = language;
    document.title = `${title}, ${words.version.toLowerCase()} ${version}`;
    setText("eyebrow", `${words.version} ${version}`);
    setText("keys", `${words.how[controls]} ${words.keys}`);
    for (const id of ["restart", "show", "language"] as const) setText(id, words[id]);
    for (const id of ["score", "sound", "pause", "lessons"] as const)
      byId(id).ariaLabel = words[id];
    byId("view").ariaLabel = words.game;

    byId("gauges").replaceChildren();
    const gauge = (name: string, max: number, brought = 1) => {
      const bar = Object.assign(createElement("progress"), { max, value: 0 });
      if (brought > 1) bar.style.setProperty("--tint", tintOf(brought));
      byId("gauges").append(createElement("label", name, bar));
      return bar;
    };
    if (tools.length > 0) {
      this.#ink = createElement("output");
      this.#ink.ariaLive = "off";
      byId("gauges").append(createElement("label", `${words.ink} `, this.#ink));
    } else if (ink > 0) {
      this.#ink = gauge(words.ink, ink);
    }
    this.#bars = meters.map((it, at) => (it ? gauge(texts.meters[at] ?? "", ...it) : undefined));

    const basics = texts.mechanics.filter((_, at) => since[at] === 1).map(([, hint]) => hint);
    byId("lessons").replaceChildren(createElement("li", basics.join(" ")));
    for (const [at, [name, hint]] of texts.mechanics.entries()) {
      if (since[at] === 1) continue;
      const lesson = createElement(
        "li",
        createElement("b", since[at] === version ? `${words.fresh}: ${name}` : name),
        hint,
      );
      if (this.#game.replays[at]) {
        const watch = createElement("button", words.watch);
        Object.assign(watch, { type: "button", onclick: () => this.#onWatch(at) });
        lesson.append(watch);
      }
      lesson.style.setProperty("--tint", tintOf(since[at] ?? 0));
      // The newest comes first, since a small screen must scroll to the rest.
      byId("lessons").prepend(lesson);
    }
  }

  update(run: Run) {
    const words = WORDS[this.#language];
    const levels = this.#game.en.levels.length;
    setText("score", String(Math.floor(run.score())));
    setText(
      "level",
      levels > 1 ? `${words.level} ${Math.min(levels, run.level() + 1)}/${levels}` : "",
    );
    setText("lives", this.#game.puzzle ? "" : "♥".repeat(run.lives()));
    byId("lives").ariaLabel = `${words.lives}: ${run.lives()}`;
    const ink = String(Math.floor(run.ink()));
    if (this.#ink instanceof HTMLProgressElement) this.#ink.value = run.ink();
    else if (this.#ink && this.#ink.textContent !== ink) this.#ink.textContent = ink;
    for (const [index, value] of run.meters().entries()) {
      const bar = this.#bars[index];
      if (bar && bar.value !== value) bar.value = value;
    }
  }

  /** Shows a card. With no argument, hides the card so that play can be seen. */
  show(card?: Card) {
    byId("card").hidden = !card;
    byId("standing").style.visibility = card ? "hidden" : "";
    byId("score").style.visibility = card ? "hidden" : "";
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    if (!card) return;
    setText("headline", card.headline);
    setText("detail", card.detail);
    setText("go", card.go);
    setText("tip", "");
    byId("restart").hidden = !card.canRestart;
    byId("show").hidden = !card.canShow;
  }
}
