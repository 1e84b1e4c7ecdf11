// A fight: set up, played round by round or at once, and put on the timeline.

import { ArrowLeft, BookCheck, FastForward, Footprints, Swords, Undo2 } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { parsed, perTab } from "../../ui/storage.ts";
import { ask, consult, Refusal } from "../engine/client.ts";
import type { Encounter, FightOrder, Plan, Report } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { useAnswer, useWorld } from "../parts/reading.ts";
import { redirect } from "../route.ts";
import { announceEdit, editFrom, within, worldId } from "../session.ts";
import { say, words } from "../words.ts";
import { Sides } from "./fighters.tsx";
import { Lineup } from "./lineup.tsx";

/** All that a fight is: the engine plays it again from these. */
interface Course {
  encounter: Encounter;
  plans: Plan[];
  toTheEnd: boolean;
}

/** `quest` is empty for a fight that belongs to none. */
export function FightScreen({ quest }: { quest: string }) {
  // A look at a monster's record, or a reload, must not lose a fight in the middle.
  const key = `worldforge.fight ${worldId.value} ${quest}`;
  const [kept, setKept] = useState(() => parsed(perTab.get(key)) as Partial<Course>);
  const [orders, setOrders] = useState<FightOrder[]>([]);
  const usual = useWorld(() => consult("encounter", quest), [quest]);
  const title = useAnswer(() => ask("label", "missoes", quest), [quest]);
  const { encounter = usual, plans = [], toTheEnd = false } = kept;
  const report = useWorld(async () => {
    const refused = (error: unknown) => (error instanceof Refusal ? [] : Promise.reject(error));
    return encounter && (await consult("fight", encounter, plans, toTheEnd).catch(refused))[0];
  }, [kept, usual]);
  const rounds = report?.rounds.length ?? 0;
  useEffect(() => {
    for (const frame of document.querySelectorAll(rounds > 1 ? ".rounds" : "main, .rounds"))
      frame.scrollTo(0, 0);
  }, [rounds]);
  if (!encounter) return <p class="empty">{say("opening")}</p>;

  function keep(changes: Partial<Course>) {
    const course = { encounter, plans, toTheEnd, ...changes };
    perTab.set(key, JSON.stringify(course));
    setKept(course);
    if (!changes.encounter) setOrders([]);
  }
  const play = (retreat: boolean, toTheEnd = false) =>
    keep({ plans: [...plans, { orders, retreat }], toTheEnd });

  const record = () =>
    attempt(async () => {
      const { applied } = await editFrom(async () => {
        const [, edit] = await consult("fight", encounter, plans, toTheEnd);
        if (!edit || perTab.get(key) === null) throw new Error(words.value.problems.gone);
        return { edit };
      });
      perTab.set(key, null);
      redirect(encounter.quest ? within("missoes", quest) : within("eventos", applied.id ?? ""));
      announceEdit(say(encounter.quest ? "fightRecordedChoose" : "fightRecorded"));
    });

  const hasBegun = plans.length > 0 && report !== undefined;
  const isOver = Boolean(report?.outcome);
  return (
    <div class="page fight">
      <header class="heading">
        <div>
          <a class="eyebrow" href={title ? within("missoes", quest) : within("herois", "~")}>
            <Icon of={ArrowLeft} /> {title ?? say("theParty")}
          </a>
          <h1>
            {report?.outcome
              ? words.value.outcomes[report.outcome]
              : rounds > 0
                ? say("round", { number: rounds })
                : say("fight")}
          </h1>
        </div>
      </header>
      <div class={hasBegun ? "field-of-battle begun" : "field-of-battle"}>
        {report && (
          <Sides
            fighters={report.fighters}
            orders={isOver ? undefined : orders}
            onOrders={setOrders}
          />
        )}
        {hasBegun ? (
          <Log report={report} />
        ) : (
          <Lineup
            encounter={encounter}
            onChange={(encounter) => keep({ encounter, plans: [], toTheEnd: false })}
          />
        )}
      </div>
      <div class="tools commands">
        {hasBegun && (
          <Button
            icon={Undo2}
            label={say("roundBack")}
            shy
            onClick={() => keep({ plans: plans.slice(0, -1), toTheEnd: false })}
          />
        )}
        {isOver ? (
          <Button icon={BookCheck} label={say("recordFight")} kind="primary" onClick={record} />
        ) : (
          <>
            {hasBegun && (
              <Button icon={Footprints} label={say("retreat")} shy onClick={() => play(true)} />
            )}
            <Button
              icon={FastForward}
              label={say("resolveFight")}
              shy
              disabled={!report}
              onClick={() => play(false, true)}
            />
            <Button
              icon={Swords}
              label={say(hasBegun ? "nextRound" : "firstRound")}
              kind="primary"
              disabled={!report}
              onClick={() => play(false)}
            />
          </>
        )}
      </div>
    </div>
  );
}

/** The latest round is on top, where the table is looking. */
function Log({ report: { opening, rounds, aftermath } }: { report: Report }) {
  const [story, ...gains] = aftermath;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section class="card rounds" role="log" aria-label={say("fightLog")} tabIndex={0}>
      {story && (
        <div class="aftermath">
          <p class="aloud">{story}</p>
          <ul class="effects">
            {gains.map((gain) => (
              <li key={gain}>{gain}</li>
            ))}
          </ul>
        </div>
      )}
      {rounds
        .map((lines, round) => (
          <div key={round}>
            <h2>{say("round", { number: round + 1 })}</h2>
            <ol>
              {lines.map(({ text, roll, by_hero, decisive }, index) => (
                <li
                  key={index}
                  class={`${by_hero ? "ours" : "theirs"} ${decisive ? "decisive" : ""}`}
                >
                  {text} <small>{roll}</small>
                </li>
              ))}
            </ol>
          </div>
        ))
        .reverse()}
      {opening.map((line) => (
        <p key={line} class="hint">
          {line}
        </p>
      ))}
    </section>
  );
}
