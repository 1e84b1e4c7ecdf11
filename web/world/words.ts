// The app's words in the chosen language. A language is one folder in content/world.

import { computed } from "@preact/signals";
import type articles from "../../content/world/en/phrases/articles.json";
import type filling from "../../content/world/en/phrases/fill.json";
import type journeys from "../../content/world/en/phrases/journeys.json";
import type land from "../../content/world/en/phrases/land.json";
import type plans from "../../content/world/en/phrases/plans.json";
import type schemes from "../../content/world/en/phrases/schemes.json";
import type table from "../../content/world/en/phrases/table.json";
import type general from "../../content/world/en/words.json";
import { chooseLanguage, formatNumberIn } from "../ui/language.ts";
import { fillPlural } from "../ui/plural.ts";
import { fill } from "../ui/words.ts";
import { settings } from "./store/settings.ts";

type Words = typeof general & {
  phrases: typeof articles &
    typeof filling &
    typeof journeys &
    typeof land &
    typeof plans &
    typeof schemes &
    typeof table;
};
export type Phrase = keyof Words["phrases"];

const WORDS = import.meta.glob<Words>("../../content/world/*/words.json", {
  eager: true,
  import: "default",
});
/** The phrases of one feature each, which join those of their language's `words.json`. */
const PHRASES = import.meta.glob<object>("../../content/world/*/phrases/*.json", {
  eager: true,
  import: "default",
});

export const LANGUAGES = Object.entries(WORDS).map(([path, language]): Words => {
  const folder = path.replace("words.json", "");
  const more = Object.entries(PHRASES).filter(([path]) => path.startsWith(folder));
  return { ...language, phrases: Object.assign({}, language.phrases, ...more.map(([, it]) => it)) };
});
const english = LANGUAGES.find(({ code }) => code === "en") as Words;

const chosen = computed(() => settings.value.language || navigator.language);

export const words = chooseLanguage(LANGUAGES, english, () => chosen.value);

export function say(phrase: Phrase, values: Record<string, string | number> = {}): string {
  return fill(words.value.phrases[phrase], values);
}

/** Says a phrase that is written `one|many`, in the form that suits `count`. */
export function sayCount(phrase: Phrase, count: number, values: Record<string, string> = {}) {
  return fillPlural(words.value.code, words.value.phrases[phrase], count, values);
}

export function formatNumber(number: number): string {
  return formatNumberIn(words.value.code, number);
}

/** Formats a date and time. Text that is not a date is returned as it is. */
export function formatDate(time: string): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return time;
  return date.toLocaleString(words.value.code, { dateStyle: "medium", timeStyle: "short" });
}
