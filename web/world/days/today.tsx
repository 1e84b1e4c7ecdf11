// Today's season, weather, moons and feast, and the date of any turn.

import {
  Cloud,
  CloudFog,
  CloudLightning,
  CloudRain,
  CloudSnow,
  Flag,
  type IconNode,
  Leaf,
  Moon,
  PartyPopper,
  Snowflake,
  Sun,
  ThermometerSun,
  Tornado,
  Wind,
} from "lucide";
import { Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { Today } from "../engine/types.ts";
import { forPlayers, overview, worldAddress } from "../session.ts";
import { say } from "../words.ts";

export const SKIES: Record<NonNullable<Today["weather"]>["sky"], IconNode> = {
  clear: Sun,
  cloud: Cloud,
  wind: Wind,
  fog: CloudFog,
  rain: CloudRain,
  storm: CloudLightning,
  snow: CloudSnow,
  blizzard: Snowflake,
  heat: ThermometerSun,
  dust: Tornado,
};

function useDateOf(turn: number): string | undefined {
  return useWorld(() => ask("dateOfTurn", turn), [turn]);
}

/** "Turn 3 · 14 Skarmun 412". */
export function TurnDate({ turn }: { turn: number }) {
  return <small>{[say("turn", { turn }), useDateOf(turn)].filter(Boolean).join(" · ")}</small>;
}

/** Marks where a turn begins on the timeline. */
export function TurnMark({ turn }: { turn: number }) {
  return (
    <>
      <b>{say("turn", { turn })}</b>
      <small class="date">{useDateOf(turn)}</small>
    </>
  );
}

export function TodayFacts() {
  const today = overview.value?.today;
  if (!today) return null;
  const { season, weather, weather_text, moons, feast, place } = today;
  const map = forPlayers.value ? worldAddress("map") : worldAddress("map", "journey");
  const facts: [IconNode, string, string?][] = [
    [Leaf, season],
    [SKIES[weather?.sky ?? "clear"], weather_text],
    [Moon, moons.join(" · ")],
    [PartyPopper, feast, worldAddress("calendar")],
    [Flag, place && say("partyIsAt", { place }), map],
  ];
  return (
    <ul class="today">
      {facts.map(
        ([icon, text, link], index) =>
          text && (
            <li key={index}>
              <Icon of={icon} />
              {link ? <a href={link}>{text}</a> : <span>{text}</span>}
            </li>
          ),
      )}
    </ul>
  );
}
