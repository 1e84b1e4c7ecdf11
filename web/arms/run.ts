// One battle from start to end, played or watched: it turns real time into whole ticks.

import { type Signal, signal } from "@preact/signals";
import {
  type Deed,
  deedsOf,
  type Event,
  eventsOf,
  type Fight,
  type Loadout,
  type Quest,
  type Status,
  setupOf,
  statusOf,
  TICK,
} from "./engine.ts";
import type { Controls } from "./input/controls.ts";
import type { Mod } from "./mods.ts";
import type { Occasion } from "./occasion.ts";
import type { Bests } from "./saved.ts";

/** Seconds for which the mat stands still before endless play, so that the player finds the hero. */
const BREATH = 1.5;

interface Terms {
  mod: Mod | null;
  /** Of a battle that is played. */
  occasion?: Occasion;
  /** The file of one that is watched. */
  watched?: string;
}

export class Run {
  readonly status: Signal<Status>;
  readonly loadout: Loadout;
  readonly quest: Quest | undefined;
  readonly mod: Mod | null;
  readonly occasion: Occasion | undefined;
  readonly startedAt = Date.now();
  /** A replay can be held still, and run at another speed. */
  readonly held = signal(false);
  readonly speed = signal(1);
  /** Seconds since the battle ended. */
  over = 0;
  /** The personal bests as they stood before its result, if it counts towards any. */
  bestsBefore: Bests | undefined;
  readonly #watched: string | undefined;
  #owed = 0;

  constructor(
    readonly fight: Fight,
    { mod, occasion, watched }: Terms,
  ) {
    ({ loadout: this.loadout, quest: this.quest } = setupOf(fight));
    [this.mod, this.occasion, this.#watched] = [mod, occasion, watched];
    this.status = signal(statusOf(fight));
  }

  get watching(): boolean {
    return this.#watched !== undefined;
  }

  /** Its file, once it has ended. */
  get replay(): string {
    return this.#watched ?? this.fight.replay() ?? "";
  }

  /** The share of the latest tick that has passed, for drawing between two. */
  get blend(): number {
    return this.status.peek().summary ? 1 : Math.max(0, this.#owed / TICK);
  }

  /** Ticks that are still owed after `patience` milliseconds of work are let go: it slows down. */
  advance(seconds: number, controls: Controls, patience: number): [Event[], Deed[]] {
    if (this.status.peek().summary) {
      this.over += seconds;
      return [[], []];
    }
    this.#owed += seconds;
    if (this.#owed < TICK) return [[], []];
    const until = performance.now() + patience;
    for (; this.#owed >= TICK; this.#owed -= TICK) {
      if (performance.now() <= until) controls.step(this.fight);
    }
    this.status.value = statusOf(this.fight);
    return [eventsOf(this.fight), this.mod ? deedsOf(this.fight) : []];
  }

  goOn(): void {
    this.fight.goOn();
    this.#restart(-BREATH);
  }

  seek(tick: number): void {
    this.fight.seek(Math.max(0, tick));
    this.#restart(0);
  }

  #restart(owed: number): void {
    [this.#owed, this.over] = [owed, 0];
    this.status.value = statusOf(this.fight);
  }
}
