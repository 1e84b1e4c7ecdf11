// How an import's links were understood, and what it would change.

import { Icon } from "../../ui/icon.tsx";
import { useAsync } from "../components/hooks.ts";
import { Picker } from "../components/picker.tsx";
import { ask } from "../engine/client.ts";
import type { Choices, Preview } from "../engine/types.ts";
import { KINDS } from "../records/kinds.ts";
import { formatNumber, say, words } from "../words.ts";

const SHOWN = 60;

export interface ChoiceProps {
  choices: Choices;
  onChoices(choices: Choices): void;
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
        {changes.slice(0, SHOWN).map(({ list, title, home, implied, hidden, updates }, index) => (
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
                {home && ` · ${home}`}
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
