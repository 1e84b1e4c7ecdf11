// This browser's preferences.

import { signal } from "@preact/signals";
import { local, over, parsed } from "../../ui/storage.ts";

const KEY = "worldforge.settings";
const VERSION = 1;

export const WIDGETS = [
  "map",
  "turn",
  "counts",
  "quests",
  "events",
  "trends",
  "notes",
  "rumour",
  "backup",
] as const;
export type Widget = (typeof WIDGETS)[number];

const USUAL = {
  /** Empty follows the browser. */
  language: "",
  theme: "dark",
  /** Those that are shown, in their order. */
  widgets: [...WIDGETS] as string[],
  sound: true,
  notify: true,
  forgeScreen: true,
  /** Whether records offer a language model's draft. */
  drafts: false,
  name: "",
  lastWorld: "",
  lastBackup: "",
  /** The reminder about backups keeps quiet until then. */
  quietUntil: "",
};

export type Settings = typeof USUAL;

/** A value of the wrong kind gives way to the usual one. Keys of a later release are kept. */
function read(): Settings & { version: unknown } {
  const stored = parsed(local.get(KEY));
  return { version: VERSION, ...stored, ...over(USUAL, stored) };
}

export const settings = signal<Settings>(read());

export function prefer(changes: Partial<Settings>): void {
  settings.value = { ...read(), ...changes };
  local.set(KEY, JSON.stringify(settings.value));
}

addEventListener("storage", ({ key }) => {
  if (key === KEY) settings.value = read();
});
