// The result screen.

import type { VNode } from "preact";
import type { Summary } from "../../generated/types/arena/Summary.ts";
import { fill } from "../../ui/words.ts";
import type { Run } from "../run.ts";
import type { Bests } from "../saved.ts";
import { clock, describe, words } from "../words.ts";
import { SLOTS } from "./gauges.tsx";
import { Menu } from "./menu.tsx";
import { Start } from "./onboarding.tsx";
import { useGame } from "./parts.tsx";

export function Result({ run, summary }: { run: Run; summary: Summary }): VNode {
  const game = useGame();
  const { code, result } = words.value;
  const before = game.bestsBefore.value;
  const count = (value: number): string => Math.round(value).toLocaleString(code);
  const scores: [keyof Bests, string, number, (value: number) => string][] = [
    ["defeated", result.defeated, summary.defeated, count],
    ["streak", result.streak, summary.best_streak, count],
    ["seconds", result.time, summary.seconds, clock],
  ];
  const leave = (): void => {
    game.screen.value = "character";
  };
  const actions = (
    <>
      <button type="button" class="button" onClick={leave}>
        {result.change}
      </button>
      <Start label={result.again} />
    </>
  );
  return (
    <Menu actions={actions} maker onNext={() => void game.start()}>
      <h1 class="verdict">{result[summary.outcome]}</h1>
      <dl class="scores">
        {scores.map(([key, name, value, show]) => (
          <div key={key}>
            <dt>{name}</dt>
            <dd class="figure">{show(value)}</dd>
            {value > before[key] ? (
              <dd class="record">{result.newBest}</dd>
            ) : (
              <dd>{fill(result.best, { value: show(before[key]) })}</dd>
            )}
          </div>
        ))}
      </dl>
      <h2 class="eyebrow">{result.damage}</h2>
      <dl class="damage">
        {damageRows(run, summary).map(([name, damage], _, [most]) => (
          <div key={name} style={{ "--share": damage / (most?.[1] || 1) }}>
            <dt>{name}</dt>
            <dd>{count(damage)}</dd>
          </div>
        ))}
      </dl>
    </Menu>
  );
}

/** Each weapon that was held, the dash and the nova, the most damaging first. */
function damageRows(run: Run, { damage }: Summary): [string, number][] {
  const rows: [string, number][] = [];
  SLOTS.forEach((slot, index) => {
    const arm = run.status.peek().arms[index];
    if (arm) rows.push([describe(arm[0]).name, damage[slot]]);
  });
  const { dash, nova } = words.value.controls;
  rows.push([dash, damage.dash], [nova, damage.nova]);
  return rows.sort((a, b) => b[1] - a[1]);
}
