// The flow of play: title, ready, playing, a crash, pause and the end of a run.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import { Run } from "../generated/wasm/player.js";
import { Best } from "./best.ts";
import { Controls, HOW } from "./controls.ts";
import { Hud, part, write } from "./hud.ts";
import { readCues } from "./scene.ts";
import { Sound } from "./sound.ts";
import { View } from "./view.ts";

type Phase = "title" | "ready" | "playing" | "interlude" | "paused" | "over";

const TICK = 1 / 60;
/** Seconds for which a crash stays on screen, and the taps that came too late are ignored. */
const INTERLUDE = 0.7;
const TIP_SECONDS = 4;

export class Session {
  #phase: Phase = "title";
  #sound = new Sound();
  #taught = new Set<string>();
  /** Seconds of play that have yet to be stepped, and that are left of an interlude or a tip. */
  #owed = 0;
  #wait = 0;
  #game: Cartridge;
  #run: Run;
  #hud: Hud;
  #view: View;
  #best: Best;
  #controls: Controls;

  constructor(game: Cartridge, canvas: HTMLCanvasElement) {
    this.#game = game;
    this.#run = this.#newRun();
    this.#hud = new Hud(game);
    this.#best = new Best(game.source);
    this.#view = new View(canvas, game, this.#sound);
    this.#controls = new Controls(canvas, game.size, game.controls, () => this.#proceed());
    this.#view.follow(this.#run, true);
    const best = this.#best.value ? ` Best: ${this.#best.value}.` : "";
    this.#hud.show({ headline: game.title, detail: game.about + best, go: "Play" });

    const togglePause = () => (this.#phase === "paused" ? this.#proceed() : this.#pause());
    part("go").onclick = () => this.#proceed();
    part("restart").onclick = () => this.#restart();
    part("pause").onclick = togglePause;
    part("sound").onclick = (event) => {
      this.#toggleSound();
      // After a click, Space must go back to the game.
      if (event.detail > 0) part("sound").blur();
    };
    addEventListener("blur", () => this.#pause());
    addEventListener("keydown", ({ code, repeat, ctrlKey, metaKey }) => {
      if (repeat || ctrlKey || metaKey) return;
      if (code === "KeyP" || code === "Escape") togglePause();
      if (code === "KeyR") this.#restart();
      if (code === "KeyM") this.#toggleSound();
    });
  }

  /** `#seed=7` in the address plays the same course each time. */
  #newRun(): Run {
    const chosen = /seed=(\d+)/.exec(location.hash)?.[1];
    return new Run(this.#game.source, Number(chosen ?? Math.floor(Math.random() * 2 ** 32)));
  }

  #toggleSound() {
    this.#sound.on = !this.#sound.on;
    part("sound").ariaPressed = String(this.#sound.on);
  }

  #proceed() {
    this.#sound.wake();
    if (this.#phase === "over") this.#restart();
    else if (this.#phase === "title" || this.#phase === "paused") this.#getReady();
    else if (this.#phase === "ready") {
      this.#phase = "playing";
      this.#owed = TICK;
      write("tip", "");
    }
  }

  #getReady() {
    this.#phase = "ready";
    this.#view.follow(this.#run, true);
    this.#hud.show();
    write("tip", HOW[this.#game.controls] ?? "");
  }

  #restart() {
    this.#best.offer(Math.floor(this.#run.score()));
    this.#run.free();
    this.#run = this.#newRun();
    this.#getReady();
  }

  #pause() {
    if (this.#phase !== "playing" && this.#phase !== "ready") return;
    this.#phase = "paused";
    const detail = `Score: ${Math.floor(this.#run.score())}.`;
    this.#hud.show({ headline: "Paused", detail, go: "Resume", canRestart: true });
  }

  #finish() {
    this.#phase = "over";
    const score = Math.floor(this.#run.score());
    const isBest = this.#best.offer(score);
    const headline = this.#run.is_won() ? "You won!" : isBest ? "New best!" : "Game over";
    const detail = `Score: ${score}. Best: ${this.#best.value}.`;
    this.#hud.show({ headline, detail, go: "Play again" });
  }

  #tick() {
    if (this.#controls.step(this.#run)) this.#view.tap();
    const cues = readCues(this.#run.cues());
    // A mechanic is shown once a tick, however many of its rules fired.
    const shown = new Set<number | null | undefined>();
    for (const cue of cues) {
      const owner = cue.type === "fired" ? this.#game.shows[cue.index] : undefined;
      if (owner !== undefined && shown.has(owner)) continue;
      shown.add(owner);
      const mechanic = this.#view.show(cue);
      if (mechanic && !this.#taught.has(mechanic.name)) {
        this.#taught.add(mechanic.name);
        write("tip", `${mechanic.title}: ${mechanic.hint}`);
        this.#wait = TIP_SECONDS;
      }
    }
    if (cues.some((cue) => cue.type === "failed" || cue.type === "cleared")) {
      // The engine is already at the next attempt, so the view keeps the last picture.
      [this.#phase, this.#wait] = ["interlude", INTERLUDE];
    } else {
      this.#view.follow(this.#run, false);
    }
  }

  frame(elapsed: number) {
    this.#wait -= elapsed;
    if (this.#phase === "playing") {
      this.#owed += elapsed;
      for (; this.#owed >= TICK && this.#phase === "playing"; this.#owed -= TICK) this.#tick();
      if (this.#wait <= 0) write("tip", "");
    } else if (this.#phase === "interlude" && this.#wait <= 0) {
      if (this.#run.is_over()) this.#finish();
      else this.#getReady();
    }
    this.#hud.update(this.#run);
    this.#view.draw(elapsed, this.#phase === "playing" ? Math.min(1, this.#owed / TICK) : 1);
  }
}
