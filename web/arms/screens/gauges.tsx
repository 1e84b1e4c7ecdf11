// The HUD's readouts. Each is drawn again only when a value that it shows has changed.

import { useComputed } from "@preact/signals";
import { Heart } from "lucide";
import type { VNode } from "preact";
import { Icon } from "../../ui/icon.tsx";
import { fill } from "../../ui/words.ts";
import { type Status, TICK } from "../engine.ts";
import type { Run } from "../run.ts";
import { nameOf } from "../toys/looks.ts";
import { clock, count, words } from "../words.ts";
import { bindings } from "./legend.tsx";
import { Portrait } from "./parts.tsx";

/** In the order of `Status.arms`. */
export const SLOTS = ["orbit", "returning", "shooter"] as const;

const LAST_SECONDS = 10;

export interface RunProps {
  run: Run;
}

/** One value of the status, which must be a primitive so that an equal one counts as unchanged. */
export function useStatus<T extends string | number | boolean | undefined>(
  run: Run,
  read: (status: Status) => T,
): T {
  return useComputed(() => read(run.status.value)).value;
}

/** One of the status's values from 0 to 1, in whole percent. */
export function usePercent(run: Run, share: "nova" | "dash" | "frenzy"): number {
  return useStatus(run, (status) => Math.floor(status[share] * 100 + 0.001));
}

export function Bar({ label, value, max }: { label: string; value: number; max: number }): VNode {
  return (
    <div
      class="bar"
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      style={{ "--share": value / max }}
    />
  );
}

export function Health({ run }: RunProps): VNode {
  const hp = useStatus(run, (status) => status.hp);
  const maxHp = useStatus(run, (status) => status.maxHp);
  const { hero } = run.loadout;
  return (
    <div class="card health">
      <Portrait slot={`hero:${hero}`} />
      <p class="name">{nameOf(`hero:${hero}`)}</p>
      <p class="figure">
        <Icon of={Heart} />
        {hp}
        <small>/{maxHp}</small>
      </p>
      <Bar label={words.value.hud.health} value={hp} max={maxHp} />
    </div>
  );
}

export function Streak({ run }: RunProps): VNode {
  const streak = useStatus(run, (status) => status.streak);
  const frenzy = usePercent(run, "frenzy");
  const { hud } = words.value;
  return (
    <p class={frenzy ? "card streak frenzied" : "card streak"} style={{ "--share": frenzy / 100 }}>
      <span class="figure">×{streak}</span>
      <span class="caption">{frenzy ? hud.frenzy : hud.streak}</span>
    </p>
  );
}

/** The time left. In endless play it counts up instead. */
export function Countdown({ run }: RunProps): VNode {
  const endless = useStatus(run, (status) => status.endless);
  const seconds = useStatus(run, ({ endless, tick, secondsLeft }) =>
    endless ? Math.floor(tick * TICK + 0.001) : secondsLeft,
  );
  const goal = run.quest?.mission?.goal;
  const task = goal ? words.value.mission.goals[goal] : words.value.hud.survive;
  const label = endless ? words.value.endless.name : task;
  return (
    <div class={seconds <= LAST_SECONDS ? "card countdown closing" : "card countdown"}>
      <p class="caption">{label}</p>
      <p class="figure" role="timer" aria-label={label}>
        {clock(seconds)}
      </p>
    </div>
  );
}

export function DefeatedCount({ run }: RunProps): VNode {
  const { hud, challenge, endless } = words.value;
  const defeated = useStatus(run, (status) => status.defeated);
  const horde = useStatus(run, (status) => (status.endless ? status.enemies : undefined));
  const rival = run.mode?.kind === "challenge" ? run.mode : undefined;
  return (
    <p class="card tally">
      <span class="figure">{defeated}</span>
      <span class="caption">{hud.defeated}</span>
      {rival && (rival.endless || horde === undefined) ? (
        <span class={defeated > rival.beat ? "caption rival passed" : "caption rival"}>
          {fill(challenge.mark, { count: count(rival.beat) })}
        </span>
      ) : (
        horde !== undefined && (
          <span class="caption rival">{fill(endless.horde, { count: count(horde) })}</span>
        )
      )}
    </p>
  );
}

export function Level({ run }: RunProps): VNode {
  const level = useStatus(run, (status) => status.level);
  const xp = useStatus(run, (status) => status.xp);
  const need = useStatus(run, (status) => status.need);
  const { hud } = words.value;
  return (
    <div class="card level">
      <p class="figure">{fill(hud.level, { level })}</p>
      <Bar label={hud.xp} value={xp} max={need} />
      <p class="caption">
        {xp}/{need}
      </p>
    </div>
  );
}

export function Weapons({ run }: RunProps): VNode {
  return (
    <ul class="arms" aria-label={words.value.hud.weapons}>
      {SLOTS.map((slot) => (
        <Chip key={slot} run={run} slot={slot} />
      ))}
    </ul>
  );
}

function Chip({ run, slot }: RunProps & { slot: (typeof SLOTS)[number] }): VNode {
  const weapon = useStatus(run, ({ arms }) => arms[SLOTS.indexOf(slot)]?.[0]);
  const level = useStatus(run, ({ arms }) => arms[SLOTS.indexOf(slot)]?.[1] ?? 0);
  const { hud, slots } = words.value;
  return (
    <li class={weapon ? "card chip" : "card chip locked"}>
      {weapon ? <Portrait slot={`weapon:${weapon}`} /> : <span class="portrait figure">?</span>}
      <span class="caption">{slots[slot]}</span>
      <span class="name">{weapon ? nameOf(`weapon:${weapon}`) : hud.locked}</span>
      {weapon && <span class="rank">{fill(hud.level, { level })}</span>}
    </li>
  );
}

/** The nova's capsule over the controls and the dash's cooldown. */
export function Moves({ run }: RunProps): VNode {
  const [nova, dash] = [usePercent(run, "nova"), usePercent(run, "dash")];
  const { hud, controls } = words.value;
  const keys = bindings();
  return (
    <div class="moves">
      <p class={nova < 100 ? "card charge" : "card charge full"} style={{ "--share": nova / 100 }}>
        <kbd>{keys.nova}</kbd>{" "}
        {nova < 100 ? fill(hud.novaCharging, { percent: nova }) : hud.novaReady}
      </p>
      <div class="card keys">
        <p>
          <kbd>{keys.move}</kbd> {controls.move}
        </p>
        <p>
          <kbd>{keys.dash}</kbd> {controls.dash}
        </p>
        <Bar label={controls.dash} value={dash} max={100} />
      </div>
    </div>
  );
}
