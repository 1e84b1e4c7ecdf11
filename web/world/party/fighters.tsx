// Both sides of a fight, and the order that each hero is given for the next round.

import type { Act, FighterStatus, FightOrder } from "../engine/types.ts";
import { say } from "../words.ts";
import { Bar } from "./stats.tsx";

interface SidesProps {
  fighters: FighterStatus[];
  /** Undefined once the fight is over. */
  orders?: FightOrder[];
  onOrders(orders: FightOrder[]): void;
}

export function Sides({ fighters, orders, onOrders }: SidesProps) {
  const side = (heroes: boolean) => (
    <ul class={heroes ? "troupe" : "troupe foes"} aria-label={say(heroes ? "theParty" : "foes")}>
      {fighters.map(
        (fighter, who) =>
          fighter.is_hero === heroes && (
            <li key={who} class={fighter.is_up ? "fighter" : "fighter out"}>
              <div>
                <b>{fighter.name}</b>
                <small>{fighter.states.join(", ")}</small>
              </div>
              <Bar kind="health" of={fighter.health} />
              {heroes && <Bar kind="energy" of={fighter.energy} />}
              {heroes && fighter.is_up && orders && (
                <OrderPicker
                  {...{ fighters, who }}
                  order={orders.find(({ hero }) => hero === who)}
                  onOrder={(...order) =>
                    onOrders([...orders.filter(({ hero }) => hero !== who), ...order])
                  }
                />
              )}
            </li>
          ),
      )}
    </ul>
  );
  return (
    <div class="sides">
      {side(false)}
      {side(true)}
    </div>
  );
}

interface OrderPickerProps {
  fighters: FighterStatus[];
  who: number;
  order?: FightOrder;
  /** Called with no order to let the hero decide. */
  onOrder(...order: FightOrder[]): void;
}

function OrderPicker({ fighters, who, order, onOrder }: OrderPickerProps) {
  const { name, moves } = fighters[who] as FighterStatus;
  const act = order?.act;
  const aim = typeof act === "object" ? moves[act.use]?.aim : act === "attack" && "foe";
  const option = (act: Act, label: string, disabled = false) => (
    <option key={JSON.stringify(act)} value={JSON.stringify(act)} disabled={disabled}>
      {label}
    </option>
  );
  return (
    <>
      <select
        aria-label={say("orderFor", { name })}
        value={act ? JSON.stringify(act) : ""}
        onChange={({ currentTarget: { value } }) =>
          value ? onOrder({ hero: who, act: JSON.parse(value), target: null }) : onOrder()
        }
      >
        <option value="">{say("ownJudgement")}</option>
        {option("attack", say("attack"))}
        {option("guard", say("guard"))}
        {moves.map(({ name, summary, usable }, use) =>
          option({ use }, `${name} (${summary})`, !usable),
        )}
      </select>
      {order && (aim === "foe" || aim === "hero") && (
        <select
          aria-label={say("targetFor", { name })}
          value={String(order.target ?? "")}
          onChange={({ currentTarget: { value } }) =>
            onOrder({ ...order, target: value ? Number(value) : null })
          }
        >
          <option value="">{say("weakest")}</option>
          {fighters.map(
            ({ name, is_hero, is_up }, target) =>
              (aim === "hero" ? is_hero : !is_hero && is_up) && (
                <option key={target} value={String(target)}>
                  {name}
                </option>
              ),
          )}
        </select>
      )}
    </>
  );
}
