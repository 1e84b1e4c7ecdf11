// Which made toy is drawn in place of a hero, a weapon or a quest's foe. Only the look changes.

import { batch, computed, signal } from "@preact/signals";
import { keepLoadout } from "../address.ts";
import type { Quest } from "../engine.ts";
import { loadoutWith } from "../models/battle-slots.ts";
import { idOf, madeSlot, type SlotId } from "../models/slots.ts";
import { loadout } from "../saved.ts";
import { describe } from "../words.ts";
import { type ShelvedToy, setWorn, shelf, type Toy } from "./shelf.ts";

export type Foe = NonNullable<Quest["foe"]>;

/** Toys that a link has brought. They are drawn for this visit, and are not stored. */
export const lentToys = signal<Toy[]>([]);

export const wornToys = computed(() => {
  const toys = [...shelf.value.filter(({ isWorn }) => isWorn), ...lentToys.value];
  return new Map(toys.map((toy): [SlotId, Toy] => [toy.slot, toy]));
});

/** The slot whose model is drawn for this hero or weapon. */
export function lookOf(slot: SlotId): SlotId {
  const toy = wornToys.value.get(slot);
  return toy ? madeSlot(slot, toy.code) : slot;
}

export function nameOf(slot: SlotId): string {
  return wornToys.value.get(slot)?.name ?? describe(idOf(slot)).name;
}

export function lookOfFoe({ toy, look }: Foe): SlotId {
  return look ? madeSlot(`enemy:${toy}`, look) : `enemy:${toy}`;
}

/** Puts a slot in the loadout, as a toy from the shelf or else with its own look. */
export function choose(slot: SlotId, toy?: ShelvedToy): void {
  batch(() => {
    dress(slot, toy);
    keepLoadout(loadoutWith(loadout.value, slot));
  });
}

/** Draws a slot as a toy from the shelf, or else with its own look. */
export function dress(slot: SlotId, toy?: ShelvedToy): void {
  batch(() => {
    lentToys.value = lentToys.value.filter((lent) => lent.slot !== slot);
    setWorn(slot, toy?.id);
  });
}
