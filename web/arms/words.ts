// The game's words in the chosen language. A language is one file in content/arms.

import { computed } from "@preact/signals";
import english from "../../content/arms/en.json";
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

const language = computed(() => settings.value.language);

export const words = computed(
  () => LANGUAGES.find(({ code }) => code === language.value) ?? english,
);

/** A hero or a weapon. Its English name is in the simulation's table. */
export function describe(id: string): Description {
  const name = [...table.heroes, ...table.weapons].find((row) => row.id === id)?.name ?? id;
  const toys: Record<string, Partial<Description>> = words.value.toys;
  return { name, about: "", style: "", weakness: "", ...toys[id] };
}

/** 75 seconds are "1:15". */
export function clock(seconds: number): string {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}
