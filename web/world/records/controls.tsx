// The control for each kind of field.

import { Plus, Trash2 } from "lucide";
import { useId } from "preact/hooks";
import type { Change } from "../../generated/types/world/Change.ts";
import { Button } from "../../ui/icon.tsx";
import { OwnFields, OwnWord, References } from "../articles/controls.tsx";
import { useAsync } from "../components/hooks.ts";
import { lazy } from "../components/lazy.tsx";
import { Picker } from "../components/picker.tsx";
import { ask } from "../engine/client.ts";
import type { Choice, Collection } from "../engine/types.ts";
import { say, words } from "../words.ts";
import type { Field } from "./kinds.ts";

interface ControlProps {
  field: Field;
  label: string;
  value: unknown;
  /** The options of a field whose value is one of the file format's fixed words. */
  choices?: Choice[];
  /** Limits the records that a link field offers. */
  filters?: Record<string, string>;
  /** The city whose gauges a quest's endings or a scheme's steps move. */
  city?: string;
  /** The antagonist whom a scheme's steps may put over that city. */
  villain?: string;
  onChange(value: unknown): void;
}

/** What a form holds of a quest's choice. Its other fields are passed on as they are. */
interface Outcome {
  escolha?: string;
  resultado?: string;
  efeitos?: Change[];
}

const GAUGES = ["prosperidade", "seguranca", "agitacao", "alimento", "precos"] as const;

const StepFields = lazy(async () => (await import("../schemes/step-fields.tsx")).StepFields);

export function Control(props: ControlProps) {
  const { field, label, value, choices = [], onChange } = props;
  const text = String(value ?? "");
  const common = { "aria-label": label, required: field.required };
  const typed = ({ currentTarget }: { currentTarget: { value: string } }) =>
    onChange(currentTarget.value);
  switch (field.kind) {
    case "line":
      return (
        <input
          {...common}
          value={text}
          pattern={field.required ? ".*\\S.*" : undefined}
          onInput={typed}
        />
      );
    case "text":
      return <textarea {...common} rows={2} value={text} onInput={typed} />;
    case "number":
      return (
        <input
          {...common}
          type="number"
          min={field.least}
          max={field.most}
          value={text}
          onInput={typed}
        />
      );
    case "flag":
      return (
        <input
          {...common}
          type="checkbox"
          checked={value === true}
          onChange={({ currentTarget }) => onChange(currentTarget.checked)}
        />
      );
    case "word":
      return (
        <select {...common} value={text} onChange={typed}>
          {choices.every((choice) => choice.value !== text) && <option value={text}>{text}</option>}
          {choices.map((choice) => (
            <option key={choice.value} value={choice.value}>
              {choice.label}
            </option>
          ))}
        </select>
      );
    case "intensity":
      return <Intensity {...props} />;
    case "choices":
      return (
        <Choices
          outcomes={(value as Outcome[] | undefined) ?? []}
          city={props.city}
          onChange={onChange}
        />
      );
    case "ownWord":
      return <OwnWord label={label} word={text} choices={choices} onChange={onChange} />;
    case "ownFields":
      return <OwnFields value={value} onChange={onChange} />;
    case "reference":
    case "references":
      return (
        <References
          label={label}
          among={field.among}
          isSingle={field.kind === "reference"}
          value={value}
          onChange={onChange}
        />
      );
    case "steps":
      return (
        <StepFields steps={Array.isArray(value) ? value : []} whole={props} onChange={onChange} />
      );
    case "links":
      return (
        <References
          label={label}
          among={[field.to]}
          isSingle={false}
          value={(Array.isArray(value) ? value : []).map((id) => `${field.to}/${id}`)}
          onChange={(held) =>
            onChange([held].flat().map((it) => String(it).slice(field.to.length + 1)))
          }
        />
      );
    case "link":
    case "name":
      return <Reference {...props} to={field.to} />;
  }
}

function Intensity({ label, value, onChange }: ControlProps) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} class="segments">
      {[1, 2, 3, 4, 5].map((step) => (
        <label key={step}>
          <input
            type="radio"
            name={name}
            checked={value === step}
            required
            onChange={() => onChange(step)}
          />
          {step}
        </label>
      ))}
    </div>
  );
}

function Reference({
  field,
  label,
  value,
  filters,
  to,
  onChange,
}: ControlProps & { to: Collection }) {
  const held = String(value ?? "");
  const name = useAsync(
    async () => (field.kind === "name" ? held : ask("label", to, held)),
    [held],
  );
  return (
    <Picker
      label={label}
      lists={[to]}
      filters={filters}
      shown={(held && name) || ""}
      required={field.required}
      onPick={(row) => onChange((field.kind === "name" ? row?.title : row?.id) ?? "")}
    />
  );
}

interface GaugesProps {
  label: string;
  city: string;
  effects: Change[];
  onChange(effects: Change[]): void;
}

/** Sets how far `effects` move each gauge of a city, and keeps the rest of them. */
export function Gauges({ label, city, effects, onChange }: GaugesProps) {
  const gauge = (indicador: (typeof GAUGES)[number]) => {
    const moves = effects.filter((it) => it.tipo === "indicador");
    const own = moves.find((it) => it.indicador === indicador && it.cidade_id === city);
    const move = (variacao: number) => {
      const moved: Change = { tipo: "indicador", cidade_id: city, indicador, variacao };
      onChange([...effects.filter((it) => it !== own), ...(variacao ? [moved] : [])]);
    };
    return (
      <label key={`${indicador} ${city}`} class="field">
        {words.value.fields[indicador]}
        <input
          type="number"
          aria-label={`${label}: ${words.value.fields[indicador]}`}
          min={-200}
          max={200}
          placeholder="±"
          defaultValue={String(own?.variacao ?? "")}
          onInput={({ currentTarget }) => move(Number(currentTarget.value))}
        />
      </label>
    );
  };
  return <div class="fields small">{GAUGES.map(gauge)}</div>;
}

function Choices({
  outcomes,
  city,
  onChange,
}: {
  outcomes: Outcome[];
  city?: string;
  onChange(value: Outcome[]): void;
}) {
  const box = (index: number, key: "escolha" | "resultado", label: string) => (
    <textarea
      aria-label={label}
      placeholder={label}
      rows={1}
      value={outcomes[index]?.[key] ?? ""}
      onInput={({ currentTarget }) =>
        onChange(outcomes.with(index, { ...outcomes[index], [key]: currentTarget.value }))
      }
    />
  );
  return (
    <div class="outcomes">
      {outcomes.map((_, index) => (
        <div key={index}>
          {box(index, "escolha", say("choiceAction", { number: index + 1 }))}
          {box(index, "resultado", say("choiceResult", { number: index + 1 }))}
          <Button
            icon={Trash2}
            label={say("removeChoice", { number: index + 1 })}
            bare
            kind="quiet"
            onClick={() => onChange(outcomes.toSpliced(index, 1))}
          />
          {city && (
            <details>
              <summary>{say("choiceEffects", { number: index + 1 })}</summary>
              <Gauges
                key={outcomes.length}
                label={say("choiceEffects", { number: index + 1 })}
                city={city}
                effects={outcomes[index]?.efeitos ?? []}
                onChange={(efeitos) =>
                  onChange(outcomes.with(index, { ...outcomes[index], efeitos }))
                }
              />
            </details>
          )}
        </div>
      ))}
      <Button icon={Plus} label={say("addChoice")} onClick={() => onChange([...outcomes, {}])} />
    </div>
  );
}
