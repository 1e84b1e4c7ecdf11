// Today, and the year at a glance.

import { ChevronLeft, ChevronRight, Footprints, Pencil, Sunrise } from "lucide";
import { useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { Year } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { announceEdit, edit, forPlayers, overview, worldAddress } from "../session.ts";
import { say } from "../words.ts";
import { editCalendar } from "./calendar-form.tsx";
import { TodayFacts } from "./today.tsx";
import { UnitChoice } from "./unit.tsx";

function waitADay(): Promise<void> {
  return attempt(async () => {
    await edit({ op: "wait", days: 1 });
    announceEdit(overview.value?.today.dateline ?? "");
  });
}

function Month({ month, today }: { month: Year["months"][number]; today?: number }) {
  const { name, byname, season, days, moons, feasts } = month;
  const cell = (day: number) => {
    const phases = moons.filter(([night]) => night === day);
    const told = phases.map(([, moon, phase]) =>
      say(phase === "full" ? "moonFull" : "moonNew", { moon }),
    );
    return (
      <li
        key={day}
        class={feasts.some(({ dia }) => dia === day) ? "feast" : undefined}
        aria-current={day === today ? "date" : undefined}
        title={told.join(", ") || undefined}
      >
        {day}
        <span class="moons">
          {phases.map(([, , phase], index) => (
            <i key={index} class={phase} role="img" aria-label={told[index]} />
          ))}
        </span>
      </li>
    );
  };
  return (
    <section class="card month" aria-label={name}>
      <header>
        <h3>{name}</h3>
        <p class="hint">{[season, byname].filter(Boolean).join(", ")}</p>
      </header>
      <ol>{Array.from({ length: days }, (_, index) => cell(index + 1))}</ol>
      {feasts.map(({ dia, nome, costume }, index) => (
        <p key={index} class="custom">
          <b>
            {dia} · {nome}
          </b>{" "}
          {costume}
        </p>
      ))}
    </section>
  );
}

export function CalendarScreen() {
  const [yearsAhead, setYearsAhead] = useState(0);
  const today = overview.value?.today;
  const number = (today?.date.ano ?? 1) + yearsAhead;
  const year = useWorld(() => ask("year", number), [number]);
  const step = (icon: typeof ChevronLeft, label: string, by: number) => (
    <Button icon={icon} label={label} bare repeats onClick={() => setYearsAhead(yearsAhead + by)} />
  );
  return (
    <div class="page almanac">
      <header class="card">
        <p class="eyebrow">
          {say("calendar")} · {say("turn", { turn: today?.turn ?? 0 })}
        </p>
        <h1>{today?.date_text}</h1>
        <TodayFacts />
        {!forPlayers.value && (
          <div class="tools">
            <Button
              icon={Sunrise}
              label={say("nextDay")}
              kind="primary"
              repeats
              onClick={waitADay}
            />
            <a class="button" href={worldAddress("map", "journey")}>
              <Icon of={Footprints} /> {say("journey")}
            </a>
            <Button icon={Pencil} label={say("editCalendar")} onClick={editCalendar} />
            <UnitChoice />
          </div>
        )}
      </header>
      <div class="tools">
        {step(ChevronLeft, say("yearBefore"), -1)}
        {step(ChevronRight, say("yearAfter"), 1)}
        <h2>{year?.title}</h2>
        <p class="hint legend" aria-hidden="true">
          <i class="full" /> {say("fullMoon")} <i class="new" /> {say("newMoon")}
        </p>
      </div>
      <div class="months">
        {year?.months.map((month, index) => (
          <Month
            key={index}
            month={month}
            today={yearsAhead === 0 && today?.date.mes === index + 1 ? today.date.dia : undefined}
          />
        ))}
      </div>
    </div>
  );
}
