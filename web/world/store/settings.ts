// This browser's preferences.

import { signal } from "@preact/signals";
import { local, parsed, withDefaults } from "../../ui/storage.ts";

const KEY = "worldforge.settings";
const VERSION = 1;

export const WIDGETS = [
  "map",
  "turn",
  "counts",
  "schemes",
  "quests",
  "events",
  "trends",
  "notes",
  "rumour",
  "backup",
] as const;
export type Widget = (typeof WIDGETS)[number];

const DEFAULTS = {
  /** A language code. If it is empty, the browser's language is used. */
  language: "",
  theme: "dark",
  /** The dashboard's visible widgets, in order. */
  widgets: [...WIDGETS] as string[],
  sound: true,
  notify: true,
  forgeScreen: true,
  /** Whether records offer a language model's draft. */
  drafts: false,
  name: "",
  lastWorld: "",
  /** The worlds whose game master has declined the offer to fill in the rest. */
  declinedFill: [] as string[],
  lastBackup: "",
  /** The backup reminder is hidden until this time. */
  quietUntil: "",
};

export type Settings = typeof DEFAULTS;

/** A value of the wrong type is replaced by its default. Keys of a later release are kept. */
function read(): Settings & { version: unknown } {
  const stored = parsed(local.get(KEY));
  return { version: VERSION, ...stored, ...withDefaults(DEFAULTS, stored) };
}

export const settings = signal<Settings>(read());

export function updateSettings(changes: Partial<Settings>): void {
  settings.value = { ...read(), ...changes };
  local.set(KEY, JSON.stringify(settings.value));
}

addEventListener("storage", ({ key }) => {
  if (key === KEY) settings.value = read();
});
