// The stable slots that models fill, and the size of each on the mat.

export type SlotId = `${"hero" | "weapon" | "enemy" | "prop"}:${string}`;

/** A model is scaled to `height`, or less if it would then be wider than `width`. */
export interface SlotSize {
  height: number;
  width: number;
}

const SIZES: Partial<Record<string, SlotSize>> = {
  hero: { height: 2.3, width: 2.7 },
  weapon: { height: 1.3, width: 1.5 },
  enemy: { height: 1.35, width: 1.8 },
  "enemy:spring-rabbit": { height: 1.9, width: 1.8 },
  "enemy:crown-bear": { height: 2.8, width: 3 },
};

/** The diorama gives each prop its own scale. */
const PROP: SlotSize = { height: 1, width: 1 };

export function sizeOf(slot: SlotId): SlotSize {
  return SIZES[slot] ?? SIZES[slot.slice(0, slot.indexOf(":"))] ?? PROP;
}

/** "hero:cat" gives "cat". */
export function idOf(slot: SlotId): string {
  return slot.slice(slot.indexOf(":") + 1);
}
