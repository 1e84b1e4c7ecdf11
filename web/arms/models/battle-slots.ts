// The model slots that a battle with a given loadout needs.

import { type Loadout, table } from "../engine.ts";
import { idOf, type SlotId } from "./slots.ts";

const ORBIT_WEAPONS = table.weapons.filter(({ slot }) => slot === "orbit");

export const CHOOSABLE_SLOTS = [
  ...table.heroes.map(({ id }): SlotId => `hero:${id}`),
  ...table.weapons.map(({ id }): SlotId => `weapon:${id}`),
];

/** The part of a loadout that a hero or a weapon can be. An orbit weapon is chosen in battle. */
export function partOf(slot: SlotId): keyof Loadout | "orbit" {
  return table.weapons.find(({ id }) => slot === `weapon:${id}`)?.slot ?? "hero";
}

export function slotOf(loadout: Loadout, part: keyof Loadout): SlotId {
  return `${part === "hero" ? "hero" : "weapon"}:${loadout[part]}`;
}

export function loadoutWith(loadout: Loadout, slot: SlotId): Loadout {
  const part = partOf(slot);
  return part === "orbit" ? loadout : { ...loadout, [part]: idOf(slot) };
}

/** The hero, and each weapon that it may hold in the battle. */
export function carriedSlots({ hero, returning, shooter }: Loadout): SlotId[] {
  const weapons = [returning, shooter, ...ORBIT_WEAPONS.map(({ id }) => id)];
  return [`hero:${hero}`, ...weapons.map((id): SlotId => `weapon:${id}`)];
}

/** The carried slots and the enemies. */
export function battleSlots(loadout: Loadout): SlotId[] {
  return [...carriedSlots(loadout), ...table.enemies.map(({ id }): SlotId => `enemy:${id}`)];
}
