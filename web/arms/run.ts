// One battle from start to end, played or watched: it turns real time into whole ticks.

import { type Signal, signal } from "@preact/signals";
import type { BattleMode } from "./battle-mode.ts";
import {
  type Event,
  eventsOf,
  type Fight,
  type Loadout,
  type ModEffect,
  modEffectsOf,
  type Quest,
  type Status,
  setupOf,
  statusOf,
  TICK,
} from "./engine.ts";
import type { Controls } from "./input/controls.ts";
import type { Mod } from "./mods.ts";
import type { Bests } from "./saved.ts";

/**
 * Seconds for which the mat stands still before endless play, so that the player finds the hero.
 */
const ENDLESS_DELAY = 1.5;

interface RunOptions {
  mod: Mod | null;
  /** Absent when a replay is watched. */
  mode?: BattleMode;
  /** The text of the replay that is watched. */
  watched?: string;
}

export class Run {
  readonly status: Signal<Status>;
  readonly loadout: Loadout;
  readonly quest: Quest | undefined;
  readonly mod: Mod | null;
  readonly mode: BattleMode | undefined;
  readonly startedAt = Date.now();
  /** A replay can be paused, and run at another speed. */
  readonly replayPaused = signal(false);
  readonly speed = signal(1);
  /** Seconds since the battle ended. */
  secondsSinceEnd = 0;
  /** The personal bests as they stood before its result, if it counts towards any. */
  bestsBefore: Bests | undefined;
  readonly #watched: string | undefined;
  /** Seconds that have passed and have not yet been played as ticks. */
  #unplayed = 0;

  constructor(
    readonly fight: Fight,
    { mod, mode, watched }: RunOptions,
  ) {
    ({ loadout: this.loadout, quest: this.quest } = setupOf(fight));
    [this.mod, this.mode, this.#watched] = [mod, mode, watched];
    this.status = signal(statusOf(fight));
  }

  get watching(): boolean {
    return this.#watched !== undefined;
  }

  /** Whether this is endless play that the player has yet to end. */
  get isEndless(): boolean {
    const { summary, secondsLeft } = this.status.peek();
    return !this.watching && !summary && secondsLeft <= 0;
  }

  /** The replay file's text, once the battle has ended. */
  get replay(): string {
    return this.#watched ?? this.fight.replay() ?? "";
  }

  /** The share of the latest tick that has passed, for drawing between two. */
  get blend(): number {
    return this.status.peek().summary ? 1 : Math.max(0, this.#unplayed / TICK);
  }

  /**
   * Plays the ticks due in `seconds`. Any left after `tickBudgetMs` of work are dropped, not
   * queued.
   */
  advance(seconds: number, controls: Controls, tickBudgetMs: number): [Event[], ModEffect[]] {
    if (this.status.peek().summary) {
      this.secondsSinceEnd += seconds;
      return [[], []];
    }
    this.#unplayed += seconds;
    if (this.#unplayed < TICK) return [[], []];
    const until = performance.now() + tickBudgetMs;
    for (; this.#unplayed >= TICK; this.#unplayed -= TICK) {
      if (performance.now() <= until) controls.step(this.fight);
    }
    this.status.value = statusOf(this.fight);
    return [eventsOf(this.fight), this.mod ? modEffectsOf(this.fight) : []];
  }

  goOn(): void {
    this.fight.goOn();
    this.#restart(-ENDLESS_DELAY);
  }

  retire(): void {
    this.fight.retire();
    this.#restart(0);
  }

  seek(tick: number): void {
    this.fight.seek(Math.max(0, tick));
    this.#restart(0);
  }

  #restart(unplayed: number): void {
    [this.#unplayed, this.secondsSinceEnd] = [unplayed, 0];
    this.status.value = statusOf(this.fight);
  }
}
