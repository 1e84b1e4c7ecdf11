// The studio's words, in English or Portuguese.

import { signal } from "@preact/signals";
import en from "../../content/studio/en.json";
import pt from "../../content/studio/pt.json";
import type { LocalisedText } from "../generated/types/studio/LocalisedText.ts";
import { chooseLanguage, formatNumberIn } from "../ui/language.ts";
import { fillPlural } from "../ui/plural.ts";
import { fill } from "../ui/words.ts";
import { recall, remember } from "./remembered.ts";

export type Phrase = keyof typeof en;

const WORDS: Record<keyof LocalisedText, Record<Phrase, string>> = { en, pt };

const preferred = recall("language") ?? navigator.language;
export const language = signal<keyof LocalisedText>(
  preferred.toLowerCase().startsWith("pt") ? "pt" : "en",
);

const words = chooseLanguage(Object.values(WORDS), en, () => language.value);

export function switchLanguage(): void {
  language.value = language.value === "en" ? "pt" : "en";
  remember("language", language.value);
}

/** A phrase written `one|many` is chosen by its `count`. */
export function say(phrase: Phrase, values: Record<string, string | number> = {}): string {
  const template = words.value[phrase];
  if (typeof values.count !== "number") return fill(template, values);
  return fillPlural(words.value.code, template, values.count, values);
}

/** A game's own words, in the chosen language. */
export function localised(said: LocalisedText): string {
  return said[language.value];
}

export function figure(number: number, digits = 0): string {
  return formatNumberIn(words.value.code, number, digits);
}

export function signed(number: number, digits: number): string {
  return `${number < 0 ? "−" : "+"}${figure(Math.abs(number), digits)}`;
}
