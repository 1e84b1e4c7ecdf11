// The button that leads from a lair or a city to its plan.

import type { Sheet } from "../engine/types.ts";

export function PlanButton(_: { sheet: Sheet }) {
  return null;
}
