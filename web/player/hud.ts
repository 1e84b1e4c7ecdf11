// The page's text: the score, lives, meters, the hint, and the card shown between runs.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Run } from "../generated/wasm/player.js";
import { byId, createElement, setText } from "./dom.ts";
import { howToPlay } from "./instructions.ts";
import { showsHints } from "./options.ts";
import { tintOf } from "./scene.ts";
import { type Language, WORDS } from "./words.ts";

export interface Card {
  headline: string;
  detail: string;
  go: string;
  /** The level that the run is at. */
  level: number;
  canRestart?: boolean;
  canShow?: boolean;
}

interface Choices {
  onWatch(mechanic: number): void;
  onLevel(level: number): void;
}

/** A hint of more letters than this is set smaller, and can be scrolled. */
const LONG_HINT = 150;

export class Hud {
  #bars: (HTMLProgressElement | undefined)[] = [];
  #ink: HTMLElement | undefined;
  #language: Language = "en";
  #game: Cartridge;
  #choices: Choices;

  constructor(game: Cartridge, choices: Choices) {
    [this.#game, this.#choices] = [game, choices];
    document.body.classList.toggle("hintless", !showsHints());
    document.body.style.setProperty("--ratio", String(game.size[0] / game.size[1]));
    Object.assign(document.body.dataset, { sky: game.sky });
  }

  build(language: Language) {
    const { title, version, meters, since, tools, ink } = this.#game;
    const [words, texts] = [WORDS[language], this.#game[language]];
    this.#language = document.documentElement.lang = language;
    document.title = `${title}, ${words.version.toLowerCase()} ${version}`;
    setText("eyebrow", `${words.version} ${version}`);
    setText("keys", `${howToPlay(this.#game, language)} ${words.keys}`);
    for (const id of ["restart", "show", "language"] as const) setText(id, words[id]);
    for (const id of ["score", "sound", "pause", "lessons", "levels"] as const)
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
        Object.assign(watch, { type: "button", onclick: () => this.#choices.onWatch(at) });
        lesson.append(watch);
      }
      lesson.style.setProperty("--tint", tintOf(since[at] ?? 0));
      // The newest comes first, since a small screen must scroll to the rest.
      byId("lessons").prepend(lesson);
    }
    this.#buildLevelPicker();
  }

  /** A twist's levels take its colour. */
  #buildLevelPicker() {
    const { puzzle, first_levels, since } = this.#game;
    const { levels } = this.#game[this.#language];
    const buttons = (puzzle && levels.length > 1 ? levels : []).map((title, level) => {
      const button = createElement("button", String(level + 1));
      const ariaLabel = `${WORDS[this.#language].level} ${level + 1}: ${title}`;
      Object.assign(button, { type: "button", title, ariaLabel });
      button.onclick = () => this.#choices.onLevel(level);
      const twist = first_levels.findLastIndex((first) => first !== null && first <= level);
      if (twist >= 0) button.style.setProperty("--tint", tintOf(since[twist] ?? 0));
      return button;
    });
    byId("levels").replaceChildren(...buttons);
  }

  /** Writes in the strip beside the game, where it covers no play. */
  say(title: string, text: string, tint = "") {
    const [tip, heading] = [byId("tip"), title && `${title}: `];
    if (tip.textContent === heading + text) return;
    tip.replaceChildren(createElement("span", createElement("b", heading), text));
    tip.style.setProperty("--tint", tint);
    tip.classList.toggle("long", tip.textContent.length > LONG_HINT);
    tip.scrollTop = 0;
  }

  explain(mechanic: number) {
    const [title, hint] = this.#game[this.#language].mechanics[mechanic] ?? ["", ""];
    this.say(title, hint, tintOf(this.#game.since[mechanic] ?? 0));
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
    document.body.classList.toggle("dark", run.sight() < Math.max(...this.#game.size));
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
    this.say("", "");
    for (const [level, button] of [...byId("levels").children].entries()) {
      button.ariaCurrent = String(level === card.level);
    }
    byId("restart").hidden = !card.canRestart;
    byId("show").hidden = !card.canShow;
  }
}
