// What the browser remembers between visits. Storage that is blocked or corrupt gives the defaults.

import { effect, signal } from "@preact/signals";
import { local, parsed, withDefaults } from "../ui/storage.ts";
import { checkLoadout, type Loadout, table } from "./engine.ts";

const KEY = "oddforge.arms";
const VERSION = 1;

export const QUALITIES = ["auto", "high", "medium", "low"] as const;

const DEFAULT_SETTINGS = {
  language: "en",
  sound: true,
  effects: 0.8,
  music: 0.5,
  shake: true,
  flashes: true,
  numbers: true,
  quality: "auto",
  set: "sculpt",
};

export type Settings = typeof DEFAULT_SETTINGS;

export const NO_BESTS = { defeated: 0, streak: 0, seconds: 0 };

export type Bests = typeof NO_BESTS;

const UNTAUGHT = { move: false, dash: false, crystals: false, nova: false, warning: false };

export type Lesson = keyof typeof UNTAUGHT;

const stored = read();

export const settings = signal(withDefaults(DEFAULT_SETTINGS, stored.settings));
/** The loadout that the player last chose or played with. */
export const keptLoadout = signal(storedLoadout());
/** The loadout of the next battle, which may be only a link's. */
export const loadout = signal(keptLoadout.value);
export const bests = signal(withDefaults(NO_BESTS, stored.bests));
/** The bests of each kind of battle but the plain one. */
export const books = signal(booksIn(stored.books));
/** With no mod, its source is empty. */
export const storedMod = signal(withDefaults({ source: "", file: "" }, stored.mod));
export const taught = signal(withDefaults(UNTAUGHT, stored.taught));

export function changeSettings(some: Partial<Settings>): void {
  settings.value = { ...settings.value, ...some };
}

export function teachAgain(): void {
  taught.value = UNTAUGHT;
}

const sections = { settings, loadout: keptLoadout, bests, taught, books, mod: storedMod };

for (const [name, section] of Object.entries(sections)) {
  effect(() => {
    // Only this section is written, so that another tab's record survives a change of volume here.
    const whole = { ...read(), version: VERSION, [name]: section.value };
    const isNewer = Number(stored.version) > VERSION;
    if (!isNewer) local.set(KEY, JSON.stringify(whole));
  });
}

/** The bests as they are stored now, which another tab may have raised. */
export function latestBests(): Bests {
  return withDefaults(bests.value, read().bests);
}

export function latestBooks(): Record<string, Bests> {
  return { ...books.value, ...booksIn(read().books) };
}

function booksIn(found: unknown): Record<string, Bests> {
  const named = Object.entries(typeof found === "object" ? (found ?? {}) : {});
  return Object.fromEntries(named.map(([name, book]) => [name, withDefaults(NO_BESTS, book)]));
}

function read(): Record<string, unknown> {
  return parsed(local.get(KEY));
}

function storedLoadout(): Loadout {
  try {
    return checkLoadout(withDefaults(table.default_loadout, stored.loadout));
  } catch {
    return table.default_loadout;
  }
}
