// The app's words in the chosen language. A language is one folder in content/world.

import { computed } from "@preact/signals";
import english from "../../content/world/en/words.json";
import { figureIn, spoken } from "../ui/language.ts";
import { fill } from "../ui/words.ts";
import { settings } from "./store/settings.ts";

type Words = typeof english;
export type Phrase = keyof Words["phrases"];

export const LANGUAGES = Object.values(
  import.meta.glob<Words>("../../content/world/*/words.json", { eager: true, import: "default" }),
);

const chosen = computed(() => settings.value.language || navigator.language);

export const words = spoken(LANGUAGES, english, () => chosen.value);

export function say(phrase: Phrase, values: Record<string, string | number> = {}): string {
  return fill(words.value.phrases[phrase], values);
}

export function figure(number: number): string {
  return figureIn(words.value.code, number);
}

/** A date and time, or the text itself where it is neither. */
export function moment(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return time;
  return date.toLocaleString(words.value.code, { dateStyle: "medium", timeStyle: "short" });
}
