// Chooses between kilometres and miles, for the open world.

import type { DistanceUnit } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { edit, overview } from "../session.ts";
import { say } from "../words.ts";

const UNITS = { km: "kilometres", mi: "miles" } as const;

export function UnitChoice() {
  const choose = (unit: DistanceUnit) => attempt(() => edit({ op: "almanac", change: { unit } }));
  return (
    <div class="segments units" role="radiogroup" aria-label={say("distancesIn")}>
      {(["km", "mi"] as const).map((unit) => (
        <label key={unit}>
          <input
            type="radio"
            name="unit"
            checked={overview.value?.today.unit === unit}
            onChange={() => choose(unit)}
          />
          {say(UNITS[unit])}
        </label>
      ))}
    </div>
  );
}
