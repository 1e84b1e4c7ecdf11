// The game's words in the chosen language. A language is one file in content/arms.

import english from "../../content/arms/en.json";
import { chooseLanguage, formatNumberIn } from "../ui/language.ts";
import { table } from "./engine.ts";
import { settings } from "./saved.ts";

export type Words = typeof english;

export interface Description {
  name: string;
  about: string;
  style: string;
  weakness: string;
}

const files = import.meta.glob<Words>("../../content/arms/*.json", {
  eager: true,
  import: "default",
});

export const LANGUAGES = Object.values(files);

export const words = chooseLanguage(LANGUAGES, english, () => settings.value.language);

/** A hero, a weapon or an enemy. Its English name is in the simulation's table. */
export function describe(id: string): Description {
  const rows = [...table.heroes, ...table.weapons, ...table.enemies];
  const name = rows.find((row) => row.id === id)?.name ?? id;
  const toys: Record<string, Partial<Description>> = words.value.toys;
  return { name, about: "", style: "", weakness: "", ...toys[id] };
}

/** A whole number, with the language's separators. */
export function count(value: number): string {
  return formatNumberIn(words.value.code, Math.round(value));
}

/** 75 seconds are "1:15". */
export function clock(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
