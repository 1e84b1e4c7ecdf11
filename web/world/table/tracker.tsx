// The initiative and damage tracker. Each world's fight is kept in this browser, not in the world.

import { effect, signal } from "@preact/signals";
import { Minus, Plus, SkipForward, Users, X } from "lucide";
import { useRef } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { local } from "../../ui/storage.ts";
import { ask } from "../engine/client.ts";
import { announce, attempt } from "../notices.ts";
import { overview, worldId } from "../session.ts";
import { say } from "../words.ts";
import { throwDie } from "./dice.ts";
import * as turns from "./turn-order.ts";
import type { Fight, Foe } from "./types.ts";

const MAX_HEROES = 20;
const storageKey = () => `worldforge.tracker ${worldId.value}`;
const order = signal(turns.NO_FIGHT);

effect(() => {
  order.value = turns.readTurnOrder(local.get(storageKey()));
});

function update(next: turns.TurnOrder): void {
  order.value = next;
  local.set(storageKey(), next.combatants.length > 0 ? JSON.stringify(next) : null);
}

/** Foes of one kind share an initiative. */
export function addFoes(fights: Fight[], foes: Foe[]): void {
  for (const { foe, count } of fights) {
    const { block, armour, health, initiative } = foes[foe] as Foe;
    const who = {
      name: block.title,
      isFoe: true,
      armour,
      health,
      initiative: throwDie(20) + initiative,
    };
    update(turns.joined(order.value, who, count));
  }
  announce(say("foesTracked"));
}

async function addHeroes(): Promise<void> {
  const { rows } = await ask("search", { lists: ["herois"], take: MAX_HEROES });
  for (const { title } of rows)
    if (order.value.combatants.every(({ name }) => name !== title))
      update(turns.joined(order.value, { name: title }));
}

function Row({ who }: { who: turns.Combatant }) {
  const { key, name, initiative, armour, health, damage } = who;
  const amount = useRef<HTMLInputElement>(null);
  const change = (fields: Partial<turns.Combatant>) =>
    update(turns.changed(order.value, key, fields));
  function hurt(sign: number) {
    const box = amount.current as HTMLInputElement;
    const next = Math.max(0, damage + sign * Math.abs(Math.trunc(box.valueAsNumber || 1)));
    change({ damage: health > 0 ? Math.min(next, health) : next });
    box.value = "";
  }
  const left = health > 0 ? `${health - damage}/${health}` : damage > 0 ? `−${damage}` : "";
  return (
    <li
      class={turns.isDown(who) ? "down" : ""}
      aria-current={order.value.current === key || undefined}
    >
      <input
        type="number"
        aria-label={`${say("initiative")}: ${name}`}
        placeholder="–"
        defaultValue={initiative ?? ""}
        key={initiative}
        onChange={({ currentTarget: { value } }) =>
          change({ initiative: value ? Number(value) : null })
        }
      />
      <span>
        <b>{name}</b>{" "}
        <small>
          {[left, armour > 0 && say("armourIs", { armour })].filter(Boolean).join(" · ")}
        </small>
      </span>
      <input
        ref={amount}
        type="number"
        min={0}
        placeholder="1"
        aria-label={`${say("damageAmount")}: ${name}`}
        onKeyDown={(event) => event.key === "Enter" && hurt(1)}
      />
      <Button
        icon={Minus}
        label={`${say("dealDamage")}: ${name}`}
        bare
        repeats
        onClick={() => hurt(1)}
      />
      <Button
        icon={Plus}
        label={`${say("healDamage")}: ${name}`}
        bare
        repeats
        onClick={() => hurt(-1)}
      />
      <Button
        icon={X}
        label={`${say("remove")}: ${name}`}
        bare
        kind="quiet"
        onClick={() => update(turns.without(order.value, key))}
      />
    </li>
  );
}

export function Tracker() {
  const { round, combatants } = order.value;
  function add(form: HTMLFormElement) {
    const fields = new FormData(form);
    const [name, health] = [String(fields.get("name")).trim(), Number(fields.get("health"))];
    update(turns.joined(order.value, { name, health, isFoe: health > 0 }));
    form.reset();
  }
  return (
    <section class="tracker" aria-label={say("initiative")}>
      <header>
        <h2>
          {say("initiative")} {round > 0 && <small>{say("trackerRound", { round })}</small>}
        </h2>
        {Boolean(overview.value?.counts.herois) && (
          <Button icon={Users} label={say("addHeroes")} bare onClick={() => attempt(addHeroes)} />
        )}
        {combatants.length > 0 && (
          <>
            <Button
              label={say("endFight")}
              kind="quiet"
              onClick={() => update(turns.ended(order.value))}
            />
            <Button
              icon={SkipForward}
              label={say("nextTurn")}
              repeats
              onClick={() => update(turns.nextTurn(order.value))}
            />
          </>
        )}
      </header>
      <ol>
        {turns.inOrder(order.value).map((who) => (
          <Row key={who.key} who={who} />
        ))}
      </ol>
      <form
        class="joined"
        onSubmit={(event) => {
          event.preventDefault();
          add(event.currentTarget);
        }}
      >
        <input
          name="name"
          required
          pattern=".*\S.*"
          aria-label={say("combatantName")}
          placeholder={say("combatantName")}
        />
        <input
          name="health"
          type="number"
          min={0}
          aria-label={say("foeHealth")}
          placeholder={say("foeHealth")}
        />
        <button type="submit" class="button">
          {say("joinFight")}
        </button>
      </form>
    </section>
  );
}
