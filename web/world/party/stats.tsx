// What the party's screens share: health bars, a fight's odds, and applying a party action.

import { ask } from "../engine/client.ts";
import type { Odds, PartyAction } from "../engine/types.ts";
import { attempt } from "../notices.ts";
import { announceEdit, editFrom } from "../session.ts";
import { formatNumber, say, words } from "../words.ts";
import "../style/party.css";

export function perform(deed: PartyAction): Promise<void> {
  return attempt(async () => {
    const { told } = await editFrom(() => ask("act", deed));
    announceEdit(told);
  });
}

interface BarProps {
  kind: "health" | "energy" | "experience";
  of: [number, number];
}

export function Bar({ kind, of: [has, most] }: BarProps) {
  const share = most > 0 ? Math.min(100, (100 * has) / most) : 0;
  const isLow = kind === "health" && share <= 30;
  return (
    <p class={`bar ${kind} ${isLow ? "low" : ""}`} style={{ "--share": `${share}%` }}>
      <span>{words.value.bars[kind]}</span>
      <b>{`${has}/${most}`}</b>
    </p>
  );
}

export function Verdict({ odds }: { odds: Odds }) {
  return <b class={`verdict ${odds.verdict}`}>{words.value.verdicts[odds.verdict]}</b>;
}

export function Chances({ odds }: { odds: Odds }) {
  const figures = [
    ["oddsWon", `${odds.won}%`],
    ["oddsHealth", `${odds.health_lost}%`],
    ["oddsDown", `${odds.someone_down}%`],
    ["oddsRounds", formatNumber(Math.round(odds.rounds * 10) / 10)],
  ] as const;
  return (
    <div class="chances">
      <Verdict odds={odds} />
      {figures.map(([phrase, value]) => (
        <p key={phrase}>
          <b>{value}</b> <small>{say(phrase)}</small>
        </p>
      ))}
    </div>
  );
}
