// One battle from start to end: it turns real time into whole ticks.

import { type Signal, signal } from "@preact/signals";
import {
  type Event,
  eventsOf,
  Fight,
  type Loadout,
  type Status,
  statusOf,
  TICK,
} from "./engine.ts";
import type { Controls } from "./input/controls.ts";

export class Run {
  readonly fight: Fight;
  readonly status: Signal<Status>;
  /** Seconds since the battle ended. */
  over = 0;
  #owed = 0;

  constructor(loadout: Loadout, seed: string) {
    this.fight = new Fight(JSON.stringify(loadout), seed);
    this.status = signal(statusOf(this.fight));
  }

  /** The share of the latest tick that has passed, for drawing between two. */
  get blend(): number {
    return this.status.peek().summary ? 1 : this.#owed / TICK;
  }

  advance(seconds: number, controls: Controls): Event[] {
    if (this.status.peek().summary) {
      this.over += seconds;
      return [];
    }
    this.#owed += seconds;
    if (this.#owed < TICK) return [];
    for (; this.#owed >= TICK; this.#owed -= TICK) controls.step(this.fight);
    this.status.value = statusOf(this.fight);
    return eventsOf(this.fight);
  }
}
