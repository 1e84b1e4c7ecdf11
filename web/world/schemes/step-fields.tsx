// The part of a scheme's form that writes its steps, their clues and what they do.

import { ArrowUp, Plus, Trash2 } from "lucide";
import type { Change } from "../../generated/types/world/Change.ts";
import type { Clue } from "../../generated/types/world/Clue.ts";
import type { SchemeStep } from "../../generated/types/world/SchemeStep.ts";
import { Button } from "../../ui/icon.tsx";
import { Control, Gauges } from "../records/controls.tsx";
import type { Field } from "../records/kinds.ts";
import { type Phrase, say } from "../words.ts";

type Step = Partial<SchemeStep>;

/** What the form holds of the scheme itself. */
export interface Whole {
  city?: string;
  villain?: string;
}

const text = (key: string): Field => ({ key, kind: "text" });
const line = (key: string): Field => ({ key, kind: "line" });

const MAIN: [Field, Phrase][] = [
  [text("plano"), "stepPlan"],
  [{ key: "cidade_id", kind: "link", to: "cidades" }, "stepCity"],
  [{ key: "agente_id", kind: "link", to: "npcs" }, "stepAgent"],
  [{ key: "turnos", kind: "number", least: 0, most: 1000 }, "stepTurns"],
];
const GROUPS: [Phrase, [Field, Phrase][]][] = [
  [
    "stepWhileUnderWay",
    [
      [line("sinal_titulo"), "stepSignTitle"],
      [text("sinal"), "stepSign"],
      [line("missao_titulo"), "stepQuestTitle"],
      [text("missao_objetivo"), "stepQuestObjective"],
    ],
  ],
  [
    "stepIfIgnored",
    [
      [line("titulo"), "stepTitle"],
      [text("resultado"), "stepResult"],
    ],
  ],
  [
    "stepIfFoiled",
    [
      [line("feito"), "stepDeed"],
      [text("se_frustrado"), "stepFoiled"],
      [text("adaptacao"), "stepAdaptation"],
    ],
  ],
];
const CLUE: [Field, Phrase][] = [
  [text("texto"), "clueText"],
  [{ key: "npc_id", kind: "link", to: "npcs" }, "clueFrom"],
  [{ key: "lugar_id", kind: "link", to: "lugares" }, "clueAt"],
];

function Fields<T extends object>(props: {
  name: string;
  fields: [Field, Phrase][];
  record: T;
  onChange(record: T): void;
}) {
  const { name, fields, record, onChange } = props;
  const set = (key: string, value: unknown) =>
    onChange({ ...record, [key]: value === "" ? undefined : value });
  return (
    <div class="fields">
      {fields.map(([field, phrase]) => (
        <div key={field.key} class={`field ${field.kind === "text" ? "wide" : ""}`}>
          <div class="label" aria-hidden="true">
            {say(phrase)}
          </div>
          <Control
            field={field}
            label={`${name}: ${say(phrase)}`}
            value={Object(record)[field.key]}
            onChange={(value) => set(field.key, value)}
          />
        </div>
      ))}
    </div>
  );
}

export function StepFields(props: { steps: Step[]; whole: Whole; onChange(steps: Step[]): void }) {
  const { steps, whole, onChange } = props;
  return (
    <div class="step-fields">
      {steps.map((step, at) => {
        const name = say("stepNumber", { number: at + 1 });
        const set = (next: Step) => onChange(steps.with(at, next));
        const isLast = at === steps.length - 1;
        return (
          <fieldset key={`${at} ${steps.length}`}>
            <legend>{isLast ? `${name} · ${say("stepFinale")}` : name}</legend>
            <Fields name={name} fields={MAIN} record={step} onChange={set} />
            <Clues
              name={name}
              clues={step.pistas ?? []}
              onChange={(pistas) => set({ ...step, pistas })}
            />
            {GROUPS.map(([group, fields]) => (
              <details key={group}>
                <summary>{say(group)}</summary>
                <Fields name={name} fields={fields} record={step} onChange={set} />
                {group === "stepIfIgnored" && (
                  <Effects name={name} step={step} whole={whole} onChange={set} />
                )}
              </details>
            ))}
            <div class="tools">
              {at > 0 && (
                <Button
                  icon={ArrowUp}
                  label={`${name}: ${say("stepEarlier")}`}
                  bare
                  kind="quiet"
                  onClick={() => onChange(steps.toSpliced(at, 1).toSpliced(at - 1, 0, step))}
                />
              )}
              <Button
                icon={Trash2}
                label={`${name}: ${say("delete")}`}
                bare
                kind="quiet"
                onClick={() => onChange(steps.toSpliced(at, 1))}
              />
            </div>
          </fieldset>
        );
      })}
      <Button
        icon={Plus}
        label={say("addStep")}
        onClick={() => onChange([...steps, { turnos: 8 }])}
      />
    </div>
  );
}

function Clues(props: { name: string; clues: Clue[]; onChange(clues: Clue[]): void }) {
  const { name, clues, onChange } = props;
  return (
    <details>
      <summary>{say("stepClues", { count: clues.length })}</summary>
      {clues.map((clue, at) => {
        const own = `${name}, ${say("clueNumber", { number: at + 1 })}`;
        return (
          <div key={at} class="clue-fields">
            <Fields
              name={own}
              fields={CLUE}
              record={clue}
              onChange={(it) => onChange(clues.with(at, it))}
            />
            <Button
              icon={Trash2}
              label={`${own}: ${say("delete")}`}
              bare
              kind="quiet"
              onClick={() => onChange(clues.toSpliced(at, 1))}
            />
          </div>
        );
      })}
      <Button
        icon={Plus}
        label={say("addClue")}
        onClick={() => onChange([...clues, { texto: "" }])}
      />
    </details>
  );
}

/** The gauges that a step moves, and whether it takes or ruins the city. Other effects are kept. */
function Effects(props: { name: string; step: Step; whole: Whole; onChange(step: Step): void }) {
  const { name, step, whole, onChange } = props;
  const [cidade_id, effects] = [step.cidade_id || whole.city, step.efeitos ?? []];
  if (!cidade_id) return <p class="hint">{say("stepNeedsCity")}</p>;
  const set = (efeitos: Change[]) => onChange({ ...step, efeitos });
  const option = (change: Change, label: Phrase) => {
    const others = effects.filter(({ tipo }) => tipo !== change.tipo);
    return (
      <label class="check">
        <input
          type="checkbox"
          checked={others.length < effects.length}
          onChange={({ currentTarget }) =>
            set(currentTarget.checked ? [...others, change] : others)
          }
        />
        {say(label)}
      </label>
    );
  };
  return (
    <>
      <Gauges key={step.modelo} label={name} city={cidade_id} effects={effects} onChange={set} />
      {whole.villain && option({ tipo: "dominio", cidade_id, npc_id: whole.villain }, "stepHolds")}
      {option({ tipo: "ruina", cidade_id, arruinada: true }, "stepRuins")}
    </>
  );
}
