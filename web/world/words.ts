// The app's words in the chosen language. A language is one folder in content/world.

import { computed } from "@preact/signals";
import english from "../../content/world/en/words.json";
import { fill } from "../ui/words.ts";
import { settings } from "./store/settings.ts";

type Words = typeof english;
export type Phrase = keyof Words["phrases"];

export const LANGUAGES = Object.values(
  import.meta.glob<Words>("../../content/world/*/words.json", { eager: true, import: "default" }),
);

const chosen = computed(() => settings.value.language || navigator.language);

export const words = computed(() => {
  const base = (tag: string) => tag.toLowerCase().split("-")[0];
  return LANGUAGES.find(({ code }) => base(code) === base(chosen.value)) ?? english;
});

export function say(phrase: Phrase, values: Record<string, string | number> = {}): string {
  return fill(words.value.phrases[phrase], values);
}

export function figure(number: number): string {
  return number.toLocaleString(words.value.code);
}

/** A date and time, or the text itself where it is neither. */
export function moment(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return time;
  return date.toLocaleString(words.value.code, { dateStyle: "medium", timeStyle: "short" });
}
