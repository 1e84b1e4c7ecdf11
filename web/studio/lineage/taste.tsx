// The designer's pins and bans, and what the lineage remembers.

import { Ban, Pin } from "lucide";
import { useState } from "preact/hooks";
import type { Version } from "../../generated/types/evolve/Version.ts";
import { Button } from "../../ui/icon.tsx";
import { useArchiveSearch } from "../archive/search.ts";
import { isExample } from "../backends/examples.ts";
import { announce, Fault } from "../parts/notices.tsx";
import { figure, localised, say } from "../words.ts";
import type { LineageContext } from "./context.ts";
import { PlanVerdicts } from "./plans.tsx";

const PAGE_SIZE = 6;
const MEMORY_ROWS = 14;

export function PinAndBan({
  context,
  name,
  title,
}: {
  context: LineageContext;
  name: string;
  title: string;
}) {
  const { overview, order, run } = context;
  const button = (wish: "pin" | "ban", names: [string, unknown][]) => {
    const isSet = names.some((it) => it[0] === name);
    const action = isSet ? "release" : wish;
    return (
      <Button
        icon={wish === "pin" ? Pin : Ban}
        label={say(wish, { title })}
        bare
        pressed={isSet}
        disabled={Boolean(run)}
        onClick={async () =>
          (await order({ do: action, name })) && announce(say(`done.${action}`, { title }))
        }
      />
    );
  };
  return (
    <span class="marks">
      {button("pin", overview.pinned)}
      {button("ban", overview.banned)}
    </span>
  );
}

export function Taste({ context, version }: { context: LineageContext; version: Version }) {
  const [words, setWords] = useState("");
  // An example's copy will see the whole archive.
  const lineage = isExample(context.id) ? null : context.id;
  const query = { words, source: null, game: version.source, lineage };
  const { cards, refusal, more } = useArchiveSearch(context.backend, query, PAGE_SIZE);
  return (
    <section class="card taste">
      <h2>{say("pinsAndBans")}</h2>
      <p class="aside">{say("pinsMean")}</p>
      <input
        type="search"
        aria-label={say("searchFitting")}
        placeholder={say("searchFitting")}
        onInput={({ currentTarget }) => setWords(currentTarget.value)}
      />
      {refusal && <Fault refusal={refusal} />}
      {cards?.length === 0 && <p class="aside">{say("noneFits")}</p>}
      <ul class="mechanics">
        {cards
          ?.filter((it) => !it.free_form)
          .map(({ name, title, hint, text }) => (
            <li key={text} class="row">
              <p>
                <b>{localised(title)}.</b> {localised(hint)}
              </p>
              <PinAndBan context={context} name={name} title={localised(title)} />
            </li>
          ))}
      </ul>
      {more && <Button label={say("showMore")} onClick={more} />}
      {/* Last, so that a new mark moves nothing under the pointer. */}
      <ul class="mechanics">
        {(["pinned", "banned"] as const).flatMap((kind) =>
          context.overview[kind].map(([name, title]) => (
            <li key={name} class="row">
              <div class="naming">
                <h3>{localised(title)}</h3>
                <span class={`chip ${kind}`}>{say(kind)}</span>
                {context.overview.overruled.includes(name) && <small>{say("overruled")}</small>}
              </div>
              <PinAndBan context={context} name={name} title={localised(title)} />
            </li>
          )),
        )}
      </ul>
    </section>
  );
}

export function Memory({ context: { overview } }: { context: LineageContext }) {
  const [isWhole, setWhole] = useState(false);
  const rows = overview.memory.slice(0, isWhole ? undefined : MEMORY_ROWS);
  const hasChosen = rows.some(([, tally]) => tally.chosen + tally.passed_over > 0);
  return (
    <section class="card memory">
      <h2>{say("memory")}</h2>
      <PlanVerdicts offers={overview.offers} />
      {(rows.length > 0 || overview.offers.length === 0) && (
        <p class="aside">{say(rows.length ? "memoryMeans" : "memoryEmpty")}</p>
      )}
      {rows.length > 0 && (
        <table>
          <thead>
            <tr>
              <th scope="col">{say("ingredient")}</th>
              <th scope="col">{say("decisionsOfTried")}</th>
              {hasChosen && <th scope="col">{say("you")}</th>}
            </tr>
          </thead>
          <tbody>
            {rows.map(([title, { tried, decisions, chosen, passed_over }]) => (
              <tr key={title.en}>
                <th scope="row">{localised(title)}</th>
                <td>
                  {figure(decisions)} / {figure(tried)}
                </td>
                <td hidden={!hasChosen}>
                  {chosen > 0 && <span class="chip add">{say("chose", { count: chosen })}</span>}{" "}
                  {passed_over > 0 && (
                    <span class="chip">{say("passedOver", { count: passed_over })}</span>
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rows.length < overview.memory.length && (
        <Button label={say("showMore")} onClick={() => setWhole(true)} />
      )}
    </section>
  );
}
