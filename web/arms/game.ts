// The flow from screen to screen, and the frame that drives the battle, the picture and the sound.

import { batch, signal } from "@preact/signals";
import { dismiss, problem, success } from "../ui/notices.ts";
import { forgetLink, keepLoadout } from "./address.ts";
import { battleMode, FREE_PLAY, nextMod, nextQuest } from "./battle-mode.ts";
import { dailySeed, Fight, type Setup, setupOf } from "./engine.ts";
import { Controls } from "./input/controls.ts";
import { Pad } from "./input/gamepad.ts";
import { listenToKeyboard } from "./input/keyboard.ts";
import { Mashing } from "./input/mashing.ts";
import type { SlotId } from "./models/slots.ts";
import { readMod } from "./mods.ts";
import { recordResult } from "./personal-bests.ts";
import { verifyReplay } from "./replays.ts";
import { Run } from "./run.ts";
import { keptLoadout, loadout } from "./saved.ts";
import type { GameView } from "./scene/game-view.ts";
import { SoundEffects } from "./sound/effects.ts";
import { type Mood, Music } from "./sound/music.ts";
import { Synth } from "./sound/synth.ts";
import { lentToys, lookOfFoe } from "./toys/looks.ts";
import type { Toy } from "./toys/shelf.ts";
import { Tutorial } from "./tutorial.ts";

export const STEPS = ["character", "loadout", "ready"] as const;

export type Step = (typeof STEPS)[number];
export type Screen = Step | "battle" | "paused" | "result" | "bench";

/** What the toy bench is opened for: a toy for a slot, one to change, or one that was sent. */
export type BenchOrder = { slot: SlotId } | { edit: Toy } | { gift: Toy };

/** A longer frame counts as this many seconds: the battle slows down instead of skipping ahead. */
const MAX_FRAME_SECONDS = 0.25;
/** Seconds for which the ending plays on the mat before the result is shown. */
const ENDING_SECONDS = 1.6;
const FINALE_SECONDS = 30;
/** Seconds for which an error may cover a battle. Elsewhere it stays until it is dismissed. */
const ERROR_SECONDS = 5;

export class Game {
  readonly screen = signal<Screen>("character");
  readonly run = signal<Run | null>(null);
  readonly starting = signal(false);
  /** The tick of the latest event of each kind that the HUD announces. */
  readonly latest = signal<Partial<Record<"surge" | "hurt" | "nova", number>>>({});
  /** The bench takes this, and then clears it. */
  readonly benchOrder = signal<BenchOrder | undefined>(undefined);
  readonly controls = new Controls();
  readonly tutorial = new Tutorial();
  readonly mashing = new Mashing(() => this.inPlay());
  readonly sounds: SoundEffects;
  /** The seed of every battle, where a link gave one. */
  seed: string | undefined;
  /** Milliseconds that one frame's ticks may take, however much work a mod asks for. */
  tickBudgetMs = 40;
  /** While a replay is watched: the battle, the screen and the lent toys to go back to. */
  #beforeReplay: { run: Run | null; screen: Screen; lent: Toy[] } | undefined;
  /** The screen from which the bench was opened. */
  #beforeBench: Screen = "character";
  /** Whether the window has lost the focus, which it may do while a battle's models load. */
  #isAway = false;
  /** Seconds of battle for which an error has been on screen. */
  #errorAge = 0;
  readonly #music: Music;
  readonly #pad = new Pad(this.controls, this);

  constructor(readonly view: GameView) {
    const synth = new Synth();
    this.sounds = new SoundEffects(synth);
    this.#music = new Music(synth);
    listenToKeyboard(this.controls, this);
    this.mashing.listen();
    for (const name of ["blur", "focus", "visibilitychange"]) {
      addEventListener(name, () => {
        this.#isAway = name === "blur" || document.hidden;
        if (this.#isAway && this.inPlay()) this.pause();
      });
    }
    view.stage.renderer.domElement.addEventListener("webglcontextlost", () => this.pause());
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
    keepLoadout(chosen);
    dismiss();
    success.value = null;
    await this.view.prepare({ loadout: chosen, quest: nextQuest.value });
    this.starting.value = false;
    if (this.screen.value !== from || this.#beforeReplay) return;

    const [next, mod] = [battleMode.value, nextMod.value];
    const setup: Setup = { loadout: chosen, mod: mod?.source, quest: nextQuest.value };
    const seed = next.kind === "daily" ? dailySeed(Date.now()) : this.seed;
    const fight = new Fight(
      JSON.stringify(setup),
      seed ?? `${Math.floor(Math.random() * 2 ** 53)}`,
    );
    this.run.value?.fight.free();
    this.tutorial.reset();
    this.#show(new Run(fight, { mod, mode: next }), this.#isAway ? "paused" : "battle");
  }

  /** Verifies a replay, then shows it, with any `toys`. Throws a Rejection, and then nothing has changed. */
  async watch(text: string, toys?: Toy[]): Promise<void> {
    const fight = await verifyReplay(text);
    if (!fight) return;
    const setup = setupOf(fight);
    const mod = setup.mod === undefined ? null : readMod(setup.mod);
    const lent = lentToys.value;
    lentToys.value = toys ?? lent;
    await this.view.prepare(setup);
    if (this.#beforeReplay) this.run.value?.fight.free();
    else this.#beforeReplay = { run: this.run.value, screen: this.screen.value, lent };
    dismiss();
    this.#show(new Run(fight, { mod, watched: text }), "battle");
  }

  /** Goes back to what was there before the replay. */
  stopWatching(): void {
    if (!this.#beforeReplay) return;
    const [{ run, screen, lent }, watched] = [this.#beforeReplay, this.run.value];
    this.#beforeReplay = undefined;
    if (location.hash.includes("watch=")) forgetLink("fragment");
    const ended = run?.status.peek().summary;
    this.#show(run, screen !== "battle" ? screen : ended ? "result" : "paused");
    lentToys.value = lent;
    watched?.fight.free();
  }

  seek(tick: number): void {
    this.run.value?.seek(tick);
    this.view.cut();
    batch(() => {
      this.latest.value = {};
      this.screen.value = "battle";
    });
  }

  /** Takes a battle that was won into endless play. */
  goOn(): void {
    this.run.value?.goOn();
    this.view.cut();
    this.resume();
  }

  /** Ends endless play where it stands, and keeps its bests and its replay. */
  endRun(): void {
    const run = this.run.peek();
    run?.retire();
    const summary = run?.status.peek().summary;
    if (!run || !summary) return;
    if (summary.endless) run.bestsBefore = recordResult(run, summary);
    this.screen.value = "result";
  }

  /** Goes back to the latest battle or its result, if there is one. */
  returnToRun(): void {
    const run = this.run.peek();
    if (run) this.screen.value = run.status.peek().summary ? "result" : "paused";
  }

  goTo(step: Step): void {
    batch(() => {
      this.stopWatching();
      this.screen.value = step;
    });
  }

  openBench(order?: BenchOrder): void {
    batch(() => {
      this.stopWatching();
      this.pause();
      if (this.screen.value !== "bench") this.#beforeBench = this.screen.value;
      this.benchOrder.value = order;
      this.screen.value = "bench";
    });
  }

  /** Goes back to where the bench was opened, or on to Ready unless that is a paused battle. */
  closeBench(to: "back" | "play" = "back"): void {
    const step = STEPS.find((step) => step === this.#beforeBench);
    if (to === "play" && this.#beforeBench !== "paused") this.goTo("ready");
    else if (step) this.goTo(step);
    else this.returnToRun();
  }

  returnToFreePlay(): void {
    lentToys.value = [];
    this.seed = undefined;
    loadout.value = keptLoadout.value;
    battleMode.value = FREE_PLAY;
    forgetLink("whole");
  }

  pause(): void {
    const run = this.run.peek();
    if (this.screen.peek() !== "battle" || !run || run.status.peek().summary) return;
    if (run.watching) run.replayPaused.value = true;
    else this.screen.value = "paused";
    this.mashing.pass(Infinity);
  }

  resume(): void {
    this.controls.forget();
    this.screen.value = "battle";
  }

  togglePause(): void {
    const replayPaused = this.run.peek()?.replayPaused;
    if (this.screen.value === "paused") this.resume();
    else if (replayPaused?.value) replayPaused.value = false;
    else this.pause();
  }

  back(): void {
    const earlier = STEPS[STEPS.indexOf(this.screen.value as Step) - 1];
    if (earlier) this.screen.value = earlier;
    else if (this.screen.value === "paused") this.resume();
    else if (this.screen.value === "bench") this.closeBench();
    else this.stopWatching();
  }

  /** Advances the game by a frame of `elapsed` seconds. It draws nothing. */
  update(elapsed: number): void {
    const seconds = Math.min(elapsed, MAX_FRAME_SECONDS);
    this.mashing.pass(seconds);
    this.#pad.poll(seconds);
    const run = this.run.peek();
    const moving = run && this.screen.peek() === "battle" && !run.replayPaused.peek();
    const passed = moving ? seconds * (run.status.peek().summary ? 1 : run.speed.peek()) : 0;
    if (moving) this.#play(run, passed);
    this.#errorAge = moving && problem.peek() ? this.#errorAge + seconds : 0;
    if (this.#errorAge > ERROR_SECONDS) dismiss();

    const screen = this.screen.peek();
    if (run && (screen === "battle" || screen === "paused")) {
      this.view.showBattle(run.fight, run.status.peek(), run.blend, passed);
    } else {
      const ended = screen === "result" ? run : null;
      const [played, outcome] = [ended?.loadout, ended?.status.peek().summary?.outcome];
      const foe = screen === "ready" ? nextQuest.peek()?.foe : undefined;
      const display = { loadout: played ?? loadout.peek(), armed: screen !== "character", outcome };
      const monster = foe?.look ? lookOfFoe(foe) : undefined;
      this.view.showTurntable({ ...display, monster }, seconds);
    }
    this.#music.play(this.#mood());
  }

  #show(run: Run | null, screen: Screen): void {
    if (run) this.view.open(run);
    this.controls.forget();
    batch(() => {
      this.latest.value = {};
      this.tutorial.lesson.value = undefined;
      this.run.value = run;
      this.screen.value = screen;
    });
  }

  #play(run: Run, seconds: number): void {
    const [events, modEffects] = run.advance(seconds, this.controls, this.tickBudgetMs);
    const status = run.status.peek();
    for (const event of events) {
      this.view.battlefield.react(event);
      this.sounds.react(event);
      if (!run.watching) this.tutorial.react(event);
      if (event.type === "surge" || event.type === "hurt" || event.type === "nova") {
        this.latest.value = { ...this.latest.peek(), [event.type]: status.tick };
      }
      if (event.type === "end" && status.summary)
        run.bestsBefore = recordResult(run, status.summary);
    }
    for (const effect of modEffects) this.view.battlefield.showModEffect(effect);
    if (!run.watching) this.tutorial.update(status, this.controls.steering, seconds);
    if (run.secondsSinceEnd >= ENDING_SECONDS) this.screen.value = "result";
  }

  #mood(): Mood {
    const [run, screen] = [this.run.peek(), this.screen.peek()];
    if (screen === "paused") return "silent";
    if (!run || screen !== "battle") return "menu";
    const status = run.status.peek();
    if (status.summary || run.replayPaused.peek()) return "silent";
    if (status.frenzy > 0) return "frenzy";
    return status.secondsLeft <= FINALE_SECONDS ? "finale" : "battle";
  }
}
