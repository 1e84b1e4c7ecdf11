// What the browser remembers between visits. Storage that is blocked or corrupt gives the defaults.

import { effect, signal } from "@preact/signals";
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

const NO_BESTS = { defeated: 0, streak: 0, seconds: 0 };

export type Bests = typeof NO_BESTS;

const UNTAUGHT = { move: false, dash: false, crystals: false, nova: false, warning: false };

export type Lesson = keyof typeof UNTAUGHT;

const stored = read();

export const settings = signal(over(DEFAULT_SETTINGS, stored.settings));
export const loadout = signal(storedLoadout());
export const bests = signal(over(NO_BESTS, stored.bests));
export const taught = signal(over(UNTAUGHT, stored.taught));

export function change(some: Partial<Settings>): void {
  settings.value = { ...settings.value, ...some };
}

export function teachAgain(): void {
  taught.value = UNTAUGHT;
}

for (const [name, section] of Object.entries({ settings, loadout, bests, taught })) {
  effect(() => {
    // Only this section is written, so that another tab's record survives a change of volume here.
    const whole = { ...read(), version: VERSION, [name]: section.value };
    try {
      const isNewer = Number(stored.version) > VERSION;
      if (!isNewer) localStorage.setItem(KEY, JSON.stringify(whole));
    } catch {
      // Play goes on, unremembered.
    }
  });
}

/** The bests as they are stored now, which another tab may have raised. */
export function latestBests(): Bests {
  return over(bests.value, read().bests);
}

function read(): Record<string, unknown> {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

/** `defaults`, with each field that `found` has in the same type. */
function over<T extends object>(defaults: T, found: unknown): T {
  const fields = new Map(Object.entries(found ?? {}));
  const kept = Object.entries(defaults).map(([name, usual]) => {
    const value: unknown = fields.get(name);
    return [name, typeof value === typeof usual ? value : usual];
  });
  return Object.fromEntries(kept) as T;
}

function storedLoadout(): Loadout {
  try {
    return checkLoadout(over(table.default_loadout, stored.loadout));
  } catch {
    return table.default_loadout;
  }
}
