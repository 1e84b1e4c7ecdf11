// How an import's columns and links were understood, and what it would change.

import { Icon } from "../../ui/icon.tsx";
import { useAsync } from "../components/hooks.ts";
import { Picker } from "../components/picker.tsx";
import { ask } from "../engine/client.ts";
import type { Choices, Preview, Source } from "../engine/types.ts";
import { KINDS, LISTS } from "../records/kinds.ts";
import { formatNumber, say, sayCount, words } from "../words.ts";

const SHOWN = 60;

export interface ChoiceProps {
  choices: Choices;
  onChoices(choices: Choices): void;
}

export function Sources({ sources, choices, onChoices }: ChoiceProps & { sources: Source[] }) {
  return sources.map(({ name, title, list, skipped, rows, columns, fields }) => {
    const read = (header: string, field: string) =>
      onChoices({
        ...choices,
        columns: { ...choices.columns, [name]: { ...choices.columns[name], [header]: field } },
      });
    return (
      <section key={name} class="card source" aria-label={name}>
        <header>
          <h2>
            {title} <small>{sayCount("records", rows)}</small>
          </h2>
          <select
            aria-label={`${say("readAs")}: ${title}`}
            value={skipped ? "skip" : (list ?? "")}
            onChange={({ currentTarget: { value } }) =>
              onChoices({
                ...choices,
                lists: { ...choices.lists, [name]: value },
                columns: { ...choices.columns, [name]: {} },
              })
            }
          >
            {!list && !skipped && <option value="">{say("readAs")}…</option>}
            {LISTS.map((list) => (
              <option key={list} value={list}>
                {words.value.lists[list]}
              </option>
            ))}
            <option value="skip">{say("leaveOut")}</option>
          </select>
        </header>
        {columns.length > 0 && (
          <ul class="entries">
            {columns.map(({ header, field, sample }, index) => {
              const label = header === "(.md)" ? say("fileName") : header;
              return (
                <li key={index}>
                  <div>
                    <b>{label}</b>
                    <small>{sample}</small>
                  </div>
                  <select
                    aria-label={`${say("column")}: ${label}`}
                    class={field === "notes" || field === "skip" ? "" : "set"}
                    value={field}
                    onChange={({ currentTarget }) => read(header, currentTarget.value)}
                  >
                    {[
                      ...fields,
                      ["id", "Id"],
                      ["notes", say("keepInNotes")],
                      ["skip", say("leaveOut")],
                    ].map(([key, name]) => (
                      <option key={key} value={key}>
                        {name}
                      </option>
                    ))}
                  </select>
                </li>
              );
            })}
          </ul>
        )}
      </section>
    );
  });
}

function More({ of }: { of: unknown[] }) {
  return (
    of.length > SHOWN && (
      <p class="hint">{say("andMore", { count: formatNumber(of.length - SHOWN) })}</p>
    )
  );
}

export function Links({ links }: { links: Preview["links"] }) {
  const brokenFirst = links.toSorted((a, b) => Number(!!a.list) - Number(!!b.list));
  return (
    links.length > 0 && (
      <section class="card" aria-label={say("links")}>
        <h2>{say("links")}</h2>
        <ul class="tags">
          {brokenFirst.slice(0, SHOWN).map(({ name, list }) => (
            <li key={name} class={list ? "" : "astray"}>
              {list && <Icon of={KINDS[list].icon} />} {name}{" "}
              <small>{list ? words.value.record[list] : say("leadsNowhere")}</small>
            </li>
          ))}
        </ul>
        <More of={links} />
      </section>
    )
  );
}

export function Value({ text }: { text: string }) {
  return text ? text : <i>{say("emptyValue")}</i>;
}

export function Changes({ preview, choices, onChoices }: ChoiceProps & { preview: Preview }) {
  const { changes, warnings } = preview;
  const city = useAsync(() => ask("label", "cidades", choices.city ?? ""), [choices.city]);
  if (changes.length + warnings.length === 0) return null;
  return (
    <section class="card" aria-label={say("whatWillChange")}>
      <h2>{say("whatWillChange")}</h2>
      {warnings.length > 0 && <p class="fault mild">{warnings.slice(0, SHOWN).join("\n")}</p>}
      <More of={warnings} />
      {changes.some(({ updates }) => updates.length === 0) && (
        <div class="field">
          <span aria-hidden="true">{say("usualCity")}</span>
          <Picker
            label={say("usualCity")}
            lists={["cidades"]}
            shown={city ?? ""}
            onPick={(row) => onChoices({ ...choices, city: row?.id ?? null })}
          />
        </div>
      )}
      <ul class="entries changes">
        {changes.slice(0, SHOWN).map(({ list, title, implied, hidden, updates }, index) => (
          <li key={index}>
            <span>
              <Icon of={KINDS[list].icon} /> {title}
            </span>
            {updates.length > 0 ? (
              <dl>
                {updates.map(({ field, was, now }) => (
                  <div key={field}>
                    <dt>{field}</dt>
                    <dd>
                      <del>
                        <Value text={was} />
                      </del>
                      {" → "}
                      <ins>
                        <Value text={now} />
                      </ins>
                    </dd>
                  </div>
                ))}
              </dl>
            ) : (
              <small>
                {words.value.newRecord[list]}
                {implied && ` (${say("onlyNamed")})`}
                {hidden && ` (${say("arrivesHidden")})`}
              </small>
            )}
          </li>
        ))}
      </ul>
      <More of={changes} />
    </section>
  );
}
