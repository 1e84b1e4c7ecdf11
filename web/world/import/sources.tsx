// What each sheet and folder of an import was taken for, and why, with the means to correct it.

import { useState } from "preact/hooks";
import { Button } from "../../ui/icon.tsx";
import type { Preview, Source } from "../engine/types.ts";
import { formatNumber, say, sayCount } from "../words.ts";
import type { ChoiceProps } from "./preview.tsx";

const SHOWN_AT_A_TIME = 12;
const MAX_NOTES_LISTED = 200;
const NAMES_IN_SUMMARY = 4;

export function Sources({ preview, ...choice }: ChoiceProps & { preview: Preview }) {
  const [shown, setShown] = useState(SHOWN_AT_A_TIME);
  // A corrected folder is no longer in doubt, but stays where the user is looking.
  const [order] = useState(() => new Map<string, number>());
  for (const { name } of preview.sources) if (!order.has(name)) order.set(name, order.size);
  const place = ({ name }: Source) => order.get(name) ?? 0;
  const sources = preview.sources.toSorted((a, b) => place(a) - place(b));
  const doubtful = sources.filter((it) => it.doubtful).length;
  return (
    <>
      {sources.some((it) => it.notes.length > 0) && (
        <p class="hint">
          {doubtful > 0 && `${sayCount("inDoubt", doubtful)} `}
          {say("correctionsAbout")}
        </p>
      )}
      {sources.slice(0, shown).map((source) => (
        <SourceCard key={source.name} source={source} kinds={preview.kinds} {...choice} />
      ))}
      {sources.length > shown && (
        <Button
          label={say("moreSources", { count: formatNumber(sources.length - shown) })}
          onClick={() => setShown(shown * 4)}
        />
      )}
    </>
  );
}

interface CardProps extends ChoiceProps {
  source: Source;
  kinds: Preview["kinds"];
}

function SourceCard({ source, kinds, choices, onChoices }: CardProps) {
  const { name, like, title, kind, why, doubtful, skipped, rows, notes } = source;
  const [isOpen, setOpen] = useState(false);
  const folder = title.split("/").at(-1) ?? "";
  const ownKind: [string, string] = [`verbetes:${folder}`, say("articlesOfKind", { kind: folder })];
  const offered = new Map([
    ...kinds,
    ...(notes.length > 0 ? [ownKind] : []),
    ...(kind ? [kind] : []),
  ]);
  const readAs = (key: string, label: string) => (
    <select
      aria-label={`${say("readAs")}: ${label}`}
      value={skipped ? "skip" : (kind?.[0] ?? "")}
      onChange={({ currentTarget: { value } }) =>
        onChoices({ ...choices, lists: { ...choices.lists, [key]: value } })
      }
    >
      {!kind && !skipped && <option value="">{say("readAs")}…</option>}
      {[...offered].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
      <option value="skip">{say("leaveOut")}</option>
    </select>
  );
  const columns = <Columns source={source} choices={choices} onChoices={onChoices} />;
  const names = notes.slice(0, NAMES_IN_SUMMARY).map(([, title]) => title);
  return (
    <section class={doubtful ? "card source doubtful" : "card source"} aria-label={name}>
      <header>
        <h2>
          {title} <small>{sayCount("records", rows)}</small>
        </h2>
        {readAs(like, title)}
      </header>
      <p class="hint">
        {doubtful && <b>{say("doubtful")} </b>}
        {why}
      </p>
      {notes.length === 0 ? (
        columns
      ) : (
        <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>
            {names.join(", ")}
            {notes.length > names.length && "…"}
          </summary>
          {isOpen && (
            <ul class="entries">
              {notes.slice(0, MAX_NOTES_LISTED).map(([path, title]) => (
                <li key={path}>
                  <div>{title}</div>
                  {readAs(path, title)}
                </li>
              ))}
            </ul>
          )}
          {isOpen && columns}
        </details>
      )}
    </section>
  );
}

function Columns({ source, choices, onChoices }: ChoiceProps & { source: Source }) {
  const { name, list, notes, columns, fields } = source;
  // A property means the same in every folder of one kind.
  const key = notes.length > 0 && list ? list : name;
  const read = (header: string, field: string) =>
    onChoices({
      ...choices,
      columns: { ...choices.columns, [key]: { ...choices.columns[key], [header]: field } },
    });
  const kept = say(list === "verbetes" ? "keepAsOwnField" : "keepInNotes");
  const uses = [...fields, ["id", "Id"], ["notes", kept], ["skip", say("leaveOut")]];
  return (
    columns.length > 0 && (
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
                {uses.map(([key, name]) => (
                  <option key={key} value={key}>
                    {name}
                  </option>
                ))}
              </select>
            </li>
          );
        })}
      </ul>
    )
  );
}
