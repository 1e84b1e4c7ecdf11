// The form that adds or edits a record. It sends only what was changed.

import { Eye, EyeOff } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { Button, Icon } from "../../ui/icon.tsx";
import { confirmed, Dialog, showDialog } from "../components/dialog.tsx";
import { useAsync } from "../components/hooks.ts";
import { ask } from "../engine/client.ts";
import type { Collection, Sheet } from "../engine/types.ts";
import { errorMessage } from "../notices.ts";
import { announceEdit, edit, overview } from "../session.ts";
import { say, words } from "../words.ts";
import { Control } from "./controls.tsx";
import { type Field, fieldName, KINDS } from "./kinds.ts";

type Fields = Record<string, unknown>;

const MARKS = "mestre";
const WIDE: Field["kind"][] = ["steps", "links", "text", "ownFields", "choices"];

function read(fields: Fields, key: string): unknown {
  return key.split(".").reduce<unknown>((value, step) => Object(value)[step], fields);
}

function same(a: unknown, b: unknown): boolean {
  const plain = (value: unknown) =>
    typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
  return plain(a) === plain(b);
}

/**
 * The fields to send. A nested field is sent with its siblings' current values, except in `mestre`,
 * which the engine merges.
 */
function patch(changes: Fields, current: Fields): Fields {
  const fields: Fields = {};
  for (const [key, typed] of Object.entries(changes)) {
    const [outer = key, inner] = key.split(".");
    const trimmed = typeof typed === "string" ? typed.trim() : typed;
    const value = trimmed === "" ? null : trimmed;
    const neighbours = fields[outer] ?? (outer === MARKS ? {} : current[outer]);
    fields[outer] = inner ? { ...Object(neighbours), [inner]: value } : value;
  }
  return fields;
}

function startingFields(list: Collection): Fields {
  const turn = overview.value?.turn ?? 0;
  const usual: Partial<Record<Collection, Fields>> = {
    cidades: { tipo: "vila" },
    relacoes: { tipo: "amizade", intensidade: 3 },
    missoes: { estado: "disponível" },
    eventos: { tipo: "social", turno_inicio: turn, duracao_turnos: 1 },
    herois: {
      nivel: 1,
      estatisticas: { vida: 12, defesa: 12, ataque: 4, dano: "1d6", deslocamento: 9 },
    },
    notas_campanha: { turno: turn },
  };
  return usual[list] ?? {};
}

/** Gives the new record's id, unless the user cancels. */
export function addRecord(list: Collection, given: Fields = {}): Promise<string | undefined> {
  const start = { ...startingFields(list), ...given };
  return showDialog<string>((close) => (
    <Form title={words.value.newRecord[list]} list={list} start={start} close={close} />
  ));
}

export function editRecord({ list, id, fields, entry }: Sheet): Promise<string | undefined> {
  const title = `${say("edit")}: ${entry.title}`;
  return showDialog<string>((close) => (
    <Form title={title} list={list} id={id} start={fields} close={close} />
  ));
}

interface FormProps {
  title: string;
  list: Collection;
  id?: string;
  start: Fields;
  close(id?: string): void;
}

function Form({ title, list, id, start, close }: FormProps) {
  const [openedOn] = useState(overview.value);
  const [base, setBase] = useState(start);
  const [changes, setChanges] = useState<Fields>({});
  const [fault, setFault] = useState("");
  const [isBusy, setBusy] = useState(false);
  const vocabulary = useAsync(() => ask("vocabulary", words.value.code), []);
  const isDirty = Object.keys(changes).length > 0;
  const value = (key: string) => (key in changes ? changes[key] : read(base, key));
  const set = (key: string, next: unknown) =>
    setChanges(({ [key]: _, ...others }) =>
      same(next, read(base, key)) ? others : { ...others, [key]: next },
    );

  useEffect(() => {
    const guard = (event: Event) => isDirty && event.preventDefault();
    addEventListener("beforeunload", guard);
    return () => removeEventListener("beforeunload", guard);
  }, [isDirty]);

  async function send(): Promise<string | undefined> {
    if (id === undefined) {
      const { id } = await edit({
        op: "add",
        list,
        fields: { ...start, ...patch(changes, start) },
      });
      announceEdit(say("added"));
      return id ?? undefined;
    }
    if (!isDirty) return id;
    const sheet = overview.value === openedOn ? null : await ask("sheet", list, id);
    const current = sheet?.fields ?? base;
    const clashes = Object.keys(changes).filter(
      (key) => !same(read(current, key), read(base, key)),
    );
    if (clashes.length > 0) {
      setBase(current);
      const theirs = clashes.map(
        (key) => `${fieldName(list, key)}: ${JSON.stringify(read(current, key) ?? "")}`,
      );
      throw new Error([say("formClash"), ...theirs].join("\n"));
    }
    await edit({ op: "update", list, id, fields: patch(changes, current) });
    announceEdit(say("changesMade"));
    return id;
  }

  async function submit(event: Event) {
    event.preventDefault();
    setBusy(true);
    await send().then(close, (error) => setFault(errorMessage(error)));
    setBusy(false);
  }

  async function dismiss() {
    if (
      !isDirty ||
      (await confirmed(say("discardTitle"), <p>{say("discardAbout")}</p>, say("discard")))
    )
      close();
  }

  const hiddenFields = (value(`${MARKS}.campos_ocultos`) as string[] | undefined) ?? [];
  const eye = (key: string) => {
    const isHidden = hiddenFields.includes(key);
    const others = hiddenFields.filter((hidden) => hidden !== key);
    return (
      <Button
        icon={isHidden ? EyeOff : Eye}
        label={say("hideField", { field: fieldName(list, key) })}
        bare
        kind="quiet"
        pressed={isHidden}
        onClick={() => set(`${MARKS}.campos_ocultos`, isHidden ? others : [...others, key])}
      />
    );
  };

  const control = (field: Field) => {
    const [outer = "", inner] = field.key.split(".");
    const label = fieldName(list, inner ?? outer);
    return (
      <div key={field.key} class={`field ${field.kind} ${WIDE.includes(field.kind) ? "wide" : ""}`}>
        <div class="label">
          <span aria-hidden="true">
            {label}
            {field.required && " *"}
          </span>
          {field.secret ? (
            <small>
              <Icon of={EyeOff} /> {say("alwaysSecret")}
            </small>
          ) : (
            !inner && field.kind !== "flag" && eye(outer)
          )}
        </div>
        <Control
          // A nested number cannot be left empty, because it has no default.
          field={
            inner && typeof read(base, field.key) === "number"
              ? { ...field, required: true }
              : field
          }
          label={inner ? `${fieldName(list, outer)}: ${label}` : label}
          value={value(field.key)}
          choices={vocabulary?.[`${list}.${field.key}`]}
          filters={list === "reinos" && field.kind === "link" ? { reinos: id ?? "?" } : undefined}
          city={String(value("cidade_origem_id") ?? value("cidade_id") ?? "")}
          villain={String(value("vilao_id") ?? "")}
          onChange={(next) => set(field.key, next)}
        />
      </div>
    );
  };

  const mark = (key: string, label: string) => (
    <label class="check">
      <input
        type="checkbox"
        checked={value(`${MARKS}.${key}`) === true}
        onChange={({ currentTarget }) => set(`${MARKS}.${key}`, currentTarget.checked)}
      />
      {label}
    </label>
  );

  // A kingdom that does not exist yet has no city to be its capital, and nobody to rule it.
  const fields = KINDS[list].fields.filter(
    ({ kind }) => id !== undefined || list !== "reinos" || kind !== "link",
  );
  const groupOf = ({ key }: Field) => (key.includes(".") ? key.split(".")[0] : "");
  const groups = [...new Set(fields.map(groupOf))].filter((group): group is string =>
    Boolean(group),
  );

  return (
    <Dialog title={title} kind="wide" onDismiss={dismiss}>
      <form
        onSubmit={submit}
        onInvalidCapture={({ target }) =>
          (target as Element).closest("details")?.setAttribute("open", "")
        }
      >
        <div class="fields">{fields.filter((field) => !groupOf(field)).map(control)}</div>
        {list === "relacoes" && <p class="hint">{say("relationOrder")}</p>}
        {groups.map((group) => (
          <details key={group}>
            <summary>{fieldName(list, group)}</summary>
            <div class="fields small">
              {fields.filter((field) => groupOf(field) === group).map(control)}
              {fields.every((field) => groupOf(field) !== group || !field.secret) && eye(group)}
            </div>
          </details>
        ))}
        <div class="marks">
          {mark("oculto", say("markHidden"))}
          {list !== "notas_campanha" && mark("travado", say("markLocked"))}
          {(list === "npcs" || list === "cidades") && mark("permite_destino", say("markFate"))}
          {list === "reinos" && mark("permite_destino", say("markStances"))}
        </div>
        <footer>
          {fault && (
            <p role="alert" class="fault">
              {fault}
            </p>
          )}
          <Button label={say("cancel")} kind="quiet" onClick={dismiss} />
          <button type="submit" class="button primary" disabled={isBusy}>
            {say("save")}
          </button>
        </footer>
      </form>
    </Dialog>
  );
}
