// Today on the dashboard, and the date of any turn.

import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import { overview } from "../session.ts";
import { say } from "../words.ts";

/** "Turn 3 · 14 Skarmun 412". */
export function TurnDate({ turn }: { turn: number }) {
  const date = useWorld(() => ask("dateOfTurn", turn), [turn]);
  return <small>{[say("turn", { turn }), date].filter(Boolean).join(" · ")}</small>;
}

export function TodayFacts() {
  return <p>{overview.value?.today.weather_text}</p>;
}

/** Marks where a turn begins on the timeline. */
export function TurnMark({ turn }: { turn: number }) {
  return <b title={useWorld(() => ask("dateOfTurn", turn), [turn])}>{say("turn", { turn })}</b>;
}
