// The upgrade cards. The battle goes on behind them.

import type { VNode } from "preact";
import type { Card } from "../../generated/types/arena/Card.ts";
import { fill } from "../../ui/words.ts";
import { type Loadout, type Status, table } from "../engine.ts";
import type { SlotId } from "../models/slots.ts";
import { nameOf } from "../toys/looks.ts";
import { describe, words } from "../words.ts";
import { type RunProps, useStatus } from "./gauges.tsx";
import { bindings } from "./legend.tsx";
import { Portrait, press, useGame } from "./parts.tsx";

export function Cards({ run }: RunProps): VNode | null {
  const { controls } = useGame();
  const dealt = useStatus(run, ({ cards, level, queued }) => (cards.length ? level - queued : 0));
  const queued = useStatus(run, (status) => status.queued);
  if (!dealt) return null;
  const status = run.status.peek();
  const { cards: text } = words.value;
  const keys = run.watching ? [] : bindings().cards;
  return (
    <section key={dealt} class="cards" aria-label={text.title} inert={run.watching}>
      <p class="heading">
        {text.title} {queued > 0 && <b>{fill(text.queued, { count: queued })}</b>}
      </p>
      {status.cards.map((card, index) => {
        const { slot, name, effect } = face(card, status, run.loadout);
        return (
          <button key={name} type="button" class="card" {...press(() => controls.pick(index + 1))}>
            {keys[index] && <kbd>{keys[index]}</kbd>}
            <Portrait slot={slot} />
            <span class="name">{name}</span>
            <span class="effect">{effect}</span>
          </button>
        );
      })}
    </section>
  );
}

function face(
  card: Card,
  { arms }: Status,
  loadout: Loadout,
): { slot: SlotId; name: string; effect: string } {
  if (card.id === "orbit") {
    const slot: SlotId = `weapon:${card.weapon}`;
    return { slot, name: nameOf(slot), effect: describe(card.weapon).style };
  }
  const { hero, returning, shooter } = loadout;
  const { orbit_overload, full_blast, live_a_little } = table.upgrades;
  const gain = (factor: number): number => Math.round((factor - 1) * 100);
  const faces: Record<typeof card.id, [SlotId, Record<string, number>]> = {
    orbit_overload: [
      `weapon:${arms[0]?.[0]}`,
      { ...orbit_overload, most: orbit_overload.max_count, damage: gain(orbit_overload.damage) },
    ],
    another_round: [`weapon:${returning}`, {}],
    full_blast: [`weapon:${shooter}`, { damage: gain(full_blast.damage) }],
    live_a_little: [`hero:${hero}`, { speed: gain(live_a_little.speed), hp: live_a_little.hp }],
  };
  const [slot, values] = faces[card.id];
  const { cards } = words.value;
  return { slot, name: cards[card.id], effect: fill(cards[`${card.id}Text`], values) };
}
