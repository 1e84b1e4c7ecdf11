// What the menus tell about a hero or a weapon.

import type { VNode } from "preact";
import { fill } from "../../ui/words.ts";
import { table } from "../engine.ts";
import { slotOf } from "../models/battle-slots.ts";
import { idOf, type SlotId } from "../models/slots.ts";
import { loadout } from "../saved.ts";
import { nameOf, wornToys } from "../toys/looks.ts";
import type { Toy } from "../toys/shelf.ts";
import { describe, words } from "../words.ts";
import { ToyName } from "./own-toys.tsx";
import { Portrait, useGame } from "./parts.tsx";

/** One of the game's own heroes or weapons, as a radio button. */
export function Tile(props: {
  group: string;
  slot: SlotId;
  isChosen: boolean;
  onChoose: (slot: SlotId) => void;
}): VNode {
  const { group, slot, isChosen, onChoose } = props;
  return (
    <label class="tile">
      <input
        type="radio"
        name={group}
        value={idOf(slot)}
        checked={isChosen}
        onChange={() => onChoose(slot)}
      />
      <Portrait slot={slot} isBare />
      <span class="name">{describe(idOf(slot)).name}</span>
    </label>
  );
}

/** A hero or a weapon, or a made `toy` that plays like it. */
export function About({ id, toy }: { id: string; toy?: Toy }): VNode {
  const game = useGame();
  const { flow, bench } = words.value;
  const { name, about, style, weakness } = describe(id);
  return (
    <div class="about">
      <h2>{toy ? <ToyName toy={toy} /> : name}</h2>
      <p>{toy ? fill(bench.playsLike, { toy: name }) : about}</p>
      {toy && (
        <button type="button" class="text-button" onClick={() => game.openBench({ edit: toy })}>
          {bench.edit}
        </button>
      )}
      <dl class="traits">
        <dt>{flow.style}</dt>
        <dd>{style}</dd>
        <dt>{flow.weakness}</dt>
        <dd>{weakness}</dd>
      </dl>
    </div>
  );
}

export function Stats({ id }: { id: string }): VNode | null {
  const { stats } = words.value;
  const hero = table.heroes.find((row) => row.id === id);
  if (!hero) return null;
  type Row = typeof hero;
  const lines: [string, string | number, (row: Row) => number][] = [
    [stats.hp, hero.hp, (row) => row.hp],
    [stats.speed, hero.speed, (row) => row.speed ** 2],
    [stats.dashDamage, hero.dash_damage, (row) => row.dash_damage],
    [
      stats.cooldown,
      fill(stats.seconds, { seconds: hero.dash_cooldown }),
      (row) => 1 / row.dash_cooldown,
    ],
    [stats.magnet, `×${hero.magnet}`, (row) => row.magnet],
  ];
  return (
    <dl class="stats">
      {lines.map(([name, value, merit]) => (
        <div key={name} style={{ "--share": merit(hero) / Math.max(...table.heroes.map(merit)) }}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Lineup(): VNode {
  const { flow, slots } = words.value;
  return (
    <ul class="lineup">
      {(["hero", "returning", "shooter"] as const).map((part) => {
        const slot = slotOf(loadout.value, part);
        return (
          <li key={part}>
            <Portrait slot={slot} />
            <div>
              <p class="eyebrow">{part === "hero" ? flow.hero : slots[part]}</p>
              <h2>{nameOf(slot)}</h2>
              <p>{describe(idOf(slot)).style}</p>
            </div>
          </li>
        );
      })}
    </ul>
  );
}

/** The orbit weapons are chosen in mid-battle, when there is no time to read about them. */
export function Orbits(): VNode {
  return (
    <details class="orbits">
      <summary>{words.value.flow.orbits}</summary>
      {table.weapons
        .filter(({ slot }) => slot === "orbit")
        .map(({ id }) => (
          <div key={id} class="orbit">
            <Portrait slot={`weapon:${id}`} />
            <About id={id} toy={wornToys.value.get(`weapon:${id}`)} />
          </div>
        ))}
    </details>
  );
}
