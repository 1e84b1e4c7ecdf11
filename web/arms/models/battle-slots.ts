// The model slots that a battle with a given loadout needs.

import { type Loadout, table } from "../engine.ts";
import type { SlotId } from "./slots.ts";

const ORBIT_WEAPONS = table.weapons.filter(({ slot }) => slot === "orbit");

/** The hero, and each weapon that it may hold in the battle. */
export function carriedSlots({ hero, returning, shooter }: Loadout): SlotId[] {
  const weapons = [returning, shooter, ...ORBIT_WEAPONS.map(({ id }) => id)];
  return [`hero:${hero}`, ...weapons.map((id): SlotId => `weapon:${id}`)];
}

/** The carried slots and the enemies. */
export function battleSlots(loadout: Loadout): SlotId[] {
  return [...carriedSlots(loadout), ...table.enemies.map(({ id }): SlotId => `enemy:${id}`)];
}
