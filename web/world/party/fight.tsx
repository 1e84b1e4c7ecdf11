// A fight: set up, played round by round or at once, and put on the timeline.

import { ArrowLeft, BookCheck, FastForward, Footprints, RotateCcw, Swords, Undo2 } from "lucide";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { perTab } from "../../ui/storage.ts";
import { useAsync, useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { FightOrder, Report, SavedFight, SavedFights } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { redirect } from "../route.ts";
import { announceEdit, editFrom, worldAddress, worldId } from "../session.ts";
import { say, words } from "../words.ts";
import { Sides } from "./fighters.tsx";
import { Lineup } from "./lineup.tsx";

/** `quest` is empty for a fight that belongs to none. */
export function FightScreen({ quest }: { quest: string }) {
  // A look at a monster's record, a reload or an undone recording must not lose a fight.
  const key = `worldforge.fight ${worldId.value} ${quest}`;
  const [edited, setEdited] = useState<SavedFights>();
  const [orders, setOrders] = useState<FightOrder[]>([]);
  const title = useAsync(() => ask("label", "missoes", quest), [quest]);
  const found = useWorld(
    async () => ({ ...(await ask("fight", quest, perTab.get(key) ?? "")), after: edited }),
    [edited],
  );
  // Until the engine answers, the next press builds on the edited state and not on the last answer.
  const kept = found?.after === edited ? found?.kept : edited;
  const course = kept?.fights[found?.current ?? 0];
  // The engine's answer also records both sides as the fight began, so store that answer.
  useLayoutEffect(() => {
    if (course?.plans.length) perTab.set(key, JSON.stringify(kept));
  }, [kept]);
  const report = found?.report;
  const rounds = report?.rounds.length ?? 0;
  useEffect(() => {
    for (const frame of document.querySelectorAll(rounds > 1 ? ".rounds" : "main, .rounds"))
      frame.scrollTo(0, 0);
  }, [rounds]);
  if (!found || !kept || !course) return <p class="empty">{say("opening")}</p>;
  const { encounter, plans } = course;

  const keep = (changes: Partial<SavedFight>) => {
    const changed = { ...course, ...changes };
    if (changed.plans.length === 0) changed.start = "";
    const next = { ...kept, fights: kept.fights.with(found.current, changed) };
    perTab.set(key, JSON.stringify(next));
    setEdited(next);
    if (!changes.encounter) setOrders([]);
  };
  const play = (retreat: boolean, toTheEnd = false) =>
    keep({ plans: [...plans, { orders, retreat }], toTheEnd });
  const backTo = (round: number) => keep({ plans: plans.slice(0, round), toTheEnd: false });

  const record = () =>
    attempt(async () => {
      const { applied } = await editFrom(async () => ({
        edit: await ask("recordFight", JSON.stringify(kept), found.current),
      }));
      redirect(title ? worldAddress("missoes", quest) : worldAddress("eventos", applied.id ?? ""));
      announceEdit(say(title ? "fightRecordedChoose" : "fightRecorded"));
    });

  const hasBegun = report && rounds > 0;
  const isOver = Boolean(report?.outcome);
  return (
    <div class="page fight">
      <header class="heading">
        <div>
          <a
            class="eyebrow"
            href={title ? worldAddress("missoes", quest) : worldAddress("herois", "~")}
          >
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
        {hasBegun && found.is_outdated && (
          <div class="tools outdated">
            <p class="hint">{say("fightOutdated")}</p>
            <Button icon={RotateCcw} label={say("fightAnew")} onClick={() => backTo(0)} />
          </div>
        )}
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
          <Button icon={Undo2} label={say("roundBack")} shy repeats onClick={() => backTo(-1)} />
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
