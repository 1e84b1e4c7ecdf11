// The mode of the next battle: free play, the daily battle, a friend's challenge, or a quest.

import { computed, signal } from "@preact/signals";
import type { Loadout, Quest } from "./engine.ts";
import { keptMod, type Mod } from "./mods.ts";
import type { Toy } from "./toys/shelf.ts";

export interface Challenge {
  kind: "challenge";
  /** The score to beat, in enemies defeated. */
  beat: number;
  /** Whether endless play counts towards the score. */
  endless: boolean;
  loadout: Loadout;
  mod: Mod | null;
  /** The made toys that it was set with, the hero first. */
  toys: Toy[];
}

/** A mode's `mod` overrides the player's kept mod. A null `mod` means a battle with none. */
export type BattleMode =
  | { kind: "free"; mod?: Mod }
  | { kind: "daily"; mod: null }
  | Challenge
  | { kind: "quest"; quest: Quest; back: boolean; mod?: Mod };

export const FREE_PLAY: BattleMode = { kind: "free" };

export const battleMode = signal<BattleMode>(FREE_PLAY);

export const nextMod = computed(() => {
  const { mod } = battleMode.value;
  return mod === undefined ? keptMod.value : mod;
});

export const nextQuest = computed(() => {
  const mode = battleMode.value;
  return mode.kind === "quest" ? mode.quest : undefined;
});

/** The UTC date of a time in milliseconds, as "2026-12-25". */
export function dateOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}
