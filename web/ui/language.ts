// Chooses a page's language, and formats numbers in it. A language is a JSON file with a `code`.

import { computed, effect, type ReadonlySignal } from "@preact/signals";

/** The language nearest to the `wanted` tag, or else `usual`. The document's `lang` follows it. */
export function chooseLanguage<Words extends { code: string }>(
  languages: Words[],
  usual: Words,
  wanted: () => string,
): ReadonlySignal<Words> {
  const base = (tag: string) => tag.toLowerCase().split("-")[0];
  const words = computed(
    () => languages.find(({ code }) => base(code) === base(wanted())) ?? usual,
  );
  effect(() => {
    document.documentElement.lang = words.value.code;
  });
  return words;
}

/** Making a formatter is slow, and a page may show a thousand figures. */
const formatters = new Map<string, Intl.NumberFormat>();

/** Formats a number for the language `code`, with exactly `digits` decimals if that is given. */
export function formatNumberIn(code: string, number: number, digits?: number): string {
  const key = `${code} ${digits}`;
  const exact = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const formatter = formatters.get(key) ?? new Intl.NumberFormat(code, exact);
  formatters.set(key, formatter);
  return formatter.format(number);
}
