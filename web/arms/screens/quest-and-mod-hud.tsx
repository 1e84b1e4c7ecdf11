// The HUD's parts for a quest and for a mod.

import type { VNode } from "preact";
import { fill } from "../../ui/words.ts";
import type { Quest } from "../engine.ts";
import { type Mod, tintOf, translated } from "../mods.ts";
import { lookOfFoe } from "../toys/looks.ts";
import { count, words } from "../words.ts";
import { Bar, type RunProps, useStatus } from "./gauges.tsx";
import { MissionGauges } from "./mission.tsx";
import { Portrait, Quoted, useGame } from "./parts.tsx";

/** A mod may have dozens of mechanics. Those not listed still get a name tag when they fire. */
const [MAX_MECHANICS, MAX_METERS] = [6, 4];

export function QuestStatus({ run, quest }: RunProps & { quest: Quest }): VNode {
  const text = words.value.quest;
  const chief = useStatus(run, ({ chief }) => Math.ceil((chief ?? 0) * 100));
  const { name, stakes, foe, mission } = quest;
  return (
    <section class="card stakes" aria-label={text.name}>
      <p class="title">
        <Quoted text={name} max={120} />
      </p>
      <p class="prize">
        <Quoted text={stakes} max={240} />
      </p>
      {mission && <MissionGauges run={run} mission={mission} />}
      {foe && (
        <p class="foe">
          <Portrait slot={lookOfFoe(foe)} />
          <Quoted text={foe.name || text.unknownFoe} max={60} />
        </p>
      )}
      {chief > 0 && (
        <div class="giant">
          <Bar label={text.chiefHealth} value={chief} max={100} />
        </div>
      )}
    </section>
  );
}

export function ModGauges({ run, mod }: RunProps & { mod: Mod }): VNode {
  const { mods } = words.value;
  return (
    <ul class="mod-gauges" aria-label={mods.name}>
      <li class="title">
        <Quoted text={fill(mods.on, { name: translated(mod).name })} max={60} />
      </li>
      {translated(mod)
        .mechanics.slice(0, MAX_MECHANICS)
        .map(({ name }, index) => (
          <Firings key={name} run={run} name={name} index={index} />
        ))}
      {mod.meters.slice(0, MAX_METERS).map((meter, index) => (
        <Meter key={meter.name} run={run} {...meter} index={index} />
      ))}
      {(["speed", "power", "haste", "magnet", "pace"] as const).map((name) => (
        <Multiplier key={name} run={run} name={name} />
      ))}
      <Shield />
    </ul>
  );
}

function Firings({ run, name, index }: RunProps & { name: string; index: number }): VNode {
  const fired = useStatus(run, ({ modded }) => modded?.fired[index] ?? 0);
  return (
    <li class="firings" style={{ "--tint": tintOf(index) }}>
      <span>{name}</span> <b>×{count(fired)}</b>
    </li>
  );
}

function Meter(props: RunProps & Mod["meters"][number] & { index: number }): VNode {
  const { run, name, max, mechanic, index } = props;
  // A small meter, such as a timer, moves in tenths.
  const steps = max <= 10 ? 10 : 1;
  const value = useStatus(
    run,
    ({ modded }) => Math.floor((modded?.meters[index] ?? 0) * steps + 0.001) / steps,
  );
  return (
    <li class="meter" style={{ "--tint": tintOf(mechanic) }}>
      <span>{name}</span>{" "}
      <b>
        {value}/{Number(max.toPrecision(6))}
      </b>
      <Bar label={name} value={value} max={max} />
    </li>
  );
}

function Multiplier({
  run,
  name,
}: RunProps & { name: keyof typeof words.value.dials }): VNode | null {
  const read = () =>
    run.status.peek().modded?.multipliers.find((multiplier) => multiplier.name === name);
  const reading = useStatus(run, () => {
    const multiplier = read();
    const left = multiplier?.left ? ` · ${inSeconds(multiplier.left)}` : "";
    return multiplier && `×${Number(multiplier.factor.toFixed(2))}${left}`;
  });
  if (!reading) return null;
  return (
    <State name={words.value.dials[name]} mechanic={read()?.mechanic ?? 0} reading={reading} />
  );
}

function Shield(): VNode | null {
  const shield = useGame().view.battlefield.modEffects.shield.value;
  if (!shield) return null;
  const { mechanic, left } = shield;
  return <State name={words.value.mods.shield} mechanic={mechanic} reading={inSeconds(left)} />;
}

function State(props: { name: string; mechanic: number; reading: string }): VNode {
  return (
    <li class="state" style={{ "--tint": tintOf(props.mechanic) }}>
      <span>{props.name}</span> <b>{props.reading}</b>
    </li>
  );
}

function inSeconds(left: number): string {
  return fill(words.value.stats.seconds, { seconds: left.toFixed(left < 10 ? 1 : 0) });
}

/** The name tags over the mat. The gauges say the same, so they are hidden from screen readers. */
export function NameTags({ run }: RunProps): VNode {
  const tags = useGame().view.tags.shown.value;
  const chief = run.quest?.foe?.name || words.value.quest.unknownFoe;
  return (
    <div class="names" aria-hidden="true">
      {tags.map(({ of, across, down, opacity }) => (
        <p
          key={of}
          style={{
            "--tint": of === "chief" ? "var(--cream)" : tintOf(of),
            "--across": across,
            "--down": down,
            opacity,
          }}
        >
          <Quoted
            text={
              of === "chief" ? chief : (run.mod && translated(run.mod).mechanics[of]?.name) || ""
            }
            max={48}
          />
        </p>
      ))}
    </div>
  );
}
