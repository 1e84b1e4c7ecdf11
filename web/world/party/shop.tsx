// A city's shops this week.

import { ArrowLeft, BedDouble, Coins } from "lucide";
import { useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { ItemSummary } from "../engine/types.ts";
import { worldAddress } from "../session.ts";
import { formatNumber, say } from "../words.ts";
import { perform } from "./stats.tsx";

function Ware({ held, note }: { held: ItemSummary; note?: string | false }) {
  return (
    <div>
      <b>{held.name}</b> {note && <span class="worn">{note}</span>}
      <span class="does">{held.summary}</span>
      {held.description && <small>{held.description}</small>}
    </div>
  );
}

export function ShopScreen({ city }: { city: string }) {
  const [chosen, setChosen] = useState("");
  const found = useWorld(() => Promise.all([ask("market", city), ask("roster")]), [city]);
  if (!found) return <p class="empty">{say("opening")}</p>;
  const [market, { heroes, coins }] = found;
  if (!market) return <p class="empty">{say("noSuchRecord")}</p>;
  const row = Math.max(
    0,
    heroes.findIndex(({ id }) => id === chosen),
  );
  const [hero, offers] = [heroes[row], market.offers[row]];
  const priced = (label: string, price: number, disabled: boolean, onClick: () => void) => (
    <button
      type="button"
      class="button price"
      {...{ disabled, onClick }}
      aria-label={`${label}, ${formatNumber(price)}`}
    >
      <Icon of={Coins} /> {formatNumber(price)}
    </button>
  );
  return (
    <div class="page shop">
      <header class="heading">
        <div>
          <a class="eyebrow" href={worldAddress("cidades", city)}>
            <Icon of={ArrowLeft} /> {market.city}
          </a>
          <h1>{say("shops")}</h1>
        </div>
        {hero && (
          <div class="tools">
            <b class="coins">
              <Icon of={Coins} /> {say("coins", { count: formatNumber(coins) })}
            </b>
            <select
              aria-label={say("customer")}
              value={hero.id}
              onChange={({ currentTarget }) => setChosen(currentTarget.value)}
            >
              {heroes.map(({ id, name, calling }) => (
                <option key={id} value={id}>{`${name} · ${calling}`}</option>
              ))}
            </select>
            {market.lodging !== null && (
              <Button
                icon={BedDouble}
                label={say("rest", { price: market.lodging })}
                onClick={() => perform({ deed: "rest", city })}
              />
            )}
          </div>
        )}
      </header>
      <p class="aloud">{[...market.reasons, market.stalls[0] && say("restocks")].join(" ")}</p>
      <div class="stalls">
        {market.stalls.map(({ name, wares }) => (
          <section key={name} class="card" aria-label={name}>
            <h2>{name}</h2>
            <ul class="entries assets">
              {wares.map(({ key, held, price, left }) => (
                <li key={key}>
                  <Ware held={held} note={left === 0 ? say("soldOut") : left > 1 && `×${left}`} />
                  {priced(
                    `${say("buy")}: ${held.name}`,
                    price,
                    !hero || left === 0 || price > coins,
                    () => perform({ deed: "buy", city, ware: key, hero: hero?.id ?? "" }),
                  )}
                </li>
              ))}
            </ul>
          </section>
        ))}
        {hero && offers && (
          <section class="card selling" aria-label={say("sell")}>
            <h2>{say("sells", { name: hero.name })}</h2>
            <ul class="entries assets">
              {hero.items.map((held, item) => (
                <li key={item}>
                  <Ware held={held} note={held.in_use && say("inUse")} />
                  {priced(`${say("sell")}: ${held.name}`, offers[item] ?? 0, false, () =>
                    perform({ deed: "sell", city, hero: hero.id, item }),
                  )}
                </li>
              ))}
            </ul>
          </section>
        )}
      </div>
    </div>
  );
}
