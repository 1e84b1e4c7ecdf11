// The designer's pins and bans, and what the lineage remembers.

import { Ban, Pin } from "lucide";
import { useState } from "preact/hooks";
import type { Version } from "../../generated/types/evolve/Version.ts";
import { Button } from "../../ui/icon.tsx";
import { useFound } from "../archive/found.ts";
import { announce, Fault } from "../parts/notices.tsx";
import { isExample } from "../shelves/examples.ts";
import { figure, say, told } from "../words.ts";
import type { Bench } from "./bench.ts";

const OFFERED = 6;
const REMEMBERED = 14;

export function PinAndBan({ bench, name, title }: { bench: Bench; name: string; title: string }) {
  const { outline, order, run } = bench;
  const button = (wish: "pin" | "ban", names: [string, unknown][]) => {
    const isSet = names.some((it) => it[0] === name);
    const deed = isSet ? "release" : wish;
    return (
      <Button
        icon={wish === "pin" ? Pin : Ban}
        label={say(wish, { title })}
        bare
        pressed={isSet}
        disabled={Boolean(run)}
        onClick={async () =>
          (await order({ do: deed, name })) && announce(say(`done.${deed}`, { title }))
        }
      />
    );
  };
  return (
    <span class="marks">
      {button("pin", outline.pinned)}
      {button("ban", outline.banned)}
    </span>
  );
}

export function Taste({ bench, version }: { bench: Bench; version: Version }) {
  const [words, setWords] = useState("");
  // An example's copy will see the whole archive.
  const lineage = isExample(bench.id) ? null : bench.id;
  const query = { words, source: null, game: version.source, lineage };
  const { cards, refusal, more } = useFound(bench.shelf, query, OFFERED);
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
                <b>{told(title)}.</b> {told(hint)}
              </p>
              <PinAndBan bench={bench} name={name} title={told(title)} />
            </li>
          ))}
      </ul>
      {more && <Button label={say("showMore")} onClick={more} />}
      {/* Last, so that a new mark moves nothing under the pointer. */}
      <ul class="mechanics">
        {(["pinned", "banned"] as const).flatMap((kind) =>
          bench.outline[kind].map(([name, title]) => (
            <li key={name} class="row">
              <div class="naming">
                <h3>{told(title)}</h3>
                <span class={`chip ${kind}`}>{say(kind)}</span>
              </div>
              <PinAndBan bench={bench} name={name} title={told(title)} />
            </li>
          )),
        )}
      </ul>
    </section>
  );
}

export function Memory({ bench: { outline } }: { bench: Bench }) {
  const [isWhole, setWhole] = useState(false);
  const rows = outline.memory.slice(0, isWhole ? undefined : REMEMBERED);
  const hasChosen = rows.some(([, tally]) => tally.chosen + tally.passed_over > 0);
  return (
    <section class="card memory">
      <h2>{say("memory")}</h2>
      <p class="aside">{say(rows.length ? "memoryMeans" : "memoryEmpty")}</p>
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
                <th scope="row">{told(title)}</th>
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
      {rows.length < outline.memory.length && (
        <Button label={say("showMore")} onClick={() => setWhole(true)} />
      )}
    </section>
  );
}
