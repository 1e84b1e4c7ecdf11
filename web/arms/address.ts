// The page's address, and what its entry in the browser's history remembers.

import type { Loadout } from "./engine.ts";
import { keptLoadout, loadout } from "./saved.ts";

/** The query's parameters that choose a loadout. */
export const LOADOUT_PARTS = ["hero", "returning", "shooter"] as const;

/** An entry outlives a reload. One that a link has just opened holds nothing. */
export interface Entry {
  /** One of the menu's steps, "bench", or "run" for a battle, its pause and its result. */
  place?: string;
  /** Whether the player has chosen or played a loadout since the link set one. */
  hasOwnLoadout?: boolean;
}

export function entry(): Entry {
  return history.state ?? {};
}

export function amendEntry(change: Entry, address: string | URL = location.href): void {
  history.replaceState({ ...entry(), ...change }, "", address);
}

/** Makes a loadout the player's own, which no reload of a link takes back. */
export function keepLoadout(chosen: Loadout): void {
  loadout.value = keptLoadout.value = chosen;
  amendEntry({ hasOwnLoadout: true });
}

/** Call when the player leaves what a link asked for, so that a reload does not bring it back. */
export function forgetLink(part: "fragment" | "whole"): void {
  const address = new URL(location.href);
  address.hash = "";
  if (part === "whole") {
    for (const name of [...LOADOUT_PARTS, "seed"]) address.searchParams.delete(name);
  }
  amendEntry({}, address);
}
