// Decides when an evolved mechanic is explained: its new things are pointed out the first time that
// they are seen, and time is eased so that the player can read and try it.

import type { Cartridge } from "../generated/types/evolve/Cartridge.ts";
import type { Body } from "./scene.ts";

const POINTING_SECONDS = 3.5;
const LESSON_EASE_SECONDS = 2.6;
/** The share of its usual pace at which an eased game runs. */
const EASED_PACE = 0.35;
/** How long the pace takes to fall, and to come back. A sudden change would cost a life. */
const [SLOWING_SECONDS, RECOVERY_SECONDS] = [0.25, 0.9];

export class Teacher {
  /** The share of real time that passes in the game. */
  pace = 1;
  /** The things that are being pointed out, with the seconds left for each, by id. */
  pointed = new Map<number, number>();
  #knownKinds = new Set<number>();
  #easedFor = new Set<number>();
  #explained = new Set<number>();
  #easeLeft = 0;
  #game: Pick<Cartridge, "kinds" | "since" | "first_levels">;

  constructor(game: Pick<Cartridge, "kinds" | "since" | "first_levels">) {
    this.#game = game;
  }

  /** The newest evolved mechanic that is in play at a level. */
  newestAt(level: number): number | undefined {
    const { since, first_levels } = this.#game;
    const met = [...since.keys()].filter(
      (it) => (since[it] ?? 1) > 1 && (first_levels[it] ?? 0) <= level,
    );
    return met.sort((a, b) => (since[a] ?? 0) - (since[b] ?? 0)).at(-1);
  }

  /** Takes in the things in sight. Gives the mechanic to explain, if one of them is new. */
  notice(bodies: Body[]): number | undefined {
    let lesson: number | undefined;
    for (const { id, kind } of bodies) {
      const mechanic = this.#game.kinds[kind]?.mechanic ?? null;
      if (mechanic === null || this.#knownKinds.has(kind)) continue;
      this.#knownKinds.add(kind);
      this.pointed.set(id, POINTING_SECONDS);
      if (!this.#easedFor.has(mechanic)) this.ease(LESSON_EASE_SECONDS);
      this.#easedFor.add(mechanic);
      this.#explained.add(mechanic);
      lesson = mechanic;
    }
    return lesson;
  }

  /** Whether a mechanic that has just fired still needs explaining. It does so only once. */
  isNews(mechanic: number): boolean {
    return this.#explained.size < this.#explained.add(mechanic).size;
  }

  ease(seconds: number) {
    this.#easeLeft = Math.max(this.#easeLeft, seconds);
  }

  advance(elapsed: number) {
    const rate = (1 - EASED_PACE) / (this.#easeLeft > 0 ? -SLOWING_SECONDS : RECOVERY_SECONDS);
    this.pace = Math.max(EASED_PACE, Math.min(1, this.pace + rate * elapsed));
    this.#easeLeft -= elapsed;
    for (const [id, left] of this.pointed) {
      if (left > elapsed) this.pointed.set(id, left - elapsed);
      else this.pointed.delete(id);
    }
  }
}
