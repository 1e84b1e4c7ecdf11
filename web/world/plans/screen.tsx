// The screen of a lair's or a city's plan.

export function PlanScreen(_: { path: string[] }) {
  return null;
}
