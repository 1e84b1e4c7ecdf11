// A hero's numbers, powers and items, and what can be done with each.

import { ChevronsUp, HeartPulse, Pencil, Plus, Trash2 } from "lucide";
import { useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import { Dialog, showDialog } from "../components/dialog.tsx";
import { useAsync, useWorld } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { Asset, ItemSummary, Sheet } from "../engine/types.ts";
import { errorMessage } from "../notices.ts";
import { Control } from "../records/controls.tsx";
import { type Field, fieldName } from "../records/kinds.ts";
import { announceEdit, edit } from "../session.ts";
import { say, words } from "../words.ts";
import { Bar, perform } from "./stats.tsx";

type AssetList = "poderes" | "itens";

const FIELDS: Field[] = [
  { key: "nome", kind: "line", required: true },
  { key: "tipo", kind: "word" },
  { key: "efeito", kind: "word" },
  { key: "dados", kind: "line" },
  { key: "bonus", kind: "number", least: -20, most: 20 },
  { key: "custo", kind: "number", least: 0, most: 1000 },
  { key: "preco", kind: "number", least: 0, most: 1e9 },
  { key: "descricao", kind: "text" },
];

export function HeroSheet({ sheet }: { sheet: Sheet }) {
  const heroes = useWorld(() => ask("roster"))?.heroes;
  const hero = heroes?.find(({ id }) => id === sheet.id);
  if (!heroes || !hero) return null;
  const others = heroes.filter(({ id }) => id !== hero.id);
  const numbers = [
    ["defesa", hero.defence],
    ["ataque", `${hero.attack < 0 ? "" : "+"}${hero.attack}`],
    ["dano", hero.damage || "–"],
  ] as const;

  const row = (shelf: AssetList) => (held: ItemSummary, item: number) => (
    <li key={`${item} ${held.name}`}>
      <div>
        <b>{held.name}</b> {held.in_use && <span class="worn">{say("inUse")}</span>}
        <small>{[held.summary, held.description].filter(Boolean).join(" · ")}</small>
      </div>
      {held.heals && (
        <Button
          icon={HeartPulse}
          label={`${say("useItem")}: ${held.name}`}
          bare
          kind="quiet"
          disabled={hero.health[0] === hero.health[1]}
          onClick={() => perform({ deed: "drink", hero: hero.id, item })}
        />
      )}
      {shelf === "itens" && others.length > 0 && (
        <select
          aria-label={`${say("giveTo")} ${held.name}`}
          value=""
          onChange={({ currentTarget: { value: to } }) =>
            perform({ deed: "give", hero: hero.id, item, to })
          }
        >
          <option value="">{say("giveTo")}</option>
          {others.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      )}
      <Button
        icon={Pencil}
        label={`${say("edit")}: ${held.name}`}
        bare
        kind="quiet"
        onClick={() => editAsset(sheet, shelf, item)}
      />
    </li>
  );

  const section = (shelf: AssetList, held: ItemSummary[]) => (
    <section>
      <header>
        <h3>{words.value.fields[shelf]}</h3>
        <Button
          icon={Plus}
          label={say(shelf === "itens" ? "addItem" : "addPower")}
          kind="quiet"
          onClick={() => editAsset(sheet, shelf, held.length)}
        />
      </header>
      <ul class="entries assets">{held.map(row(shelf))}</ul>
    </section>
  );

  return (
    <>
      <section>
        <div class="bars">
          <Bar kind="health" of={hero.health} />
          <Bar kind="energy" of={hero.energy} />
          <Bar kind="experience" of={hero.experience} />
        </div>
        <div class="chances">
          {numbers.map(([key, value]) => (
            <p key={key}>
              <b>{value}</b> <small>{words.value.fields[key]}</small>
            </p>
          ))}
          <Button
            icon={ChevronsUp}
            label={say("promote")}
            onClick={() => perform({ deed: "promote", hero: hero.id })}
          />
        </div>
      </section>
      {section("poderes", hero.powers)}
      {section("itens", hero.items)}
    </>
  );
}

function editAsset(sheet: Sheet, shelf: AssetList, place: number): Promise<undefined> {
  return showDialog((close) => <AssetForm {...{ sheet, shelf, place }} close={() => close()} />);
}

interface AssetProps {
  sheet: Sheet;
  shelf: AssetList;
  /** The asset's index. One past the last adds a new asset. */
  place: number;
  close(): void;
}

function AssetForm({ sheet: { id, fields }, shelf, place, close }: AssetProps) {
  const held = (fields[shelf] ?? []) as Partial<Asset>[];
  const isPower = shelf === "poderes";
  const [asset, setAsset] = useState<Record<string, unknown>>(
    held[place] ?? (isPower ? { tipo: "magia", efeito: "raio", custo: 1 } : { tipo: "arma" }),
  );
  const [fault, setFault] = useState("");
  const vocabulary = useAsync(() => ask("vocabulary", words.value.code), []);

  async function save(...now: object[]) {
    try {
      const current = (await ask("sheet", "herois", id))?.fields[shelf] ?? [];
      if (JSON.stringify(current) !== JSON.stringify(held)) throw new Error(say("assetsChanged"));
      const all = held.toSpliced(place, 1, ...now);
      await edit({ op: "update", list: "herois", id, fields: { [shelf]: all } });
      announceEdit(say("changesMade"));
      close();
    } catch (error) {
      setFault(errorMessage(error));
    }
  }

  const isUsed = isPower || asset.tipo === "consumível";
  const isShown = ({ key }: Field) =>
    ({ efeito: isUsed, custo: isPower, preco: !isPower })[key] ?? true;
  const choices = (key: string) =>
    vocabulary?.[`herois.${key}`]?.filter(
      ({ value }) => key !== "tipo" || ["habilidade", "magia"].includes(value) === isPower,
    );
  const title = held[place]?.nome ?? say(isPower ? "addPower" : "addItem");
  return (
    <Dialog title={title} kind="wide" onDismiss={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          save(Object.fromEntries(Object.entries(asset).filter(([, value]) => value !== "")));
        }}
      >
        <div class="fields">
          {FIELDS.filter(isShown).map((field) => (
            <div key={field.key} class={field.kind === "text" ? "field wide" : "field"}>
              <span aria-hidden="true">{fieldName("herois", field.key)}</span>
              <Control
                field={field}
                label={fieldName("herois", field.key)}
                value={asset[field.key]}
                choices={choices(field.key)}
                onChange={(value) => setAsset((before) => ({ ...before, [field.key]: value }))}
              />
            </div>
          ))}
        </div>
        <p class="hint">{say("assetHint")}</p>
        <footer>
          {fault && (
            <p role="alert" class="fault">
              {fault}
            </p>
          )}
          {held[place] && <Button icon={Trash2} label={say("remove")} onClick={() => save()} />}
          <Button label={say("cancel")} kind="quiet" onClick={close} />
          <button type="submit" class="button primary">
            {say("save")}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
