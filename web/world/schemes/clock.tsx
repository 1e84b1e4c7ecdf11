// How near a scheme's present step is to happening.

import type { Clock } from "../../generated/types/world/Clock.ts";
import { say } from "../words.ts";

export function StepClock({ clock: { spent, total, due } }: { clock: Clock }) {
  const told = say("schemeClock", { spent, total });
  return (
    <p class="step-clock">
      <span role="img" aria-label={told} title={told} style={{ "--spent": spent / total }} />
      <b aria-hidden="true">
        {spent}/{total}
      </b>
      {due}
    </p>
  );
}
