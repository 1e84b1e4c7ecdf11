// Why the next battle is fought: for itself, as the day's, as a friend's challenge, or for a quest.

import { computed, signal } from "@preact/signals";
import type { Loadout, Quest } from "./engine.ts";
import { keptMod, type Mod } from "./mods.ts";

export interface Challenge {
  kind: "challenge";
  /** Enemies defeated. */
  beat: number;
  /** Whether endless play counts towards it. */
  endless: boolean;
  loadout: Loadout;
  mod: Mod | null;
}

/** One that has a `mod`, even a null one, is fought with that in place of the kept mod. */
export type Occasion =
  | { kind: "free"; mod?: undefined }
  | { kind: "daily"; mod: null }
  | Challenge
  | { kind: "quest"; quest: Quest; back: boolean; mod?: Mod };

export const FREE: Occasion = { kind: "free" };

export const occasion = signal<Occasion>(FREE);

export const nextMod = computed(() => {
  const { mod } = occasion.value;
  return mod === undefined ? keptMod.value : mod;
});

/** The UTC date of a time in milliseconds, as "2026-12-25". */
export function dateOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
