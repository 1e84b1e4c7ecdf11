// Before a fight: who the party faces, and the odds.

import { Dices, Trash2 } from "lucide";
import { Button } from "../../ui/icon.tsx";
import { useWorld } from "../components/hooks.ts";
import { Picker } from "../components/picker.tsx";
import { ask } from "../engine/client.ts";
import type { Encounter, FoeGroup } from "../engine/types.ts";
import { worldAddress } from "../session.ts";
import { say } from "../words.ts";
import { oddsOf } from "./difficulty.tsx";
import { Chances } from "./stats.tsx";

interface LineupProps {
  encounter: Encounter;
  onChange(encounter: Encounter): void;
}

export function Lineup({ encounter, onChange }: LineupProps) {
  const { foes, weakness, seed } = encounter;
  const key = JSON.stringify([foes, weakness]);
  const odds = useWorld(() => oddsOf(encounter), [key]);
  const names = useWorld(
    () => Promise.all(foes.map(({ monster }) => ask("label", "monstros", monster))),
    [key],
  );
  const setFoes = (next: FoeGroup[]) => onChange({ ...encounter, foes: next });
  return (
    <section class="card lineup" aria-label={say("foes")}>
      <h2>{say("foes")}</h2>
      <ul class="entries">
        {foes.map((band, index) => {
          const name = names?.[index] ?? "?";
          const change = (to: Partial<FoeGroup>) => setFoes(foes.with(index, { ...band, ...to }));
          return (
            <li key={index}>
              <a href={worldAddress("monstros", band.monster)}>{name}</a>
              <input
                type="number"
                aria-label={`${say("howMany")}: ${name}`}
                min={1}
                max={24}
                defaultValue={String(band.count)}
                key={band.monster}
                onInput={({ currentTarget: { value, validity } }) =>
                  value && validity.valid && change({ count: Number(value) })
                }
              />
              <label class="check">
                <input
                  type="checkbox"
                  checked={band.chief}
                  onChange={({ currentTarget }) => change({ chief: currentTarget.checked })}
                />
                {say("chief")}
              </label>
              <Button
                icon={Trash2}
                label={`${say("remove")}: ${name}`}
                bare
                kind="quiet"
                onClick={() => setFoes(foes.toSpliced(index, 1))}
              />
            </li>
          );
        })}
      </ul>
      <Picker
        label={say("addFoe")}
        placeholder={say("addFoe")}
        lists={["monstros"]}
        onPick={(row) => row && setFoes([...foes, { monster: row.id, count: 1, chief: false }])}
      />
      <label class="check">
        <input
          type="checkbox"
          checked={weakness}
          onChange={({ currentTarget }) =>
            onChange({ ...encounter, weakness: currentTarget.checked })
          }
        />
        {say("knowsWeakness")}
      </label>
      {typeof odds === "string" ? <p class="hint">{odds}</p> : odds && <Chances odds={odds} />}
      <Button
        icon={Dices}
        label={say("otherDice", { seed })}
        repeats
        kind="quiet"
        onClick={() => onChange({ ...encounter, seed: seed + 1000 })}
      />
    </section>
  );
}
