// The year at a glance.

import { TodayFacts } from "./today.tsx";

export function CalendarScreen() {
  return <TodayFacts />;
}
