// Chooses the plural form of a translated phrase.

import { formatNumberIn } from "./language.ts";
import { fill } from "./words.ts";

const CATEGORIES: Intl.LDMLPluralRule[] = ["zero", "one", "two", "few", "many", "other"];

/**
 * Fills in a template such as `{count} day|{count} days`. Its forms follow the order of the
 * categories that the language has, and the last form also serves for any that are left out.
 * `count` is shown as a whole number.
 */
export function fillPlural(
  language: string,
  template: string,
  count: number,
  values: Record<string, string | number> = {},
): string {
  const rules = new Intl.PluralRules(language, { maximumFractionDigits: 0 });
  const { pluralCategories } = rules.resolvedOptions();
  const categories = CATEGORIES.filter((category) => pluralCategories.includes(category));
  const category = rules.select(count);
  // Portuguese puts zero in the category "one", but a form for one may say "uma vez".
  const isZeroAsOne = category === "one" && Math.round(count) === 0;
  const forms = template.split("|");
  const form = forms[categories.indexOf(isZeroAsOne ? "other" : category)] ?? forms.at(-1) ?? "";
  return fill(form, { ...values, count: formatNumberIn(language, count, 0) });
}
