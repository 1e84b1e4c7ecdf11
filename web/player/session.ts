// The flow of play: title, ready, playing, a crash, pause, a shown solution or replay, and the end of a run.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import { Run } from "../generated/wasm/player.js";
import { BestScore } from "./best-score.ts";
import { Controls } from "./controls.ts";
import { byId } from "./dom.ts";
import { type Card, Hud } from "./hud.ts";
import { howToPlay } from "./instructions.ts";
import { option, showsHints } from "./options.ts";
import { readCues } from "./scene.ts";
import { Sound } from "./sound.ts";
import { Teacher } from "./teacher.ts";
import { TouchButtons } from "./touch-buttons.ts";
import { View } from "./view.ts";
import { type Language, preferredLanguage, WORDS } from "./words.ts";

type Phase = "title" | "ready" | "playing" | "interlude" | "paused" | "over";

const TICK_SECONDS = 1 / 60;
/** The seconds for which a lost or won attempt stays on screen. Taps are ignored meanwhile. */
const INTERLUDE_SECONDS = { failed: 0.7, cleared: 1.2 };
/** For how long time is eased after a pause, while the player finds the controls again. */
const RESUME_EASE_SECONDS = 0.4;
/** After this many failures at one puzzle, help is offered. */
const FAILURES_BEFORE_HELP = 3;

export class Session {
  #phase: Phase = "title";
  #language = preferredLanguage();
  #sound = new Sound(window);
  /** The seconds of play that have passed but have not been stepped yet. */
  #unsteppedSeconds = 0;
  /** The seconds left of an interlude. */
  #wait = 0;
  /** Whether a pause was asked for during the interlude. */
  #pausesNext = false;
  #hasPlayed = false;
  #isBest = false;
  #failures = 0;
  /** The level at which a run starts. */
  #firstLevel: number;
  #game: Cartridge;
  #run: Run;
  /** A level's solution or a bot's replay, which plays in place of the run. */
  #shown: Run | undefined;
  /** The phase to go back to after a bot's replay. */
  #watchedFrom: Phase | undefined;
  #hud: Hud;
  #teacher: Teacher;
  #touchButtons: TouchButtons;
  #view: View;
  #best: BestScore;
  #controls: Controls;

  constructor(game: Cartridge, canvas: HTMLCanvasElement) {
    this.#game = game;
    this.#teacher = new Teacher(game);
    const twist = game.first_levels[this.#teacher.newestAt(Number.POSITIVE_INFINITY) ?? -1];
    const asked = Number(option("level"));
    this.#firstLevel = asked >= 1 ? asked - 1 : (twist ?? 0);
    this.#run = this.#newRun();
    this.#hud = new Hud(game, {
      onWatch: (mechanic) => this.#watch(mechanic),
      onLevel: (level) => this.#restart(level),
    });
    this.#best = new BestScore(game.source);
    this.#view = new View(canvas, game, this.#sound, showsHints());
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
    this.#watch(game.names.indexOf(option("watch") ?? ""));
  }

  #newRun(): Run {
    const seed = option("seed") ?? Math.floor(Math.random() * 2 ** 32);
    return new Run(this.#game.source, Number(seed), this.#firstLevel);
  }

  #enter(phase: Phase) {
    [this.#phase, this.#unsteppedSeconds] = [phase, 0];
    const hasCard = ["title", "paused", "over"].includes(phase);
    this.#controls.isLive = !hasCard && !this.#shown;
    document.body.classList.toggle("live", this.#controls.isLive);
    this.#hud.show(hasCard ? this.#card() : undefined);
  }

  #setLanguage(language: Language) {
    this.#language = this.#view.language = language;
    this.#hud.build(language);
    this.#touchButtons.build(language);
    this.#enter(this.#phase);
  }

  #card(): Card {
    const [words, { title, puzzle }] = [WORDS[this.#language], this.#game];
    const score = `${words.score}: ${Math.floor(this.#run.score())}.`;
    const [best, level] = [`${words.best}: ${this.#best.value}.`, this.#run.level()];
    if (this.#phase === "paused") {
      const offers = { canRestart: true, canShow: puzzle && this.#run.can_demonstrate() };
      return { headline: words.paused, detail: score, go: words.resume, level, ...offers };
    }
    if (this.#phase === "over") {
      const headline = this.#run.is_won() ? words.won : this.#isBest ? words.newBest : words.over;
      return { headline, detail: `${score} ${best}`, go: words.again, level };
    }
    const { about } = this.#game[this.#language];
    return {
      headline: title,
      detail: this.#best.value ? `${about} ${best}` : about,
      go: level > 0 ? `${words.playLevel} ${level + 1}` : words.play,
      level,
    };
  }

  #toggleSound() {
    this.#sound.on = !this.#sound.on;
    byId("sound").ariaPressed = String(this.#sound.on);
  }

  #explain(mechanic: number | undefined) {
    if (mechanic !== undefined) this.#hud.explain(mechanic);
  }

  #pointOutNews() {
    if (showsHints()) this.#explain(this.#teacher.notice(this.#view.inSight));
  }

  #proceed() {
    if (this.#watchedFrom) this.#stopWatching();
    else if (this.#phase === "ready") this.#wake();
    else if (this.#phase === "over") this.#restart();
    else if (this.#phase === "title" || this.#shown) this.#getReady();
    else if (this.#phase === "paused") this.#resume();
  }

  /** A flyer would fall before its player was back, so only it waits for a tap. */
  #resume() {
    this.#getReady();
    if (this.#game.controls === "tap" || this.#phase !== "ready") return;
    this.#wake();
    this.#teacher.ease(RESUME_EASE_SECONDS);
  }

  #wake() {
    // The press that wakes the game is also a flap, a jump or a swap, but it spends no power.
    const { controls } = this.#game;
    if (controls === "tap") this.#controls.forget("other");
    else if (controls !== "walk") this.#controls.forget("main", "other");
    this.#enter("playing");
    [this.#unsteppedSeconds, this.#hasPlayed] = [TICK_SECONDS, true];
    if (!this.#isStuck() && this.#teacher.pointed.size === 0) {
      this.#explain(this.#teacher.newestAt(this.#run.level()));
    }
  }

  #isStuck() {
    const hasFailed = this.#game.puzzle && this.#failures >= FAILURES_BEFORE_HELP;
    return hasFailed && this.#run.can_demonstrate();
  }

  #getReady() {
    // A puzzle has no game over, so its best is kept as it goes.
    if (this.#game.puzzle) this.#best.record(Math.floor(this.#run.score()));
    this.#shown?.free();
    this.#shown = this.#watchedFrom = undefined;
    this.#controls.forget("main", "other", "point");
    this.#view.follow(this.#run, true);
    this.#enter("ready");

    const [level, { levels }] = [this.#run.level(), this.#game[this.#language]];
    const isStuck = this.#isStuck();
    const how = isStuck ? WORDS[this.#language].stuck : howToPlay(this.#game, this.#language);
    this.#hud.say(levels.length > 1 ? (levels[level] ?? "") : "", how);
    if (this.#hasPlayed && !isStuck) this.#explain(this.#teacher.newestAt(level));
    this.#pointOutNews();
    // Where a tap builds or draws, no tap is free to start the game with.
    if (this.#controls.bindings.isPointerGame) this.#wake();
  }

  #restart(level = this.#firstLevel) {
    this.#best.record(Math.floor(this.#run.score()));
    this.#run.free();
    if (level !== this.#firstLevel) this.#failures = 0;
    this.#firstLevel = level;
    this.#run = this.#newRun();
    this.#teacher.pointed.clear();
    this.#getReady();
  }

  #pause() {
    if (this.#watchedFrom) return;
    this.#pausesNext = this.#phase === "interlude";
    if (this.#phase === "playing" || this.#phase === "ready") this.#enter("paused");
  }

  #demonstrate() {
    this.#getReady();
    this.#shown = this.#run.demonstration();
    if (!this.#shown) return;
    this.#view.follow(this.#shown, true);
    this.#enter("playing");
    this.#hud.say("", WORDS[this.#language].showing);
  }

  /** Plays a bot's use of a mechanic, if the page has one. */
  #watch(mechanic: number) {
    const replay = this.#game.replays[mechanic];
    if (!replay) return;
    const from = this.#watchedFrom ?? this.#phase;
    this.#shown?.free();
    this.#shown = this.#run.replay(BigInt(replay.seed), replay.level, replay.inputs, replay.from);
    this.#watchedFrom = from === "title" ? from : this.#run.is_over() ? "over" : "paused";
    this.#view.follow(this.#shown, true);
    this.#enter("playing");
    this.#explain(mechanic);
  }

  #stopWatching() {
    const from = this.#watchedFrom ?? "title";
    this.#shown?.free();
    this.#shown = this.#watchedFrom = undefined;
    this.#view.follow(this.#run, true);
    this.#enter(from);
  }

  #endInterlude() {
    if (this.#watchedFrom && this.#shown) {
      // A replay may span a death, as when the last attempt returns as a ghost.
      this.#view.follow(this.#shown, true);
      this.#enter("playing");
    } else if (this.#run.is_over()) {
      this.#isBest = this.#best.record(Math.floor(this.#run.score()));
      this.#enter("over");
    } else {
      this.#getReady();
    }
    if (this.#pausesNext) this.#pause();
  }

  #tick() {
    const run = this.#shown ?? this.#run;
    if (this.#shown) {
      if (!run.perform()) return this.#watchedFrom ? this.#stopWatching() : this.#getReady();
    } else if (this.#controls.step(run, this.#view.avatar)) this.#view.tap();
    for (const cue of readCues(run.cues())) {
      const mechanic = this.#view.show(cue);
      if (cue.type === "cleared" && this.#watchedFrom) return this.#stopWatching();
      // The engine has already begun the next attempt, so the view keeps the last picture for a
      // while.
      if (cue.type === "failed" || cue.type === "cleared") {
        [this.#phase, this.#wait] = ["interlude", INTERLUDE_SECONDS[cue.type]];
        if (!this.#watchedFrom) this.#failures = cue.type === "failed" ? this.#failures + 1 : 0;
      }
      if (this.#shown) continue;
      if (cue.type === "forgiven")
        this.#explain(this.#game.kinds[cue.index]?.mechanic ?? undefined);
      if (mechanic !== undefined && this.#teacher.isNews(mechanic)) this.#explain(mechanic);
    }
    if (this.#phase !== "playing") return;
    this.#view.follow(run, false);
    if (!this.#shown) this.#pointOutNews();
  }

  frame(elapsed: number) {
    if (this.#phase === "playing") {
      this.#teacher.advance(elapsed);
      this.#unsteppedSeconds += elapsed * (this.#shown ? 1 : this.#teacher.pace);
      while (this.#unsteppedSeconds >= TICK_SECONDS && this.#phase === "playing") {
        this.#unsteppedSeconds -= TICK_SECONDS;
        this.#tick();
      }
    } else if (this.#phase === "interlude") {
      this.#wait -= elapsed;
      if (this.#wait <= 0) this.#endInterlude();
    }
    this.#hud.update(this.#shown ?? this.#run);
    this.#touchButtons.update(this.#shown ?? this.#run, Boolean(this.#shown));
    const share =
      this.#phase === "playing" ? Math.min(1, this.#unsteppedSeconds / TICK_SECONDS) : 1;
    this.#view.draw(
      elapsed,
      share,
      this.#controls,
      this.#shown ? undefined : this.#teacher.pointed,
    );
  }
}
