// The studio's words, in English or Portuguese.

import { signal } from "@preact/signals";
import en from "../../content/studio/en.json";
import pt from "../../content/studio/pt.json";
import type { Said } from "../generated/types/studio/Said.ts";
import { figureIn, spoken } from "../ui/language.ts";
import { fill } from "../ui/words.ts";
import { recall, remember } from "./remembered.ts";

export type Phrase = keyof typeof en;

const WORDS: Record<keyof Said, Record<Phrase, string>> = { en, pt };

const preferred = recall("language") ?? navigator.language;
export const language = signal<keyof Said>(preferred.toLowerCase().startsWith("pt") ? "pt" : "en");

const words = spoken(Object.values(WORDS), en, () => language.value);

export function switchLanguage(): void {
  language.value = language.value === "en" ? "pt" : "en";
  remember("language", language.value);
}

/** A phrase written `one|many` is chosen by its `count`. */
export function say(phrase: Phrase, values: Record<string, string | number> = {}): string {
  const [one = "", many = one] = words.value[phrase].split("|");
  const count = typeof values.count === "number" ? figure(values.count) : "";
  return fill(values.count === 1 ? one : many, { ...values, count });
}

/** A game's own words. */
export function told(said: Said): string {
  return said[language.value];
}

export function figure(number: number, digits = 0): string {
  return figureIn(words.value.code, number, digits);
}

export function signed(number: number, digits: number): string {
  return `${number < 0 ? "−" : "+"}${figure(Math.abs(number), digits)}`;
}
