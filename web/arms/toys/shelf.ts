// The player's shelf of made toys, which the browser keeps between visits.

import { signal } from "@preact/signals";
import { complain } from "../../ui/notices.ts";
import { local, parsed, withDefaults } from "../../ui/storage.ts";
import { CHOOSABLE_SLOTS } from "../models/battle-slots.ts";
import type { SlotId } from "../models/slots.ts";
import { words } from "../words.ts";

const KEY = "oddforge.arms.shelf";
const VERSION = 1;

export const MAX_NAME_LETTERS = 32;

export interface Toy {
  name: string;
  /** Its recipe's code. */
  code: string;
  /** The hero or weapon that it plays like. */
  slot: SlotId;
}

export interface ShelvedToy extends Toy {
  id: string;
  /** Whether it is drawn in its slot. At most one toy of a slot is. */
  isWorn: boolean;
}

const BLANK: ShelvedToy = { id: "", name: "", code: "", slot: "hero:", isWorn: false };

/** The newest first. */
export const shelf = signal(read());

addEventListener("storage", ({ key }) => {
  if (key === KEY) shelf.value = read();
});

/** Makes text from a link, a file or the player fit to be a toy's name. */
export function cleanName(text: string): string {
  const printed = text.slice(0, MAX_NAME_LETTERS * 8).replace(/\p{C}/gu, "");
  return [...printed.trim()].slice(0, MAX_NAME_LETTERS).join("");
}

export function isSameToy(a: Toy, b: Toy): boolean {
  return a.code === b.code && a.slot === b.slot && a.name === b.name;
}

/** Puts a toy on the shelf unless it is there, in place of the one with this `id` if there is one. */
export function shelve({ name, code, slot }: Toy, id?: string): ShelvedToy {
  const toy = { name, code, slot };
  const old =
    shelf.value.find((it) => it.id === id) ?? shelf.value.find((it) => isSameToy(it, toy));
  const isWorn = old?.slot === slot && old.isWorn;
  const kept = { ...toy, id: old?.id ?? Math.random().toString(36).slice(2), isWorn };
  write(old ? shelf.value.map((it) => (it === old ? kept : it)) : [kept, ...shelf.value]);
  return kept;
}

export function unshelve(id: string): void {
  write(shelf.value.filter((toy) => toy.id !== id));
}

/** Draws the toy with this `id` in its slot. With no `id`, the slot has its own look again. */
export function setWorn(slot: SlotId, id?: string): void {
  if (!shelf.value.some((toy) => toy.slot === slot)) return;
  write(shelf.value.map((toy) => (toy.slot === slot ? { ...toy, isWorn: toy.id === id } : toy)));
}

function read(): ShelvedToy[] {
  const { version, toys } = parsed(local.get(KEY));
  if (version !== VERSION || !Array.isArray(toys)) return [];
  return toys
    .map((toy: unknown) => withDefaults(BLANK, toy))
    .filter(({ id, code, slot }) => id && code && CHOOSABLE_SLOTS.includes(slot));
}

function write(toys: ShelvedToy[]): void {
  shelf.value = toys;
  const isNewer = Number(parsed(local.get(KEY)).version) > VERSION;
  const isStored = !isNewer && local.set(KEY, JSON.stringify({ version: VERSION, toys }));
  // After any notice of what was done, which would dismiss this.
  if (!isStored) queueMicrotask(() => complain(words.value.bench.unsaved));
}
