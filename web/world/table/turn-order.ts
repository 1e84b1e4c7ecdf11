// A fight's order of turns and its damage. It rolls initiative for foes only, and nothing else.

import { parsed, withDefaults } from "../../ui/storage.ts";

export interface Combatant {
  key: number;
  name: string;
  isFoe: boolean;
  /** Null until the player says what they rolled. */
  initiative: number | null;
  /** 0 where it is not known, as for a hero. */
  armour: number;
  health: number;
  damage: number;
}

export interface TurnOrder {
  /** 0 before the first turn. */
  round: number;
  /** The key of whoever's turn it is. */
  current: number;
  combatants: Combatant[];
}

export const NO_FIGHT: TurnOrder = { round: 0, current: 0, combatants: [] };
const BLANK: Combatant = {
  key: 0,
  name: "",
  isFoe: false,
  initiative: 0,
  armour: 0,
  health: 0,
  damage: 0,
};

export function readTurnOrder(stored: string | null): TurnOrder {
  const order = withDefaults(NO_FIGHT, parsed(stored));
  const combatants = order.combatants.map((found) => ({
    ...withDefaults(BLANK, found),
    ...(Object(found).initiative === null && { initiative: null }),
  }));
  return { ...order, combatants };
}

/** The highest initiative first. A hero wins a tie, and those with none come last. */
export function inOrder({ combatants }: TurnOrder): Combatant[] {
  const rank = ({ initiative, isFoe }: Combatant) => (initiative ?? -1000) - (isFoe ? 0.5 : 0);
  return combatants.toSorted((one, other) => rank(other) - rank(one));
}

export function isDown({ health, damage }: Combatant): boolean {
  return health > 0 && damage >= health;
}

/** Adds `count` alike. Each is numbered if the name is not its own. */
export function joined(order: TurnOrder, who: Partial<Combatant>, count = 1): TurnOrder {
  const combatants = [...order.combatants];
  const isTaken = (name: string) => combatants.some((it) => it.name === name);
  for (let each = 0, number = 1; each < count; each++) {
    let name = who.name ?? "";
    if (count > 1 || isTaken(name) || isTaken(`${name} 1`)) {
      if (isTaken(name)) number = Math.max(number, 2);
      while (isTaken(`${name} ${number}`)) number++;
      name = `${name} ${number}`;
    }
    const key = Math.max(0, ...combatants.map((it) => it.key)) + 1;
    combatants.push({ ...BLANK, initiative: null, ...who, key, name });
  }
  return { ...order, combatants };
}

export function changed(order: TurnOrder, key: number, fields: Partial<Combatant>): TurnOrder {
  const combatants = order.combatants.map((it) => (it.key === key ? { ...it, ...fields } : it));
  return { ...order, combatants };
}

/** Passes over foes that are down. A hero who is down still has a turn. */
export function nextTurn(order: TurnOrder): TurnOrder {
  const all = inOrder(order);
  const acts = (it: Combatant) => !(it.isFoe && isDown(it));
  const at = all.findIndex((it) => it.key === order.current);
  const later = at < 0 ? undefined : all.slice(at + 1).find(acts);
  const next = later ?? all.find(acts);
  return next ? { ...order, current: next.key, round: order.round + (later ? 0 : 1) } : order;
}

export function without(order: TurnOrder, key: number): TurnOrder {
  const next = order.current === key ? nextTurn(order) : order;
  return { ...next, combatants: next.combatants.filter((it) => it.key !== key) };
}

/** The heroes stay for the next fight, with their wounds. */
export function ended({ combatants }: TurnOrder): TurnOrder {
  const heroes = combatants.filter((it) => !it.isFoe);
  return { ...NO_FIGHT, combatants: heroes.map((it) => ({ ...it, initiative: null })) };
}
