// The flow of play: title, ready, playing, a crash, pause, a shown solution or replay, and the end of a run.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import { Run } from "../generated/wasm/player.js";
import { BestScore } from "./best-score.ts";
import { Controls } from "./controls.ts";
import { byId, setText } from "./dom.ts";
import { type Card, Hud } from "./hud.ts";
import { readCues } from "./scene.ts";
import { Sound } from "./sound.ts";
import { TouchButtons } from "./touch-buttons.ts";
import { View } from "./view.ts";
import { type Language, preferredLanguage, WORDS } from "./words.ts";

type Phase = "title" | "ready" | "playing" | "interlude" | "paused" | "over";

const TICK_SECONDS = 1 / 60;
/** The seconds for which a lost or won attempt stays on screen. Taps are ignored meanwhile. */
const INTERLUDE_SECONDS = { failed: 0.7, cleared: 1.2 };
const TIP_SECONDS = 5;
/** After this many failures at one puzzle, help is offered. */
const FAILURES_BEFORE_HELP = 3;

export class Session {
  #phase: Phase = "title";
  #language = preferredLanguage();
  #sound = new Sound(window);
  /** The mechanics whose hints have been shown. */
  #explained = new Set<number>();
  /** The seconds of play that have passed but have not been stepped yet. */
  #unsteppedSeconds = 0;
  /** The seconds left of an interlude or a tip. */
  #wait = 0;
  #isBest = false;
  #failures = 0;
  #game: Cartridge;
  #run: Run;
  /** A level's solution or a bot's replay, which plays in place of the run. */
  #shown: Run | undefined;
  /** The phase to go back to after a bot's replay. */
  #watchedFrom: Phase | undefined;
  #hud: Hud;
  #touchButtons: TouchButtons;
  #view: View;
  #best: BestScore;
  #controls: Controls;

  constructor(game: Cartridge, canvas: HTMLCanvasElement) {
    this.#game = game;
    this.#run = this.#newRun();
    this.#hud = new Hud(game, (mechanic) => this.#watch(mechanic));
    this.#best = new BestScore(game.source);
    this.#view = new View(canvas, game, this.#sound);
    this.#controls = new Controls(canvas, game, () => this.#proceed());
    this.#touchButtons = new TouchButtons(game, this.#controls);
    this.#view.follow(this.#run, true);
    this.#setLanguage(this.#language);

    const togglePause = () => (this.#phase === "paused" ? this.#proceed() : this.#pause());
    byId("go").onclick = () => this.#proceed();
    byId("restart").onclick = () => this.#restart();
    byId("show").onclick = () => this.#demonstrate();
    byId("language").onclick = () => this.#setLanguage(this.#language === "en" ? "pt" : "en");
    byId("pause").onclick = togglePause;
    byId("sound").onclick = (event) => {
      this.#toggleSound();
      // After a click, Space must go back to the game.
      if (event.detail > 0) byId("sound").blur();
    };
    addEventListener("blur", () => this.#pause());
    addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey }) => {
      if (repeat || ctrlKey || metaKey) return;
      if (code === "KeyP" || code === "Escape") togglePause();
      if (code === "KeyR") this.#restart();
      if (code === "KeyM") this.#toggleSound();
    });
    addEventListener("message", ({ source, data }) => {
      if (source === parent) this.#watch(game.names.indexOf(data?.watch));
    });
    this.#watch(game.names.indexOf(/watch=(\w+)/.exec(location.hash)?.[1] ?? ""));
  }

  /** `#seed=7` in the address plays the same course each time. */
  #newRun(): Run {
    const chosen = /seed=(\d+)/.exec(location.hash)?.[1];
    return new Run(this.#game.source, Number(chosen ?? Math.floor(Math.random() * 2 ** 32)));
  }

  #setLanguage(language: Language) {
    this.#language = language;
    this.#hud.build(language);
    this.#touchButtons.build(language);
    this.#hud.show(this.#card());
  }

  #card(): Card {
    const [words, { title, puzzle }] = [WORDS[this.#language], this.#game];
    const score = `${words.score}: ${Math.floor(this.#run.score())}.`;
    const best = `${words.best}: ${this.#best.value}.`;
    if (this.#phase === "paused") {
      const offers = { canRestart: true, canShow: puzzle };
      return { headline: words.paused, detail: score, go: words.resume, ...offers };
    }
    if (this.#phase === "over") {
      const headline = this.#run.is_won() ? words.won : this.#isBest ? words.newBest : words.over;
      return { headline, detail: `${score} ${best}`, go: words.again };
    }
    const { about } = this.#game[this.#language];
    return {
      headline: title,
      detail: this.#best.value ? `${about} ${best}` : about,
      go: words.play,
    };
  }

  #toggleSound() {
    this.#sound.on = !this.#sound.on;
    byId("sound").ariaPressed = String(this.#sound.on);
  }

  #proceed() {
    if (this.#watchedFrom) this.#stopWatching();
    else if (this.#phase === "ready") {
      [this.#phase, this.#unsteppedSeconds] = ["playing", TICK_SECONDS];
      setText("tip", "");
    } else if (this.#phase === "over") this.#restart();
    else if (this.#phase === "title" || this.#phase === "paused" || this.#shown) this.#getReady();
  }

  #getReady() {
    [this.#phase, this.#watchedFrom] = ["ready", undefined];
    // A puzzle has no game over, so its best is kept as it goes.
    if (this.#game.puzzle) this.#best.record(Math.floor(this.#run.score()));
    this.#shown?.free();
    this.#shown = undefined;
    this.#controls.forgetPresses();
    this.#view.follow(this.#run, true);
    this.#hud.show();
    const { levels } = this.#game[this.#language];
    const words = WORDS[this.#language];
    let how = this.#run.level() === 0 ? words.how[this.#game.controls] : "";
    if (this.#game.puzzle && this.#failures >= FAILURES_BEFORE_HELP) how = words.stuck;
    const title = levels.length > 1 ? levels[this.#run.level()] : "";
    setText("tip", [title, how].filter(Boolean).join(". "));
  }

  #restart() {
    this.#best.record(Math.floor(this.#run.score()));
    this.#run.free();
    this.#run = this.#newRun();
    this.#getReady();
  }

  #pause() {
    if (this.#watchedFrom) return;
    if (this.#phase !== "playing" && this.#phase !== "ready") return;
    this.#phase = "paused";
    this.#hud.show(this.#card());
  }

  #demonstrate() {
    this.#getReady();
    this.#shown = this.#run.demonstration();
    if (!this.#shown) return;
    [this.#phase, this.#unsteppedSeconds, this.#wait] = ["playing", 0, Number.POSITIVE_INFINITY];
    this.#view.follow(this.#shown, true);
    setText("tip", WORDS[this.#language].showing);
  }

  /** Plays a bot's use of a mechanic, if the page has one. */
  #watch(mechanic: number) {
    const replay = this.#game.replays[mechanic];
    if (!replay) return;
    this.#pause();
    const from = this.#watchedFrom ?? this.#phase;
    this.#shown?.free();
    this.#shown = this.#run.replay(BigInt(replay.seed), replay.level, replay.inputs, replay.from);
    this.#watchedFrom = from === "interlude" ? "paused" : from;
    [this.#phase, this.#unsteppedSeconds, this.#wait] = ["playing", 0, Number.POSITIVE_INFINITY];
    this.#view.follow(this.#shown, true);
    this.#hud.show();
    setText("tip", this.#game[this.#language].mechanics[mechanic]?.join(": ") ?? "");
  }

  #stopWatching() {
    this.#phase = this.#watchedFrom ?? "title";
    this.#shown?.free();
    this.#shown = this.#watchedFrom = undefined;
    this.#view.follow(this.#run, true);
    this.#hud.show(this.#card());
  }

  #finish() {
    this.#phase = "over";
    this.#isBest = this.#best.record(Math.floor(this.#run.score()));
    this.#hud.show(this.#card());
  }

  #tick() {
    const run = this.#shown ?? this.#run;
    if (this.#shown) {
      if (!run.perform()) return this.#watchedFrom ? this.#stopWatching() : this.#getReady();
    } else if (this.#controls.step(run, this.#view.avatar)) this.#view.tap();
    for (const cue of readCues(run.cues())) {
      this.#view.show(cue);
      // The engine has already begun the next attempt, so the view keeps the last picture for a
      // while.
      if (cue.type === "failed" || cue.type === "cleared") {
        if (this.#watchedFrom) return this.#stopWatching();
        [this.#phase, this.#wait] = ["interlude", INTERLUDE_SECONDS[cue.type]];
        this.#failures = cue.type === "failed" ? this.#failures + 1 : 0;
      }
      const mechanic = (cue.type === "fired" ? this.#game.shows[cue.index] : null) ?? -1;
      const [title, hint] = this.#game[this.#language].mechanics[mechanic] ?? [];
      if (!title || this.#game.since[mechanic] === 1) continue;
      this.#view.announce(cue, mechanic, title);
      if (!this.#explained.has(mechanic) && !this.#shown && this.#phase === "playing") {
        this.#explained.add(mechanic);
        setText("tip", `${title}: ${hint}`);
        this.#wait = TIP_SECONDS;
      }
    }
    if (this.#phase === "playing") this.#view.follow(run, false);
  }

  frame(elapsed: number) {
    this.#wait -= elapsed;
    if (this.#phase === "playing") {
      if (this.#wait <= 0) setText("tip", "");
      this.#unsteppedSeconds += elapsed;
      for (
        ;
        this.#unsteppedSeconds >= TICK_SECONDS && this.#phase === "playing";
        this.#unsteppedSeconds -= TICK_SECONDS
      )
        this.#tick();
    } else if (this.#phase === "interlude" && this.#wait <= 0) {
      if (this.#run.is_over()) this.#finish();
      else this.#getReady();
    }
    this.#hud.update(this.#shown ?? this.#run);
    this.#touchButtons.update(this.#run.ink());
    const share =
      this.#phase === "playing" ? Math.min(1, this.#unsteppedSeconds / TICK_SECONDS) : 1;
    this.#view.draw(elapsed, share, this.#controls);
  }
}
