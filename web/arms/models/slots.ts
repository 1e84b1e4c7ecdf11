// The stable slots that models fill, and the size of each on the mat.

/** A made toy's slot is that of the toy which it stands for, then "~" and its recipe's code. */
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

/** A quest's monster is often thin and upright, so it is no smaller than this. */
const MONSTER: SlotSize = { height: 1.9, width: 2.1 };

/** The diorama gives each prop its own scale. */
const PROP: SlotSize = { height: 1, width: 1 };

export function sizeOf(slot: SlotId): SlotSize {
  const size = SIZES[builtInOf(slot)] ?? SIZES[slot.slice(0, slot.indexOf(":"))] ?? PROP;
  const isMonster = slot.startsWith("enemy:") && codeIn(slot) !== undefined;
  return isMonster && size.width < MONSTER.width ? MONSTER : size;
}

export function madeSlot(slot: SlotId, code: string): SlotId {
  return `${slot}~${code}`;
}

/** The recipe's code, if this is a made toy's slot. */
export function codeIn(slot: SlotId): string | undefined {
  return slot.includes("~") ? slot.slice(slot.indexOf("~") + 1) : undefined;
}

/** "hero:cat~CODE" gives "hero:cat". */
export function builtInOf(slot: SlotId): SlotId {
  return slot.split("~", 1)[0] as SlotId;
}

/** "hero:cat" gives "cat". */
export function idOf(slot: SlotId): string {
  return slot.slice(slot.indexOf(":") + 1);
}
