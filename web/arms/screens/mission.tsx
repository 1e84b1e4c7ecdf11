// A mission in words: its terms before the battle, its state during it, and why it was lost.

import type { VNode } from "preact";
import type { Mission } from "../../generated/types/arena/Mission.ts";
import { fill } from "../../ui/words.ts";
import { type Status, table } from "../engine.ts";
import { words } from "../words.ts";
import { Bar, type RunProps, useStatus } from "./gauges.tsx";
import { Quoted } from "./parts.tsx";

export function MissionTerms({ mission: { goal, boss } }: { mission: Mission }): VNode {
  const text = words.value.mission;
  const values = { seconds: table.goal.hold_for, count: table.goal.pieces };
  const attacks = boss?.attacks.slice(0, 3).map((attack) => text.attacks[attack]);
  return (
    <>
      <p>
        <b>{text.goals[goal]}:</b> {fill(text.rules[goal], values)}
      </p>
      {boss && <p>{[text.giant, ...(attacks ?? [])].join(" ")}</p>}
      {boss && !boss.weakness && <p>{text.noWeakness}</p>}
      {boss?.weakness && (
        <p>
          <b>
            <Quoted text={boss.weakness} max={120} />
          </b>{" "}
          {text.weakness}
        </p>
      )}
    </>
  );
}

function percent(share: number | null | undefined): number {
  return Math.floor((share ?? 0) * 100);
}

/** What the player should do now. */
function advice({ goal }: Mission, { mission, chief }: Status): string {
  const { now } = words.value.mission;
  if (mission?.stunned) return now.stunned;
  if (mission?.lure) return now.lure;
  if (goal === "slay") return chief === null ? now.prepare : now.slay;
  if (goal !== "fetch") return now[goal];
  const [count, all] = [mission?.pieces ?? 0, table.goal.pieces];
  return count === all ? now.leave : fill(mission?.beacon ? now.fetch : now.wait, { count, all });
}

export function MissionGauges({ run, mission }: RunProps & { mission: Mission }): VNode {
  const text = words.value.mission;
  const done = useStatus(run, (status) => percent(status.mission?.done));
  const wagon = useStatus(run, (status) => percent(status.mission?.wagon));
  const now = useStatus(run, (status) => advice(mission, status));
  return (
    <>
      <p class="advice">{now}</p>
      {mission.goal !== "slay" && <Bar label={text.done} value={done} max={100} />}
      {mission.goal === "escort" && (
        <div class="wagon">
          {text.wagon}
          <Bar label={text.wagon} value={wagon} max={100} />
        </div>
      )}
    </>
  );
}

/** Why a hero who is still standing has lost. */
export function failureOf({ mission, summary, hp }: Status): string | undefined {
  if (!mission || summary?.outcome !== "lost" || hp === 0) return undefined;
  return words.value.mission[mission.wagon === 0 ? "wrecked" : "late"];
}
