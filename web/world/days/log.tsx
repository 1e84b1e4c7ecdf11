// A journey's days: what is read aloud, and what is for the game master alone.

import { Tent } from "lucide";
import { Button, Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { LinkedText, NameLinks } from "../components/prose.tsx";
import { ask } from "../engine/client.ts";
import type { Log } from "../engine/types.ts";
import { say } from "../words.ts";
import { SKIES } from "./today.tsx";

type Day = Log["days"][number];

function Lines({ of }: { of: string[] }) {
  return of.map((line) => (
    <p key={line}>
      <LinkedText text={line} />
    </p>
  ));
}

function Encounter({
  of: { title, aloud, truth, choices, facts },
}: {
  of: NonNullable<Day["encounter"]>;
}) {
  return (
    <>
      <p class="aloud">{aloud}</p>
      <div class="unspoken">
        <h4>
          {title} <small>{say("notAloud")}</small>
        </h4>
        <Lines of={[truth]} />
        <ul>
          {choices.map((choice) => (
            <li key={choice}>
              <LinkedText text={choice} />
            </li>
          ))}
        </ul>
        <div class="hint">
          <Lines of={facts} />
        </div>
      </div>
    </>
  );
}

/** With `onStop`, each day but the last offers to end the journey after it. */
export function JourneyDays({ days, onStop }: { days: Day[]; onStop?(days: number): unknown }) {
  const secrets = days.flatMap(({ encounter, notes }) =>
    encounter ? [encounter.truth, ...encounter.choices, ...encounter.facts, ...notes] : notes,
  );
  const text = secrets.join("\n");
  const names = useWorld(() => ask("names", text), [text]);
  return (
    <NameLinks names={names ?? {}} own="">
      {days.map((day, index) => (
        <section key={day.heading} class="day" aria-label={day.heading}>
          <h3>{day.heading}</h3>
          <p class="hint">
            <Icon of={SKIES[day.weather.sky]} /> {day.conditions}
          </p>
          <p class="aloud">{day.aloud}</p>
          {day.encounter && <Encounter of={day.encounter} />}
          <p class="aloud">{day.evening}</p>
          {day.notes.length > 0 && (
            <div class="unspoken hint">
              <span class="unseen">{say("notAloud")}</span>
              <Lines of={day.notes} />
            </div>
          )}
          {onStop && index + 1 < days.length && (
            <Button
              icon={Tent}
              label={say("stopAfterDay", { day: index + 1 })}
              kind="quiet"
              onClick={() => onStop(index + 1)}
            />
          )}
        </section>
      ))}
    </NameLinks>
  );
}
