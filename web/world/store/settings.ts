// This browser's preferences.

import { signal } from "@preact/signals";
import { local, parsed } from "./local.ts";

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
function read(): Settings {
  const stored = parsed(local.get(KEY));
  const kind = (value: unknown) => (Array.isArray(value) ? "list" : typeof value);
  const known = Object.entries(USUAL).map(([key, usual]) => [
    key,
    kind(stored[key]) === kind(usual) ? stored[key] : usual,
  ]);
  return { version: VERSION, ...stored, ...Object.fromEntries(known) };
}

export const settings = signal(read());

export function prefer(changes: Partial<Settings>): void {
  settings.value = { ...read(), ...changes };
  local.set(KEY, JSON.stringify(settings.value));
}

addEventListener("storage", ({ key }) => {
  if (key === KEY) settings.value = read();
});
