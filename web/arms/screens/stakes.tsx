// The HUD's parts for a quest and for a mod.

import type { VNode } from "preact";
import { fill } from "../../ui/words.ts";
import type { Quest } from "../engine.ts";
import { type Mod, tintOf } from "../mods.ts";
import { count, words } from "../words.ts";
import { Bar, type Shows, useReading } from "./gauges.tsx";
import { Portrait, Quoted, useGame } from "./parts.tsx";

/** A mod may have dozens. The rest are called out as they fire, and counted in the result. */
const [MOST_MECHANICS, MOST_METERS] = [6, 4];

export function Stakes({ run, quest }: Shows & { quest: Quest }): VNode {
  const text = words.value.quest;
  const chief = useReading(run, ({ chief }) => Math.ceil((chief ?? 0) * 100));
  const { name, stakes, foe } = quest;
  return (
    <section class="card stakes" aria-label={text.name}>
      <p class="title">
        <Quoted text={name} most={120} />
      </p>
      <p class="prize">
        <Quoted text={stakes} most={240} />
      </p>
      {foe && (
        <p class="foe">
          <Portrait slot={`enemy:${foe.toy}`} />
          <Quoted text={foe.name || text.unknownFoe} most={60} />
        </p>
      )}
      {chief > 0 && <Bar label={text.chiefHealth} value={chief} most={100} />}
    </section>
  );
}

export function ModGauges({ run, mod }: Shows & { mod: Mod }): VNode {
  const { mods } = words.value;
  return (
    <ul class="mod-gauges" aria-label={mods.name}>
      <li class="title">
        <Quoted text={fill(mods.on, { name: mod.name })} most={60} />
      </li>
      {mod.mechanics.slice(0, MOST_MECHANICS).map(({ name }, index) => (
        <Firings key={name} run={run} name={name} index={index} />
      ))}
      {mod.meters.slice(0, MOST_METERS).map((meter, index) => (
        <Meter key={meter.name} run={run} {...meter} index={index} />
      ))}
      {(["speed", "power", "haste", "magnet", "pace"] as const).map((name) => (
        <Dial key={name} run={run} name={name} />
      ))}
      <Shield />
    </ul>
  );
}

function Firings({ run, name, index }: Shows & { name: string; index: number }): VNode {
  const fired = useReading(run, ({ modded }) => modded?.fired[index] ?? 0);
  return (
    <li class="firings" style={{ "--tint": tintOf(index) }}>
      <span>{name}</span> <b>×{count(fired)}</b>
    </li>
  );
}

function Meter(props: Shows & Mod["meters"][number] & { index: number }): VNode {
  const { run, name, most, mechanic, index } = props;
  // A small meter, such as a timer, moves in tenths.
  const steps = most <= 10 ? 10 : 1;
  const value = useReading(
    run,
    ({ modded }) => Math.floor((modded?.meters[index] ?? 0) * steps + 0.001) / steps,
  );
  return (
    <li class="meter" style={{ "--tint": tintOf(mechanic) }}>
      <span>{name}</span>{" "}
      <b>
        {value}/{Number(most.toPrecision(6))}
      </b>
      <Bar label={name} value={value} most={most} />
    </li>
  );
}

function Dial({ run, name }: Shows & { name: keyof typeof words.value.dials }): VNode | null {
  const read = () => run.status.peek().modded?.dials.find((dial) => dial.name === name);
  const reading = useReading(run, () => {
    const dial = read();
    const left = dial?.left ? ` · ${inSeconds(dial.left)}` : "";
    return dial && `×${Number(dial.factor.toFixed(2))}${left}`;
  });
  if (!reading) return null;
  return (
    <State name={words.value.dials[name]} mechanic={read()?.mechanic ?? 0} reading={reading} />
  );
}

function Shield(): VNode | null {
  const shield = useGame().theatre.battlefield.sorcery.shield.value;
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

/** Names that hang over the mat. The gauges say the same, so a screen reader is spared them. */
export function Names({ run }: Shows): VNode {
  const tags = useGame().theatre.tags.shown.value;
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
          <Quoted text={of === "chief" ? chief : (run.mod?.mechanics[of]?.name ?? "")} most={48} />
        </p>
      ))}
    </div>
  );
}
