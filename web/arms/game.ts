// The flow from screen to screen, and the frame that drives the battle, the picture and the sound.

import { batch, signal } from "@preact/signals";
import { dismiss } from "../ui/notices.ts";
import { Coach } from "./coach.ts";
import { dailySeed, Fight, type Setup, setupOf } from "./engine.ts";
import { Controls } from "./input/controls.ts";
import { Pad } from "./input/gamepad.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { forgetLink } from "./link.ts";
import { readMod } from "./mods.ts";
import { FREE, nextMod, occasion } from "./occasion.ts";
import { record } from "./records.ts";
import { check } from "./replays.ts";
import { Run } from "./run.ts";
import { loadout } from "./saved.ts";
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
  /** The tick of the latest event of each kind that the HUD announces. */
  readonly latest = signal<Partial<Record<"surge" | "hurt" | "nova", number>>>({});
  readonly controls = new Controls();
  readonly coach = new Coach();
  readonly effects: Effects;
  /** The seed of every battle, where a link gave one. */
  seed: string | undefined;
  /** Milliseconds that one frame's ticks may take, however much work a mod asks for. */
  patience = 40;
  /** What a replay took the place of. */
  #behind: { run: Run | null; screen: Screen } | undefined;
  /** Whether the window has lost the focus, which it may do while a battle's models load. */
  #isAway = false;
  readonly #music: Music;
  readonly #pad = new Pad(this.controls, this);

  constructor(readonly theatre: Theatre) {
    const synth = new Synth();
    this.effects = new Effects(synth);
    this.#music = new Music(synth);
    listenToKeyboard(this.controls, this);
    for (const name of ["blur", "focus", "visibilitychange"]) {
      addEventListener(name, () => {
        this.#isAway = name === "blur" || document.hidden;
        if (this.#isAway && this.inPlay()) this.pause();
      });
    }
    theatre.stage.renderer.domElement.addEventListener("webglcontextlost", () => this.pause());
  }

  /** Whether the controls move the hero. */
  inPlay(): boolean {
    return this.screen.peek() === "battle" && !this.run.peek()?.watching;
  }

  /** Starts a battle once its models are there. */
  async start(): Promise<void> {
    if (this.starting.value) return;
    const [chosen, from] = [loadout.value, this.screen.value];
    [this.starting.value, this.#isAway] = [true, document.hidden];
    await this.theatre.prepare(chosen);
    this.starting.value = false;
    if (this.screen.value !== from || this.#behind) return;

    const [next, mod] = [occasion.value, nextMod.value];
    const quest = next.kind === "quest" ? next.quest : undefined;
    const setup: Setup = { loadout: chosen, mod: mod?.source, quest };
    const seed = next.kind === "daily" ? dailySeed(Date.now()) : this.seed;
    const fight = new Fight(
      JSON.stringify(setup),
      seed ?? `${Math.floor(Math.random() * 2 ** 53)}`,
    );
    this.run.value?.fight.free();
    this.coach.reset();
    this.#show(new Run(fight, { mod, occasion: next }), this.#isAway ? "paused" : "battle");
  }

  /** Shows a replay once it has proved true. Throws a Rejection, and then nothing has changed. */
  async watch(text: string): Promise<void> {
    const fight = await check(text);
    if (!fight) return;
    const setup = setupOf(fight);
    const mod = setup.mod === undefined ? null : readMod(setup.mod);
    await this.theatre.prepare(setup.loadout);
    if (this.#behind) this.run.value?.fight.free();
    else this.#behind = { run: this.run.value, screen: this.screen.value };
    dismiss();
    this.#show(new Run(fight, { mod, watched: text }), "battle");
  }

  /** Goes back to what was there before the replay. */
  stopWatching(): void {
    if (!this.#behind) return;
    const [{ run, screen }, watched] = [this.#behind, this.run.value];
    this.#behind = undefined;
    if (location.hash.includes("watch=")) forgetLink("fragment");
    const ended = run?.status.peek().summary;
    this.#show(run, screen !== "battle" ? screen : ended ? "result" : "paused");
    watched?.fight.free();
  }

  seek(tick: number): void {
    this.run.value?.seek(tick);
    this.theatre.cut();
    batch(() => {
      this.latest.value = {};
      this.screen.value = "battle";
    });
  }

  /** Takes a battle that was won into endless play. */
  goOn(): void {
    this.run.value?.goOn();
    this.theatre.cut();
    this.resume();
  }

  goTo(step: Step): void {
    batch(() => {
      this.stopWatching();
      this.screen.value = step;
    });
  }

  leaveOccasion(): void {
    this.seed = undefined;
    occasion.value = FREE;
    forgetLink("whole");
  }

  pause(): void {
    const run = this.run.peek();
    if (this.screen.peek() !== "battle" || !run || run.status.peek().summary) return;
    if (run.watching) run.held.value = true;
    else this.screen.value = "paused";
  }

  resume(): void {
    this.controls.forget();
    this.screen.value = "battle";
  }

  togglePause(): void {
    const held = this.run.peek()?.held;
    if (this.screen.value === "paused") this.resume();
    else if (held?.value) held.value = false;
    else this.pause();
  }

  back(): void {
    const earlier = STEPS[STEPS.indexOf(this.screen.value as Step) - 1];
    if (earlier) this.screen.value = earlier;
    else if (this.screen.value === "paused") this.resume();
    else this.stopWatching();
  }

  /** Moves everything on by a frame that took this many seconds, short of drawing it. */
  update(elapsed: number): void {
    const seconds = Math.min(elapsed, LONGEST_FRAME);
    this.#pad.poll(seconds);
    const run = this.run.peek();
    const moving = run && this.screen.peek() === "battle" && !run.held.peek();
    const passed = moving ? seconds * (run.status.peek().summary ? 1 : run.speed.peek()) : 0;
    if (moving) this.#play(run, passed);

    const screen = this.screen.peek();
    if (run && (screen === "battle" || screen === "paused")) {
      this.theatre.showBattle(run.fight, run.status.peek(), run.blend, passed);
    } else {
      const ended = screen === "result" ? run : null;
      const [worn, outcome] = [ended?.loadout, ended?.status.peek().summary?.outcome];
      const display = { loadout: worn ?? loadout.peek(), armed: screen !== "character", outcome };
      this.theatre.showTurntable(display, seconds);
    }
    this.#music.play(this.#mood());
  }

  #show(run: Run | null, screen: Screen): void {
    if (run) this.theatre.open(run.loadout);
    this.controls.forget();
    batch(() => {
      this.latest.value = {};
      this.coach.lesson.value = undefined;
      this.run.value = run;
      this.screen.value = screen;
    });
  }

  #play(run: Run, seconds: number): void {
    const [events, deeds] = run.advance(seconds, this.controls, this.patience);
    const status = run.status.peek();
    for (const event of events) {
      this.theatre.battlefield.react(event);
      this.effects.react(event);
      if (!run.watching) this.coach.react(event);
      if (event.type === "surge" || event.type === "hurt" || event.type === "nova") {
        this.latest.value = { ...this.latest.peek(), [event.type]: status.tick };
      }
      if (event.type === "end" && status.summary) run.bestsBefore = record(run, status.summary);
    }
    for (const deed of deeds) this.theatre.battlefield.witness(deed);
    if (!run.watching) this.coach.update(status, this.controls.steering, seconds);
    if (run.over >= ENDING) this.screen.value = "result";
  }

  #mood(): Mood {
    const [run, screen] = [this.run.peek(), this.screen.peek()];
    if (screen === "paused") return "silent";
    if (!run || screen !== "battle") return "menu";
    const status = run.status.peek();
    if (status.summary || run.held.peek()) return "silent";
    if (status.frenzy > 0) return "frenzy";
    return status.secondsLeft <= FINALE_SECONDS ? "finale" : "battle";
  }
}
