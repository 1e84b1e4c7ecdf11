// What a record's page has of the evening.

import type { Sheet } from "../engine/types.ts";

export function PrepareButton(_: { sheet: Sheet }) {
  return null;
}

export function FifthEdition(_: { sheet: Sheet }) {
  return null;
}
