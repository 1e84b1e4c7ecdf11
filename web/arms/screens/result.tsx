// The result screen, of a battle that was played or watched.

import type { VNode } from "preact";
import type { Summary } from "../../generated/types/arena/Summary.ts";
import { fill } from "../../ui/words.ts";
import { type Challenge, dateOf } from "../battle-mode.ts";
import { RULES_VERSION, table } from "../engine.ts";
import type { Game } from "../game.ts";
import { returnToWorld } from "../link.ts";
import { saveReplay } from "../replays.ts";
import type { Run } from "../run.ts";
import type { Bests } from "../saved.ts";
import { nameOf } from "../toys/looks.ts";
import { clock, count, words } from "../words.ts";
import { BriefingCard, ModCard, otherLoadout, QuestCard } from "./briefing.tsx";
import { SLOTS } from "./gauges.tsx";
import { Menu } from "./menu.tsx";
import { failureOf } from "./mission.tsx";
import { Start } from "./onboarding.tsx";
import { RivalToys } from "./own-toys.tsx";
import { useGame } from "./parts.tsx";
import { ShareButtons } from "./share-buttons.tsx";

interface Ended {
  run: Run;
  summary: Summary;
}

type Choice = [label: string, action: () => void];

export function Result({ run, summary }: Ended): VNode {
  const game = useGame();
  const { result, endless, quest, mods } = words.value;
  const { canGoOn, modded } = run.status.peek();
  const [[label, onNext], ...others] = choices(game, run);
  const actions = (
    <>
      {canGoOn && !run.watching && (
        <button type="button" class="button go-on" onClick={() => game.goOn()}>
          {endless.goOn} <small>{fill(endless.offer, { count: count(table.endless.cap) })}</small>
        </button>
      )}
      {others.map(([label, action]) => (
        <button key={label} type="button" class="button" onClick={action}>
          {label}
        </button>
      ))}
      <Start label={label} />
    </>
  );
  const details = (
    <>
      {run.mod && (
        <ModCard
          mod={run.mod}
          fired={modded?.fired}
          detail={modded?.overruns ? mods.overran : ""}
        />
      )}
      <h2 class="eyebrow">{result.damage}</h2>
      <dl class="damage">
        {damageRows(run, summary).map(([name, damage], _, [most]) => (
          <div key={name} style={{ "--share": damage / (most?.[1] || 1) }}>
            <dt>{name}</dt>
            <dd>{count(damage)}</dd>
          </div>
        ))}
      </dl>
    </>
  );
  const hasRetired =
    summary.endless && summary.outcome === "won" && summary.seconds < table.endless.longest;
  const note = [failureOf(run.status.peek()), noteOn({ run, summary })].join(" ").trim();
  return (
    <Menu actions={actions} details={details} offersImport={!run.watching} onNext={onNext}>
      <h1 class="verdict">
        {hasRetired ? endless.retired : (summary.endless ? endless : result)[summary.outcome]}
      </h1>
      {note && <p class="note">{note}</p>}
      {run.quest && (
        <QuestCard quest={run.quest}>
          <p class={`stamp ${summary.outcome}`}>{quest[summary.outcome]}</p>
        </QuestCard>
      )}
      {run.mode?.kind === "challenge" && (
        <ChallengeResult run={run} summary={summary} to={run.mode} />
      )}
      <Scores run={run} summary={summary} />
      <ShareButtons run={run} />
    </Menu>
  );
}

/** The result screen's buttons, the primary one first. */
function choices(game: Game, run: Run): [Choice, ...Choice[]] {
  const { result, replay, quest } = words.value;
  if (run.watching) {
    return [
      [replay.again, () => game.seek(0)],
      [replay.close, () => game.stopWatching()],
    ];
  }
  const again: Choice = [result.again, () => void game.start()];
  const change: Choice = [result.change, () => game.goTo("character")];
  if (run.mode?.kind !== "quest") return [again, change];
  const handIn: Choice = run.mode.back
    ? [quest.back, () => returnToWorld(run)]
    : [quest.save, () => saveReplay(run)];
  return [handIn, change, again];
}

function noteOn({ run, summary }: Ended): string | undefined {
  const { replay, endless, daily, quest } = words.value;
  const { mode } = run;
  if (!mode) return fill(replay.proven, { rules: RULES_VERSION, seed: run.fight.seed() });
  if (mode.kind === "quest") return mode.back ? undefined : quest.send;
  const time = clock(summary.seconds - table.arena.duration);
  if (summary.endless) return fill(endless.lasted, { time });
  return mode.kind === "daily" ? fill(daily.result, { date: dateOf(run.startedAt) }) : undefined;
}

function ChallengeResult({ run, summary, to }: Ended & { to: Challenge }): VNode | null {
  const { challenge } = words.value;
  if (summary.endless && !to.endless) return null;
  const lead = summary.defeated - to.beat;
  const verdict = lead > 0 ? challenge.ahead : lead < 0 ? challenge.behind : challenge.level;
  const other = otherLoadout(to, run.loadout);
  return (
    <BriefingCard label={challenge.name} detail={fill(challenge.beat, { count: count(to.beat) })}>
      <h2>{fill(verdict, { count: count(Math.abs(lead)) })}</h2>
      {other && <p>{other}</p>}
      <RivalToys toys={to.toys} />
    </BriefingCard>
  );
}

function Scores({ run, summary }: Ended): VNode {
  const { result, daily } = words.value;
  const before = run.bestsBefore;
  const isDaily = run.mode?.kind === "daily" && !summary.endless;
  const [best, newBest] = isDaily ? [daily.today, daily.newBest] : [result.best, result.newBest];
  const scores: [keyof Bests, string, number, (value: number) => string][] = [
    ["defeated", result.defeated, summary.defeated, count],
    ["streak", result.streak, summary.best_streak, count],
    ["seconds", result.time, summary.seconds, clock],
  ];
  return (
    <dl class="scores">
      {scores.map(([key, name, value, show]) => (
        <div key={key}>
          <dt>{name}</dt>
          <dd class="figure">{show(value)}</dd>
          {before &&
            (value > before[key] ? (
              <dd class="record">{newBest}</dd>
            ) : (
              <dd>{fill(best, { value: show(before[key]) })}</dd>
            ))}
        </div>
      ))}
    </dl>
  );
}

/** Each weapon that was held, the dash, the nova and a mod, the most damaging first. */
function damageRows(run: Run, { damage }: Summary): [string, number][] {
  const rows: [string, number][] = [];
  SLOTS.forEach((slot, index) => {
    const arm = run.status.peek().arms[index];
    if (arm) rows.push([nameOf(`weapon:${arm[0]}`), damage[slot]]);
  });
  const { controls, mods } = words.value;
  rows.push([controls.dash, damage.dash], [controls.nova, damage.nova]);
  if (damage.mod) rows.push([mods.name, damage.mod]);
  return rows.sort((a, b) => b[1] - a[1]);
}
