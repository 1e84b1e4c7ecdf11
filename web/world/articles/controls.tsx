// The controls for a word of the game master's own, own fields, and links to records of any list.

import { Eye, EyeOff, Plus, Trash2, X } from "lucide";
import { useId, useState } from "preact/hooks";
import type { OwnField } from "../../generated/types/world/OwnField.ts";
import { Button } from "../../ui/icon.tsx";
import { useAsync, useWorld } from "../components/hooks.ts";
import { Picker } from "../components/picker.tsx";
import { ask } from "../engine/client.ts";
import type { Choice, Collection } from "../engine/types.ts";
import { say } from "../words.ts";
import "../style/articles.css";

interface OwnWordProps {
  label: string;
  word: string;
  choices: Choice[];
  onChange(word: string): void;
}

/** Offers the built-in kinds and those that the world's articles have, and takes any other. */
export function OwnWord({ label, word, choices, onChange }: OwnWordProps) {
  const [id, [typed, setTyped]] = [useId(), useState<string>()];
  const facets = useWorld(() => ask("facets", "verbetes", undefined), []);
  const all = [...choices, ...(facets?.find(({ key }) => key === "tipo")?.choices ?? [])];
  return (
    <>
      <input
        aria-label={label}
        list={id}
        placeholder={say("ownKindHint")}
        value={typed ?? all.find(({ value }) => value === word)?.label ?? word}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          onChange(all.find((it) => it.label === value.trim().toLowerCase())?.value ?? value);
        }}
      />
      <datalist id={id}>
        {[...new Set(all.map((it) => it.label))].map((it) => (
          <option key={it} value={it} />
        ))}
      </datalist>
    </>
  );
}

export function OwnFields({ value, onChange }: { value: unknown; onChange(all: unknown): void }) {
  const fields = (value as Partial<OwnField>[] | undefined) ?? [];
  const set = (index: number, change: Partial<OwnField>) =>
    onChange(fields.with(index, { ...fields[index], ...change }));
  return (
    <div class="own-fields">
      {fields.map(({ nome = "", valor = "", publico = false }, index) => (
        <div key={index}>
          <input
            aria-label={say("ownFieldName", { number: index + 1 })}
            placeholder={say("ownFieldName", { number: index + 1 })}
            required
            value={nome}
            onInput={({ currentTarget }) => set(index, { nome: currentTarget.value })}
          />
          <textarea
            aria-label={say("ownFieldValue", { number: index + 1 })}
            rows={1}
            value={valor}
            onInput={({ currentTarget }) => set(index, { valor: currentTarget.value })}
          />
          <Button
            icon={publico ? Eye : EyeOff}
            label={say("hideField", { field: nome })}
            bare
            kind="quiet"
            pressed={!publico}
            onClick={() => set(index, { publico: !publico })}
          />
          <Button
            icon={Trash2}
            label={say("removeNamed", { name: nome })}
            bare
            kind="quiet"
            onClick={() => onChange(fields.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        icon={Plus}
        label={say("addOwnField")}
        onClick={() => onChange([...fields, { publico: true }])}
      />
    </div>
  );
}

interface ReferencesProps {
  label: string;
  among: Collection[];
  isSingle: boolean;
  /** `list/id`, or an array of those. */
  value: unknown;
  onChange(value: string | string[]): void;
}

export function References({ label, among, isSingle, value, onChange }: ReferencesProps) {
  const held = [value ?? []].flat().map(String).filter(Boolean);
  const nameOf = (reference: string) => {
    const [list, ...id] = reference.split("/");
    return ask("label", list as Collection, id.join("/"));
  };
  const names = useAsync(() => Promise.all(held.map(nameOf)), [held.join()]);
  return (
    <>
      <Picker
        label={label}
        lists={among}
        shown={isSingle ? (names?.[0] ?? "") : undefined}
        onPick={(row) => {
          const picked = row ? `${row.list}/${row.id}` : "";
          if (isSingle) onChange(picked);
          else if (picked && !held.includes(picked)) onChange([...held, picked]);
        }}
      />
      {!isSingle && held.length > 0 && (
        <ul class="references">
          {held.map((reference, index) => (
            <li key={reference}>
              {names?.[index]}
              <Button
                icon={X}
                label={say("removeNamed", { name: names?.[index] ?? "" })}
                bare
                kind="quiet"
                onClick={() => onChange(held.toSpliced(index, 1))}
              />
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
