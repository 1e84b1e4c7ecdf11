// The flow from screen to screen, and the frame that drives the battle, the picture and the sound.

import { batch, signal } from "@preact/signals";
import type { Summary } from "../generated/types/arena/Summary.ts";
import { Coach } from "./coach.ts";
import { Controls } from "./input/controls.ts";
import { Pad } from "./input/gamepad.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { Run } from "./run.ts";
import { type Bests, bests, latestBests, loadout } from "./saved.ts";
import type { Theatre } from "./scene/theatre.ts";
import { Effects } from "./sound/effects.ts";
import { type Mood, Music } from "./sound/music.ts";
import { Synth } from "./sound/synth.ts";

export const STEPS = ["character", "loadout", "ready"] as const;

export type Step = (typeof STEPS)[number];
export type Screen = Step | "battle" | "paused" | "result";

/** After a longer frame the battle slows down, where catching up would play it unseen. */
const LONGEST_FRAME = 0.25;
/** Seconds for which the ending plays on the mat before the result is shown. */
const ENDING = 1.6;
const FINALE_SECONDS = 30;

export class Game {
  readonly screen = signal<Screen>("character");
  readonly run = signal<Run | null>(null);
  readonly starting = signal(false);
  /** The personal bests as they stood before the latest result. */
  readonly bestsBefore = signal<Bests>(bests.peek());
  /** The tick of the latest event of each kind that the HUD announces. */
  readonly latest = signal<Partial<Record<"surge" | "hurt" | "nova", number>>>({});
  readonly controls = new Controls();
  readonly coach = new Coach();
  readonly effects: Effects;
  /** The seed of every battle, where a link gave one. */
  seed: string | undefined;
  readonly #music: Music;
  readonly #pad = new Pad(this.controls, this);

  constructor(readonly theatre: Theatre) {
    const synth = new Synth();
    this.effects = new Effects(synth);
    this.#music = new Music(synth);
    listenToKeyboard(this.controls, this);
    for (const name of ["blur", "visibilitychange"]) addEventListener(name, () => this.pause());
    theatre.stage.renderer.domElement.addEventListener("webglcontextlost", () => this.pause());
  }

  inPlay(): boolean {
    return this.screen.peek() === "battle";
  }

  /** Starts a battle once its models are there. */
  async start(): Promise<void> {
    if (this.starting.value) return;
    const [chosen, from] = [loadout.value, this.screen.value];
    this.starting.value = true;
    await this.theatre.prepare(chosen);
    this.starting.value = false;
    if (this.screen.value !== from) return;

    this.run.value?.fight.free();
    this.theatre.open(chosen);
    this.coach.reset();
    this.controls.forget();
    batch(() => {
      this.latest.value = {};
      this.run.value = new Run(chosen, this.seed ?? String(Math.floor(Math.random() * 2 ** 53)));
      this.screen.value = document.hidden ? "paused" : "battle";
    });
  }

  pause(): void {
    if (this.inPlay() && !this.run.peek()?.status.peek().summary) this.screen.value = "paused";
  }

  resume(): void {
    this.controls.forget();
    this.screen.value = "battle";
  }

  togglePause(): void {
    if (this.screen.value === "paused") this.resume();
    else this.pause();
  }

  back(): void {
    const earlier = STEPS[STEPS.indexOf(this.screen.value as Step) - 1];
    if (earlier) this.screen.value = earlier;
    else if (this.screen.value === "paused") this.resume();
  }

  /** Moves everything on by a frame that took this many seconds, short of drawing it. */
  update(elapsed: number): void {
    const seconds = Math.min(elapsed, LONGEST_FRAME);
    this.#pad.poll(seconds);
    const run = this.run.peek();
    if (run && this.inPlay()) this.#play(run, seconds);

    const screen = this.screen.peek();
    if (run && (screen === "battle" || screen === "paused")) {
      const passed = screen === "battle" ? seconds : 0;
      this.theatre.showBattle(run.fight, run.status.peek(), run.blend, passed);
    } else {
      const outcome = screen === "result" ? run?.status.peek().summary?.outcome : undefined;
      this.theatre.showTurntable({ armed: screen !== "character", outcome }, seconds);
    }
    this.#music.play(this.#mood());
  }

  #play(run: Run, seconds: number): void {
    for (const event of run.advance(seconds, this.controls)) {
      this.theatre.battlefield.react(event);
      this.effects.react(event);
      this.coach.react(event);
      if (event.type === "surge" || event.type === "hurt" || event.type === "nova") {
        this.latest.value = { ...this.latest.peek(), [event.type]: run.status.peek().tick };
      }
      const summary = event.type === "end" && run.status.peek().summary;
      if (summary) this.#record(summary);
    }
    this.coach.update(run.status.peek(), this.controls.steering, seconds);
    if (run.over >= ENDING) this.screen.value = "result";
  }

  #record(summary: Summary): void {
    const before = latestBests();
    this.bestsBefore.value = before;
    bests.value = {
      defeated: Math.max(before.defeated, summary.defeated),
      streak: Math.max(before.streak, summary.best_streak),
      seconds: Math.max(before.seconds, summary.seconds),
    };
  }

  #mood(): Mood {
    const status = this.run.peek()?.status.peek();
    if (this.screen.peek() === "paused") return "silent";
    if (!status || !this.inPlay()) return "menu";
    if (status.summary) return "silent";
    if (status.frenzy > 0) return "frenzy";
    return status.secondsLeft <= FINALE_SECONDS ? "finale" : "battle";
  }
}
