// What the menus tell about a hero or a weapon.

import type { VNode } from "preact";
import { fill } from "../../ui/words.ts";
import { table } from "../engine.ts";
import { loadout } from "../saved.ts";
import { describe, words } from "../words.ts";
import { Portrait } from "./parts.tsx";

export function About({ id }: { id: string }): VNode {
  const { flow } = words.value;
  const toy = describe(id);
  return (
    <div class="about">
      <h2>{toy.name}</h2>
      <p>{toy.about}</p>
      <dl class="traits">
        <dt>{flow.style}</dt>
        <dd>{toy.style}</dd>
        <dt>{flow.weakness}</dt>
        <dd>{toy.weakness}</dd>
      </dl>
    </div>
  );
}

export function Stats(): VNode | null {
  const { stats } = words.value;
  const hero = table.heroes.find(({ id }) => id === loadout.value.hero);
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
        const id = loadout.value[part];
        const toy = describe(id);
        return (
          <li key={part}>
            <Portrait slot={part === "hero" ? `hero:${id}` : `weapon:${id}`} />
            <div>
              <p class="eyebrow">{part === "hero" ? flow.hero : slots[part]}</p>
              <h2>{toy.name}</h2>
              <p>{toy.style}</p>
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
            <About id={id} />
          </div>
        ))}
    </details>
  );
}
